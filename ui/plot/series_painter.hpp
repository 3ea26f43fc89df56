#pragma once

#include <QPainter>
#include <functional>

#include "ui/plot/chart_data.hpp"

namespace sigscope::ui {

using PixelOf = std::function<QPointF(const QPointF& place)>;

/// Paints the part of a series within `shown`. Where points crowd, each column of pixels spans their
/// extremes.
void paint_series(QPainter& painter, const Series& series, const Span& shown, const PixelOf& pixel_of);

}  // namespace sigscope::ui
