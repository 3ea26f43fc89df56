// Small pictures of a collection's paths, and the colours that tell them apart.
#pragma once

#include <QPainter>

#include "ui/model/collection/pool.hpp"

namespace sigscope::ui {

/// Beyond this many, classes are taken for a scale and get no names.
inline constexpr int kMostNamedClasses = 40;

/// By its label; in a pool without labels by its set or, in a single set, by its place.
QColor colour_of_path(const Pool& pool, int path);

/// For a label too long for `width`, its last word if no other class ends in that, as in "Squash_Forehand".
QString fitted_label(const Pool& pool, const std::string& label, const QFontMetricsF& metrics, double width);

/// At most a few hundred points, in the plane or against a time from 0 to 1.
QPolygonF outline_of(const Path& path, int channel);
/// Fitted into `box`. Against time, a few other channels show faintly behind.
void paint_sprite(QPainter& painter, const Path& path, int channel, const QRectF& box, const QColor& colour);

/// Shows some paths side by side over a line of text, next to `anchor` and within `bounds`.
void paint_card(QPainter& painter, const Pool& pool, const Members& paths, int channel, const QString& text,
                const QPointF& anchor, const QRectF& bounds);

}  // namespace sigscope::ui
