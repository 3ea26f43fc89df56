// Draws what goes with the lines of paths that are already in pixels.
#pragma once

#include <QColor>
#include <QPainter>
#include <QPolygonF>
#include <functional>
#include <span>

#include "ui/model/role.hpp"

namespace sigscope::ui {

/// A ring at the start, and a dot for each point if they are far enough apart.
void paint_points(QPainter& painter, const QPolygonF& points, const QColor& colour, const QRectF& visible);

struct Arrow {
  QPointF foot;
  QPointF vector;  ///< In any unit, with y downwards.
};

/// For a few hundred of the points in view, none of which crowd each other.
QList<Arrow> thinned_arrows(const QPolygonF& points, const QRectF& visible,
                            const std::function<QPointF(qsizetype point)>& vector_at);

/// To one scale, at which the longest few are cut short.
void paint_arrows(QPainter& painter, const ByRole<QList<Arrow>>& arrows);

/// A square around each of those points that there is. -1 is the last.
void paint_pins(QPainter& painter, const QPolygonF& points, std::span<const std::ptrdiff_t> pinned);

void paint_marker(QPainter& painter, const QPointF& centre, const QColor& colour, double radius);

}  // namespace sigscope::ui
