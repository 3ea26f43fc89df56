// Draws paths that are already in pixels.
#pragma once

#include <QColor>
#include <QPainter>
#include <QPolygonF>

namespace sigscope::ui {

/// The line, with a ring at its start and a dot for each point where they are far enough apart.
void paint_path(QPainter& painter, const QPolygonF& points, const QColor& colour, const QRectF& visible);

/// `vectors` has an entry per point, in any unit, with y downwards. Arrows are thinned where points crowd,
/// and one of `full_length` or more is drawn at the greatest length.
void paint_arrows(QPainter& painter, const QPolygonF& points, const QPolygonF& vectors, double full_length,
                  const QColor& colour, const QRectF& visible);

void paint_marker(QPainter& painter, const QPointF& centre, const QColor& colour, double radius);

}  // namespace sigscope::ui
