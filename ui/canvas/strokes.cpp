#include "ui/canvas/strokes.hpp"

#include <algorithm>
#include <cmath>

#include "ui/plot/recording.hpp"

namespace sigscope::ui {
namespace {

// A rough guess at what painting costs, in microseconds; wide lines are filled as shapes.
constexpr double kCostOfSegment = 5;
constexpr double kCostOfPixel = 0.2;
constexpr double kMostDirectCost = 8000;
constexpr Eigen::Index kMostDirectPoints = 5000;

/// Of each run of points within one column of pixels, the ends and the extremes. That paints the same, and
/// leaves a few thousand of a series of millions.
QPolygonF without_hidden_points(const QPolygonF& points) {
  constexpr qsizetype kKeptOfRun = 4;
  QPolygonF kept;
  for (auto first = points.begin(); first != points.end();) {
    const auto end = std::find_if(first + 1, points.end(), [&](const QPointF& point) {
      return std::floor(point.x()) != std::floor(first->x());
    });
    if (end - first > kKeptOfRun) {
      const auto [lowest, highest] = std::minmax_element(
          first, end, [](const QPointF& one, const QPointF& other) { return one.y() < other.y(); });
      kept << *first << *std::min(lowest, highest) << *std::max(lowest, highest) << *(end - 1);
    } else {
      std::copy(first, end, std::back_inserter(kept));
    }
    first = end;
  }
  return kept;
}

/// Those in view, with runs of very short ones joined.
QList<QLineF> segments_of(const QPolygonF& points, const QRectF& visible) {
  QList<QLineF> segments;
  QPointF from = points.value(0);
  for (qsizetype index = 1; index < points.size(); ++index) {
    const QPointF& to = points[index];
    if ((to - from).manhattanLength() >= 1.5 || index + 1 == points.size()) {
      if (QRectF(from, to).normalized().adjusted(-2, -2, 2, 2).intersects(visible)) {
        segments.append({from, to});
      }
      from = to;
    }
  }
  return segments;
}

double cost_of(const QList<QLineF>& segments, const QRect& area) {
  double cost = 0;
  for (const QLineF& segment : segments) {
    cost += kCostOfSegment +
            kCostOfPixel * std::min<double>((segment.p2() - segment.p1()).manhattanLength(), area.height());
  }
  return cost;
}

/// Segment by segment, since stroking a long path as one shape takes time that grows with its crossings.
void paint_segments(QPainter& painter, const QList<QLineF>& segments, const QColor& colour, bool is_wide,
                    const Progress& progress) {
  constexpr qsizetype kSegmentsAtOnce = 2000;
  // Round ends are much slower to paint.
  painter.setPen(QPen(colour, is_wide ? 2 : 0, Qt::SolidLine, Qt::SquareCap));
  for (qsizetype first = 0; first < segments.size(); first += kSegmentsAtOnce) {
    throw_if_cancelled(progress, 0);
    painter.drawLines(&segments[first], static_cast<int>(std::min(kSegmentsAtOnce, segments.size() - first)));
  }
}

void paint_whole(QPainter& painter, const StrokeScene& scene, const Progress& progress) {
  constexpr Eigen::Index kMostWidePoints = 1000;
  for (const Role role : {Role::kY, Role::kX}) {
    const QList<QLineF> segments = segments_of(without_hidden_points(scene.pixels_of(role)), scene.area);
    paint_segments(painter, segments, scene.colours[role], segments.size() <= kMostWidePoints, progress);
  }
}

QImage picture_of(const StrokeScene& scene, const Progress& progress) {
  QImage picture(scene.area.size() * scene.pixel_ratio, QImage::Format_ARGB32_Premultiplied);
  picture.setDevicePixelRatio(scene.pixel_ratio);
  picture.fill(Qt::transparent);
  QPainter painter(&picture);
  painter.setRenderHint(QPainter::Antialiasing);
  painter.translate(-scene.area.topLeft());
  paint_whole(painter, scene, progress);
  return picture;
}

/// Returns false, having painted nothing, if it would take too long.
bool paint_directly(QPainter& painter, const StrokeScene& scene) {
  if (scene.paths.x->length() + scene.paths.y->length() > kMostDirectPoints) {
    return false;
  }
  const ByRole<QList<QLineF>> segments{segments_of(scene.pixels_of(Role::kX), scene.area),
                                       segments_of(scene.pixels_of(Role::kY), scene.area)};
  const double cost = cost_of(segments.x, scene.area) + cost_of(segments.y, scene.area);
  // Thin lines are much quicker.
  if (cost > 8 * kMostDirectCost) {
    return false;
  }
  for (const Role role : {Role::kY, Role::kX}) {
    paint_segments(painter, segments[role], scene.colours[role], cost <= kMostDirectCost, {});
  }
  return true;
}

}  // namespace

QPolygonF StrokeScene::pixels_of(Role role) const {
  const Path& path = *paths[role];
  const double end = std::clamp(ends[role], 0.0, static_cast<double>(path.length() - 1));
  const QPointF scale(to_pixels.m11(), to_pixels.m22());
  const QPointF offset(to_pixels.dx(), to_pixels.dy());
  QPolygonF pixels(static_cast<qsizetype>(std::ceil(end)) + 1);
  Eigen::Index point = 0;
  for (QPointF& pixel : pixels) {
    const QPointF place = projection.place_of(path, point++);
    pixel = QPointF(scale.x() * place.x(), scale.y() * place.y()) + offset;
  }
  pixels.last() = to_pixels.map(projection.place_along(path, end));
  return pixels;
}

void Strokes::paint(QPainter& painter, const StrokeScene& scene) {
  if (paint_directly(painter, scene)) {
    forget();
    return;
  }
  if (is_recording(painter)) {
    paint_whole(painter, scene, {});  // A figure is rendered in the background in any case.
    return;
  }
  if (pictured_ != scene && !task_.is_running()) {
    task_.submit([scene](const Progress& progress) { return picture_of(scene, progress); },
                 [this, scene](const Outcome<QImage>& outcome) {
                   pictured_ = scene;
                   picture_ = outcome.value;
                   emit picture_ready();
                 });
  }
  if (pictured_) {
    const QTransform& then = pictured_->to_pixels;
    const QTransform& now = scene.to_pixels;
    const auto moved = [&](const QPoint& pixel) {
      return now.map(QPointF((pixel.x() - then.dx()) / then.m11(), (pixel.y() - then.dy()) / then.m22()));
    };
    const QRect& area = pictured_->area;
    const QRectF target(moved(area.topLeft()), moved(area.bottomRight() + QPoint(1, 1)));
    if (std::max(target.width(), target.height()) <
        30'000) {  // A painter's coordinates have a limited range.
      painter.drawImage(target.toRect(), picture_);
    }
  }
}

void Strokes::forget() {
  task_.abandon();
  pictured_.reset();
  picture_ = {};
}

}  // namespace sigscope::ui
