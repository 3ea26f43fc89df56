#pragma once

#include "ui/canvas/tool.hpp"
#include "ui/model/workbench.hpp"
#include "ui/style/widgets.hpp"

class QMenu;

namespace sigscope::ui {

class Canvas;

/// The canvas, under its controls.
class CanvasPanel : public Panel {
  Q_OBJECT

 public:
  /// Its commands go into `menu` too.
  CanvasPanel(Workbench& bench, QMenu& menu);

  void set_tool(Tool tool);
  /// Shows the paths after their transforms, here and wherever else they are plotted.
  [[nodiscard]] QAction* transformed_action() const { return transformed_; }

 private:
  QAction* add_switch(QAction* action, bool ViewState::* member);
  void list_channels();

  Workbench& bench_;
  Canvas* canvas_;
  QComboBox* vertical_;
  QComboBox* horizontal_;
  QAction* transformed_ = nullptr;
  QStringList channel_names_;
};

}  // namespace sigscope::ui
