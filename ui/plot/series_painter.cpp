#include "ui/plot/series_painter.hpp"

#include <algorithm>
#include <cmath>

namespace sigscope::ui {
namespace {

struct Run {
  std::size_t begin;
  std::size_t end;
};

/// With a point to spare on either side, so that the line reaches the edges.
Run points_within(const std::vector<double>& x, const Span& shown) {
  const auto first = static_cast<std::size_t>(std::ranges::lower_bound(x, shown.from) - x.begin());
  const auto end = static_cast<std::size_t>(std::ranges::upper_bound(x, shown.to) - x.begin());
  return {first > 0 ? first - 1 : 0, std::min(end + 1, x.size())};
}

void paint_columns(QPainter& painter, const Series& series, const Run& run, double per_pixel,
                   const PixelOf& pixel_of) {
  for (std::size_t point = run.begin; point + 1 < run.end;) {
    // From the last point of the column before, which joins the two.
    const double start = series.x[point];
    Span values{series.y[point], series.y[point]};
    do {
      ++point;
      values = {std::min(series.y[point], values.from), std::max(series.y[point], values.to)};
    } while (point + 1 < run.end && series.x[point] < start + per_pixel);
    if (std::isfinite(values.size())) {
      const QRectF column =
          QRectF(pixel_of({start, values.from}), pixel_of({series.x[point], values.to})).normalized();
      if (column.width() > 3) {
        painter.drawLine(pixel_of({series.x[point - 1], series.y[point - 1]}),
                         pixel_of({series.x[point], series.y[point]}));
      } else {
        painter.fillRect(column.adjusted(0, -0.5, 0, 0.5).toAlignedRect(), painter.pen().color());
      }
    }
  }
}

void paint_segments(QPainter& painter, const Series& series, const Run& run, const PixelOf& pixel_of) {
  // Wide lines take time in proportion to their length.
  constexpr double kLongestWideLine = 4000;
  QList<QLineF> segments;
  double length = 0;
  for (std::size_t point = run.begin + 1; point < run.end; ++point) {
    const QLineF segment(pixel_of({series.x[point - 1], series.y[point - 1]}),
                         pixel_of({series.x[point], series.y[point]}));
    if (std::isfinite(segment.dy())) {
      segments.append(segment);
      length += std::abs(segment.dy()) + 5;
    }
  }
  painter.setPen(QPen(painter.pen().color(), length < kLongestWideLine ? 1.6 : 1));
  painter.setRenderHint(QPainter::Antialiasing, length < 10 * kLongestWideLine);
  painter.drawLines(segments);
}

void paint_band(QPainter& painter, const Series& series, const Run& run, const PixelOf& pixel_of) {
  for (std::size_t point = run.begin + 1; point < run.end; ++point) {
    const QRectF area(pixel_of({series.x[point - 1], series.lowest[point]}),
                      pixel_of({series.x[point], series.highest[point]}));
    if (std::isfinite(area.height())) {
      painter.fillRect(area.normalized().toAlignedRect(), with_alpha(painter.pen().color(), 0.2F));
    }
  }
}

}  // namespace

Span padded_by(const std::optional<Span>& extent, double share) {
  const Span span = extent.value_or(Span());
  const double size = std::max(std::abs(span.from), std::abs(span.to));
  const double margin = span.size() > 1e-13 * size ? share * span.size() : std::max(size, 1.0) / 2;
  // The most that an axis can hold.
  return {std::max(span.from - margin, -1e249), std::min(span.to + margin, 1e249)};
}

std::optional<Span> extent_of(const std::vector<double>& values, std::optional<Span> so_far,
                              bool positive_only) {
  Span extent = so_far.value_or(Span{HUGE_VAL, -HUGE_VAL});
  for (const double value : values) {
    if (std::isfinite(value) && (value > 0 || !positive_only)) {
      extent = {std::min(extent.from, value), std::max(extent.to, value)};
    }
  }
  return extent.from <= extent.to ? std::optional(extent) : std::nullopt;
}

void paint_series(QPainter& painter, const Series& series, const Span& shown, const PixelOf& pixel_of) {
  const Run run = points_within(series.x, shown);
  const double pixels = std::max(pixel_of({shown.to, 1}).x() - pixel_of({shown.from, 1}).x(), 1.0);
  painter.setPen(theme().*series.ink);
  if (!series.lowest.empty()) {
    paint_band(painter, series, run, pixel_of);
  }
  if (static_cast<double>(run.end - run.begin) > 3 * pixels) {
    paint_columns(painter, series, run, shown.size() / pixels, pixel_of);
  } else {
    paint_segments(painter, series, run, pixel_of);
  }
  if (!series.hints.isEmpty() || series.x.size() == 1) {
    painter.setBrush(painter.pen().color());
    for (std::size_t point = run.begin; point < run.end; ++point) {
      if (const QPointF pixel = pixel_of({series.x[point], series.y[point]}); std::isfinite(pixel.y())) {
        painter.drawEllipse(pixel, 2.8, 2.8);
      }
    }
  }
}

}  // namespace sigscope::ui
