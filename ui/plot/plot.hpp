#pragma once

#include <qcustomplot.h>

#include "ui/model/span.hpp"

namespace sigscope::ui {

/// QCustomPlot's axes in the theme, around contents that a subclass paints in pixels. It is painted straight
/// onto the window whenever `update` asks, as the library's own buffers would cost two more passes a frame.
class Plot : public QCustomPlot {
 public:
  Plot(const QString& name, const QString& description);

  [[nodiscard]] QPointF pixel_of(const QPointF& place) const {
    return {xAxis->coordToPixel(place.x()), yAxis->coordToPixel(place.y())};
  }
  [[nodiscard]] QPointF place_at(const QPointF& pixel) const {
    return {xAxis->pixelToCoord(pixel.x()), yAxis->pixelToCoord(pixel.y())};
  }
  void paint_onto(QCPPainter& painter, bool with_margins = true);

 protected:
  /// Sets the ranges, ticks and labels, just before they are painted.
  virtual void prepare() {}
  /// Between the grid and the axes, clipped to the area inside them.
  virtual void paint_contents(QPainter& painter) = 0;
  /// What the contents cover entirely, and so needs no background.
  [[nodiscard]] virtual QRect opaque_area() const { return {}; }
  /// Above everything, and not clipped.
  virtual void paint_margins(QPainter& /*painter*/) {}

  /// In digits and lines of text. Fixed margins keep the contents still whatever the ticks say.
  void set_margins(double left_digits, double right_digits, double bottom_lines = 2.4);
  /// The area inside the axes, as `pixel_of` sees it.
  [[nodiscard]] QRectF inner_area() const { return QRectF(axisRect()->rect()).translated(0, -1); }
  [[nodiscard]] QFont small_font() const;
  /// Like `update`, but spares the axes and the margins, whose text is slow to paint.
  void update_contents() { update(contents_area()); }
  void paint_notice(QPainter& painter, const QString& text) const;
  /// What a notch of the wheel multiplies a range by.
  static double zoom_factor(const QWheelEvent& event) {
    return std::pow(0.8, event.angleDelta().y() / 120.0);
  }
  static Span span_of(const QCPAxis* axis) { return {axis->range().lower, axis->range().upper}; }
  /// Round numbers or dates, at least `pitch` pixels apart on an axis of `pixels`.
  static QSharedPointer<QCPAxisTicker> ticker_for(const Span& span, bool dates, int pixels, int pitch);

  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  // The library's handlers would paint into its buffers.
  void mousePressEvent(QMouseEvent* /*event*/) override {}
  void mouseMoveEvent(QMouseEvent* /*event*/) override {}
  void mouseReleaseEvent(QMouseEvent* /*event*/) override {}
  void mouseDoubleClickEvent(QMouseEvent* /*event*/) override {}
  void wheelEvent(QWheelEvent* /*event*/) override {}

 private:
  [[nodiscard]] QRect contents_area() const { return axisRect()->rect().adjusted(1, 0, 0, -1); }
  void style_axes();
};

}  // namespace sigscope::ui
