#pragma once

#include <QWidget>
#include <optional>

#include "ui/canvas/tool.hpp"
#include "ui/model/live_solver.hpp"

class QComboBox;

namespace sigscope::ui {

class Canvas;

/// The canvas, under its controls.
class CanvasPanel : public QWidget {
  Q_OBJECT

 public:
  CanvasPanel(Document& document, const LiveSolver& solver);

  void set_tool(Tool tool);
  void mark(const std::optional<ByRole<double>>& positions);

 private:
  void list_channels();

  const Document& document_;
  Canvas* canvas_;
  QWidget* chooser_;
  QComboBox* vertical_;
  QComboBox* horizontal_;
  QStringList channel_names_;
};

}  // namespace sigscope::ui
