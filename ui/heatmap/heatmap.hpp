#pragma once

#include <optional>

#include "ui/model/frame.hpp"
#include "ui/style/plot.hpp"

namespace sigscope::ui {

/// A node of the grid and its exact value.
struct Reading {
  ByRole<std::int64_t> node;  ///< The row and the column.
  ByRole<double> position;    ///< The same, in points of the transformed paths.
  double value = 0;
};

/// k_grid, with X running down and Y across, as in the matrix. It only draws the frames that it is given, and
/// says which part of the grid it would like next.
class Heatmap : public Plot {
  Q_OBJECT

 public:
  Heatmap();

  void show_frame(FramePointer frame);
  void show_whole();
  /// Where the grid is shrunk, the cursor snaps to the nearest node whose value is at hand.
  [[nodiscard]] std::optional<Reading> reading() const;

 signals:
  void viewport_changed(const sigscope::ui::Viewport& viewport);
  void reading_changed();

 protected:
  void paint_contents(QPainter& painter) override;
  void paint_overlay(QPainter& painter) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;

 private:
  [[nodiscard]] bool has_grid() const { return frame_ && frame_->whole.values; }
  [[nodiscard]] QCPAxis* axis_of(Role role) const { return role == Role::kX ? yAxis : xAxis; }
  /// The distance between two nodes, in points.
  [[nodiscard]] double node_spacing(Role role) const;
  [[nodiscard]] QCPRange extent_of(Role role) const;
  void confine_view();
  void announce_viewport();
  void paint_picture(QPainter& painter, const Picture& picture) const;
  void point_at(const std::optional<QPointF>& pixel);

  QCPColorScale* colour_bar_;
  FramePointer frame_;
  bool is_zoomed_ = false;
  std::optional<QPointF> cursor_;
};

}  // namespace sigscope::ui
