#pragma once

#include <qcustomplot.h>

#include "ui/model/dates.hpp"

namespace sigscope::ui {

/// How a plot is laid out and labelled in a figure.
struct PlotStyle {
  QSize size;
  QString family{};
  double pixel_ratio = 1;  ///< Dots of the figure to each pixel of the plot.
  /// In place of the plot's own, unless they are empty.
  QString x_label{};
  QString y_label{};
};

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
  /// Takes the style's size for as long as it paints. Returns false if that leaves no room inside the axes.
  bool paint_for_figure(QCPPainter& painter, const PlotStyle& style);

 protected:
  /// Sets the ranges, ticks and labels, just before they are painted.
  virtual void prepare() {}
  /// Between the grid and the axes, clipped to the area inside them.
  virtual void paint_contents(QPainter& painter) = 0;
  /// What the contents cover entirely, and so needs no background.
  [[nodiscard]] virtual QRect opaque_area() const { return {}; }
  /// In the border that `set_border` leaves. It is painted whenever the contents are.
  virtual void paint_border(QPainter& /*painter*/) {}
  /// Above everything, and not clipped.
  virtual void paint_margins(QPainter& /*painter*/) {}

  /// In digits and lines of text. Fixed margins keep the contents still whatever the ticks say.
  void set_margins(double left_digits, double right_digits, double bottom_lines = 2.4);
  /// Room above and to the right of the contents, in pixels, which later calls of `set_margins` add.
  void set_border(int thickness) { border_ = thickness; }
  [[nodiscard]] int border() const { return border_; }
  /// Null except while it is laid out for a figure.
  [[nodiscard]] const PlotStyle* figure_style() const { return figure_style_; }
  /// The area inside the axes, as `pixel_of` sees it.
  [[nodiscard]] QRectF inner_area() const { return QRectF(axisRect()->rect()).translated(0, -1); }
  /// A figure has a family of its own, so all text takes one of these two.
  [[nodiscard]] QFont text_font() const;
  [[nodiscard]] QFont small_font() const;
  /// Like `update`, but spares the axes and the margins, whose text is slow to paint.
  void update_contents() { update(contents_area()); }
  void paint_notice(QPainter& painter, const QString& text) const;
  /// What a notch of the wheel multiplies a range by.
  static double zoom_factor(const QWheelEvent& event) {
    return std::pow(0.8, event.angleDelta().y() / 120.0);
  }
  static Span span_of(const QCPAxis* axis) { return {axis->range().lower, axis->range().upper}; }
  /// Round numbers or dates, about `pitch` pixels apart on an axis of `pixels`.
  static QSharedPointer<QCPAxisTicker> ticker_for(const Span& span, bool dates, int pixels, int pitch,
                                                  UtcOffsets offsets = {});
  static QSharedPointer<QCPAxisTicker> text_ticker(const QMap<double, QString>& ticks);

  void paintEvent(QPaintEvent* event) override;
  void resizeEvent(QResizeEvent* event) override;
  // The library's handlers would paint into its buffers.
  void mousePressEvent(QMouseEvent* /*event*/) override {}
  void mouseMoveEvent(QMouseEvent* /*event*/) override {}
  void mouseReleaseEvent(QMouseEvent* /*event*/) override {}
  void mouseDoubleClickEvent(QMouseEvent* /*event*/) override {}
  void wheelEvent(QWheelEvent* /*event*/) override {}

 private:
  [[nodiscard]] QRect contents_area() const { return axisRect()->rect().adjusted(1, -border_, border_, -1); }
  void style_axes();
  void paint_prepared(QCPPainter& painter, bool with_margins);
  void take_size(const QSize& size);
  void relabel(QCPAxis& axis, const QString& label);

  const PlotStyle* figure_style_ = nullptr;
  int border_ = 0;
};

}  // namespace sigscope::ui
