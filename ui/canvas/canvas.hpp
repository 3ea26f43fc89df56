#pragma once

#include <optional>

#include "ui/canvas/path_editor.hpp"
#include "ui/model/frame.hpp"
#include "ui/style/plot.hpp"

namespace sigscope::ui {

/// Shows X and Y as given, before their transforms, and lets them be drawn and edited.
class Canvas : public Plot {
 public:
  explicit Canvas(Document& document);

  [[nodiscard]] const Projection& projection() const { return projection_; }
  void project(int horizontal, int vertical);
  void set_tool(Tool tool);
  void show_gradient(bool shown);
  void show_frame(FramePointer frame);
  /// Marks a fractional point number on each path.
  void mark(const std::optional<ByRole<double>>& positions);
  [[nodiscard]] const std::optional<ByRole<double>>& marks() const { return marks_; }
  void fit_view();

 protected:
  void paint_contents(QPainter& painter) override;
  void paint_overlay(QPainter& painter) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  void follow_document();
  void label_axes();
  void keep_aspect();
  void hover(const std::optional<Hit>& hit);
  void paint_gradient(QPainter& painter, const ByRole<QPolygonF>& pixels) const;
  [[nodiscard]] ByRole<QPolygonF> paths_in_pixels() const;
  [[nodiscard]] Pointer pointer_of(const QMouseEvent& event) const {
    return {event.position(), place_at(event.position())};
  }

  Document& document_;
  Projection projection_;
  PathEditor editor_;
  FramePointer frame_;
  int subject_;
  bool shows_gradient_ = true;
  bool has_equal_axes_ = false;
  /// What the view was last fitted to, until it is zoomed, panned or drawn on.
  std::optional<QRectF> fitted_;
  std::optional<Hit> hovered_;
  std::optional<ByRole<double>> marks_;
};

}  // namespace sigscope::ui
