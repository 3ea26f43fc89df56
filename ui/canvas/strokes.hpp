#pragma once

#include <QImage>
#include <QObject>
#include <QPainter>
#include <QTransform>
#include <optional>

#include "ui/model/pair/projection.hpp"
#include "ui/model/task.hpp"

namespace sigscope::ui {

/// The lines of both paths, or of their beginnings.
struct StrokeScene {
  ByRole<PathPointer> paths;
  ByRole<double> ends;  ///< Fractional point numbers.
  ByRole<QColor> colours;
  Projection projection;
  QTransform to_pixels;
  QRect area;
  double pixel_ratio = 1;

  [[nodiscard]] QPolygonF pixels_of(Role role) const;
  bool operator==(const StrokeScene&) const = default;
};

/// Paints a scene at once if that is quick, or for a figure. Otherwise it is painted in the background, and
/// the last picture stands in for it, moved and scaled to fit.
class Strokes : public QObject {
  Q_OBJECT

 public:
  explicit Strokes(Jobs& jobs) : task_(jobs) {}

  void paint(QPainter& painter, const StrokeScene& scene);
  /// Drops the last picture, which is of other paths.
  void forget();

 signals:
  void picture_ready();

 private:
  std::optional<StrokeScene> pictured_;
  QImage picture_;
  Task task_;
};

}  // namespace sigscope::ui
