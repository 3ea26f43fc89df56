#pragma once

#include "ui/model/workbench.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

class MessageList;

/// The kernel, similarity and distance with their errors, and whatever there is to say about them.
class ResultPanel : public Panel {
  Q_OBJECT

 public:
  ResultPanel(Workbench& bench, QAction* copy_command);

 private:
  struct Figure {
    QLabel* value = nullptr;
    QLabel* error = nullptr;
  };

  static Figure add_with_error(QHBoxLayout& row, int stretch, const QString& name, const QString& title,
                               const QString& help);
  void show_values();
  void show_errors();
  void dim(bool dimmed);

  const Workbench& bench_;
  Figure kernel_;
  Figure similarity_;
  Figure distance_;
  QLabel* pinned_;
  MessageList* messages_;
};

}  // namespace sigscope::ui
