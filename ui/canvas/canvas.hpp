#pragma once

#include <optional>

#include "ui/canvas/canvas_plot.hpp"
#include "ui/canvas/path_editor.hpp"

namespace sigscope::ui {

/// Turns the mouse and the keys into edits of the paths and changes of the view. Transformed paths can only
/// be looked at.
class Canvas : public CanvasPlot {
 public:
  explicit Canvas(Workbench& bench);

  void set_tool(Tool tool);

 protected:
  [[nodiscard]] bool is_editing() const override { return editor_.is_active(); }
  void paint_contents(QPainter& painter) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  void hover(const std::optional<Hit>& hit);
  [[nodiscard]] Pointer pointer_of(const QMouseEvent& event) const {
    return {event.position(), place_at(event.position()), event.modifiers()};
  }

  PathEditor editor_;
  std::optional<Hit> hovered_;
  std::optional<QPointF> panned_place_;
};

}  // namespace sigscope::ui
