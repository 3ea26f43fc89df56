#pragma once

#include <qcustomplot.h>

#include <functional>

namespace sigscope::ui {

/// A QCustomPlot in the theme, whose contents a subclass paints in pixels, between the grid and the axes.
class Plot : public QCustomPlot {
 public:
  Plot();

  [[nodiscard]] QPointF pixel_of(const QPointF& place) const {
    return {xAxis->coordToPixel(place.x()), yAxis->coordToPixel(place.y())};
  }
  [[nodiscard]] QPointF place_at(const QPointF& pixel) const {
    return {xAxis->pixelToCoord(pixel.x()), yAxis->pixelToCoord(pixel.y())};
  }

 protected:
  static void style_axis(QCPAxis* axis);
  virtual void paint_contents(QPainter& painter) = 0;
  /// Above the contents, on a layer that `refresh_overlay` repaints alone.
  virtual void paint_overlay(QPainter& painter) = 0;
  void refresh() { replot(rpQueuedReplot); }
  void refresh_overlay() { layer(QStringLiteral("overlay"))->replot(); }
};

}  // namespace sigscope::ui
