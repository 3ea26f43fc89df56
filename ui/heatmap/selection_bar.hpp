#pragma once

#include <QFrame>

#include "ui/model/workbench.hpp"

class QLabel;

namespace sigscope::ui {

/// The statistics of the selected rectangle. It shows itself while there is one.
class SelectionBar : public QFrame {
  Q_OBJECT

 public:
  SelectionBar(Workbench& bench, QAction* export_selection);

 private:
  void refresh();

  const Workbench& bench_;
  QLabel* extent_;
  QLabel* figures_;
};

}  // namespace sigscope::ui
