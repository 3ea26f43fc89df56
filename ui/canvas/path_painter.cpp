#include "ui/canvas/path_painter.hpp"

#include <QSet>
#include <algorithm>
#include <cmath>

namespace sigscope::ui {
namespace {

constexpr double kArrowPixels = 26;
constexpr double kArrowSpacing = 17;
constexpr double kDotSpacing = 5;

double length_of(const QPointF& vector) {
  return std::hypot(vector.x(), vector.y());
}

/// Segment by segment, since stroking a long path as one shape takes time that grows with its crossings.
void paint_line(QPainter& painter, const QPolygonF& points, const QColor& colour, const QRectF& visible) {
  constexpr qsizetype kMostWideSegments = 1000;
  QList<QLineF> segments;
  QPointF from = points.first();
  for (qsizetype index = 1; index < points.size(); ++index) {
    const QPointF& to = points[index];
    if ((to - from).manhattanLength() >= 1.5 || index + 1 == points.size()) {
      if (QRectF(from, to).normalized().adjusted(-2, -2, 2, 2).intersects(visible)) {
        segments.append({from, to});
      }
      from = to;
    }
  }
  painter.setPen(QPen(colour, segments.size() <= kMostWideSegments ? 2 : 0, Qt::SolidLine, Qt::RoundCap));
  painter.drawLines(segments);
}

}  // namespace

void paint_path(QPainter& painter, const QPolygonF& points, const QColor& colour, const QRectF& visible) {
  constexpr qsizetype kMostDots = 400;
  paint_line(painter, points, colour, visible);
  QPolygonF dots;
  double spacing = 0;
  for (qsizetype index = 1; index < points.size() && dots.size() <= kMostDots; ++index) {
    if (visible.contains(points[index])) {
      dots.append(points[index]);
      spacing += length_of(points[index] - points[index - 1]);
    }
  }
  if (dots.size() <= kMostDots && spacing >= kDotSpacing * static_cast<double>(dots.size())) {
    painter.setPen(Qt::NoPen);
    painter.setBrush(colour);
    for (const QPointF& dot : dots) {
      painter.drawEllipse(dot, 2.4, 2.4);
    }
  }
  painter.setPen(QPen(colour, 2));
  painter.setBrush(Qt::white);
  painter.drawEllipse(points.first(), 4.5, 4.5);
}

void paint_arrows(QPainter& painter, const QPolygonF& points, const QPolygonF& vectors, double full_length,
                  const QColor& colour, const QRectF& visible) {
  QList<QLineF> strokes;
  QSet<QPoint> taken;
  QPointF previous(-1e9, -1e9);
  for (qsizetype index = 0; index < points.size(); ++index) {
    const QPointF& foot = points[index];
    const bool is_end = index == 0 || index + 1 == points.size();
    if (!visible.contains(foot) || (!is_end && ((foot - previous).manhattanLength() < kArrowSpacing ||
                                                taken.contains((foot / kArrowSpacing).toPoint())))) {
      continue;
    }
    const double length = length_of(vectors[index]);
    const double pixels = kArrowPixels * std::min(length / full_length, 1.5);
    if (pixels > 3) {
      previous = foot;
      taken.insert((foot / kArrowSpacing).toPoint());
      const QPointF along = vectors[index] / length;
      const QPointF across(-along.y(), along.x());
      const QPointF tip = foot + pixels * along;
      const double head = std::min(5.0, pixels / 2);
      strokes << QLineF(foot, tip) << QLineF(tip, tip - head * (along + across / 2))
              << QLineF(tip, tip - head * (along - across / 2));
    }
  }
  QColor faded = colour;
  faded.setAlphaF(0.6F);
  painter.setPen(QPen(faded, 1));
  painter.drawLines(strokes);
}

void paint_marker(QPainter& painter, const QPointF& centre, const QColor& colour, double radius) {
  QColor halo = colour;
  halo.setAlphaF(0.25F);
  painter.setPen(Qt::NoPen);
  painter.setBrush(halo);
  painter.drawEllipse(centre, 2 * radius, 2 * radius);
  painter.setPen(QPen(Qt::white, 1.5));
  painter.setBrush(colour);
  painter.drawEllipse(centre, radius, radius);
}

}  // namespace sigscope::ui
