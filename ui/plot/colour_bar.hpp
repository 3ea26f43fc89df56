#pragma once

#include <QPainter>

#include "ui/model/colour/colour_scale.hpp"

namespace sigscope::ui {

/// The bar with its ticks to the right, over the keys of the values that are not finite, if there are any.
void paint_colour_bar(QPainter& painter, const ColourScale& scale, const QString& name, bool is_all_finite,
                      QRectF bar);

}  // namespace sigscope::ui
