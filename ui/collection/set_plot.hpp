#pragma once

#include "ui/model/workbench.hpp"
#include "ui/plot/plot.hpp"

namespace sigscope::ui {

/// A plot of the collection, in which the wheel zooms, a drag pans, a drag with Shift marks a rectangle, and
/// a click picks something.
class SetPlot : public Plot {
 public:
  SetPlot(Workbench& bench, const QString& name, const QString& description);

 protected:
  /// Along the horizontal axis and the vertical one.
  virtual void zoom_to(const ByAxis<Span>& spans) = 0;
  virtual void click(const QPointF& pixel, Qt::KeyboardModifiers modifiers) = 0;
  virtual void mark(const QRectF& pixels) = 0;

  [[nodiscard]] Workbench& bench() const { return bench_; }
  [[nodiscard]] const SetSolver& sets() const { return bench_.sets; }
  /// Where the mouse rests inside the axes; nowhere in a figure.
  [[nodiscard]] std::optional<QPointF> hovered(const QPainter& painter) const;
  void paint_marked(QPainter& painter) const;

  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void leaveEvent(QEvent* event) override;
  void hideEvent(QHideEvent* event) override;

 private:
  enum class Drag { kNone, kUndecided, kPan, kMark };

  Workbench& bench_;
  std::optional<QPointF> mouse_;
  Drag drag_ = Drag::kNone;
  bool marks_ = false;
  QPointF pressed_;
  QPointF grabbed_;  ///< The place that was under the mouse then.
};

}  // namespace sigscope::ui
