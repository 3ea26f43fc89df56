#pragma once

#include <optional>

#include "ui/canvas/strokes.hpp"
#include "ui/model/workbench.hpp"
#include "ui/plot/plot.hpp"

namespace sigscope::ui {

/// Draws X and Y, with their gradient and the prefixes that the heatmap's crosshair stands for.
class CanvasPlot : public Plot {
 public:
  explicit CanvasPlot(Workbench& bench);

  /// As given, or after their transforms.
  [[nodiscard]] const ByRole<PathPointer>& paths() const { return paths_; }
  [[nodiscard]] const Projection& projection() const { return projection_; }
  /// Where the prefixes end, as fractional point numbers of those paths.
  [[nodiscard]] const std::optional<ByRole<double>>& marks() const { return marks_; }
  void fit_view();

 protected:
  /// While the user works on the paths here, they are neither refitted nor painted twice for a frame.
  [[nodiscard]] virtual bool is_editing() const = 0;
  [[nodiscard]] bool shows_transformed() const { return paths_ != bench_.document.state().pair(); }
  const ByRole<QPolygonF>& paths_in_pixels();
  void paint_marker_at(QPainter& painter, Role role, double position, double radius) const;

  void prepare() override;
  void paint_contents(QPainter& painter) override;
  void resizeEvent(QResizeEvent* event) override;

  Workbench& bench_;

 private:
  void follow_paths();
  void follow_crosshair();
  void set_ranges();
  [[nodiscard]] StrokeScene scene() const;
  [[nodiscard]] QRectF bounds() const;
  void paint_gradient(QPainter& painter, const StrokeScene& whole);

  ByRole<PathPointer> paths_;
  Projection projection_;
  int subject_;
  bool was_transformed_ = false;
  QRectF fitted_;  ///< What is shown unless the view is zoomed.
  bool has_equal_axes_ = false;
  std::optional<ByRole<double>> marks_;
  std::pair<std::shared_ptr<const PairResult>, int>
      arrows_;  ///< The result that they are of, and its subject.
  std::optional<StrokeScene> pixels_scene_;
  ByRole<QPolygonF> pixels_;
  QTimer late_frame_;
  Strokes lines_;
  Strokes prefixes_;
};

}  // namespace sigscope::ui
