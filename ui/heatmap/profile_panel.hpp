#pragma once

#include "ui/model/workbench.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

class Chart;

/// The layer along the crosshair's row, column and diagonal.
class ProfilePanel : public Panel {
  Q_OBJECT

 public:
  explicit ProfilePanel(const Workbench& bench);

 protected:
  void on_show_changed() override { refresh(); }

 private:
  void refresh();

  const Workbench& bench_;
  Chart* row_;
  Chart* column_;
  Chart* diagonal_;
};

}  // namespace sigscope::ui
