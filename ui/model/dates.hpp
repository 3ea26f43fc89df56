// Dates as the window shows them: on their file's own clock if it gave offsets, else in UTC. The desktop's
// time zone plays no part.
#pragma once

#include <QMap>
#include <QString>
#include <optional>
#include <span>

#include "sigscope/path.hpp"
#include "ui/model/span.hpp"

namespace sigscope::ui {

using UtcOffsets = std::span<const UtcOffset>;

/// A number, or a date as the path's clock read.
QString clock_text(const Path& path, double time);
/// The same, and then any offset, so that it names one instant wherever it is pasted.
QString time_text(const Path& path, double time);
/// Its time, or else its number, as a range names it.
QString point_text(const Path& series, Eigen::Index point);
/// A date without an offset is on the path's clock.
std::optional<double> typed_date(const Path& path, const QString& text);

/// About `most` round dates at most, each labelled with as much as tells it from the next.
QMap<double, QString> date_ticks(const Span& span, double most, UtcOffsets offsets);

}  // namespace sigscope::ui
