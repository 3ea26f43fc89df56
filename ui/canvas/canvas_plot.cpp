#include "ui/canvas/canvas_plot.hpp"

#include <algorithm>
#include <cmath>

#include "ui/canvas/path_painter.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {

CanvasPlot::CanvasPlot(Workbench& bench)
    : Plot(QStringLiteral("canvas"), QObject::tr("Canvas")),
      bench_(bench),
      paths_(bench.document.state().pair()),
      projection_(paths_, {}),
      subject_(bench.document.state().subject),
      lines_(bench.jobs),
      prefixes_(bench.jobs) {
  constexpr int kLateMilliseconds = 25;
  setMinimumSize(240, 200);
  set_margins(9, 2);
  yAxis->setNumberPrecision(5);
  late_frame_.setSingleShot(true);
  late_frame_.setInterval(kLateMilliseconds);
  const auto repaint = [this] { update_contents(); };
  connect(&bench.fitter, &Fitter::changed, this, &CanvasPlot::update_contents);
  connect(&late_frame_, &QTimer::timeout, this, repaint);
  connect(&lines_, &Strokes::picture_ready, this, repaint);
  connect(&prefixes_, &Strokes::picture_ready, this, repaint);
  connect(&bench.document, &Document::changed, this, &CanvasPlot::follow_paths);
  connect(&bench.document, &Document::gesture_ended, this, [this] { update(); });
  connect(&bench.inspector, &Inspector::changed, this, &CanvasPlot::follow_crosshair);
  connect(&bench.view, &View::changed, this, [this] {
    follow_paths();
    update();
  });
  connect(&bench.solver, &LiveSolver::frame_ready, this, [this] {
    follow_paths();
    const Frame& frame = *bench_.solver.frame();
    if (const std::pair arrows(frame.result, frame.request.state.subject);
        std::exchange(arrows_, arrows) != arrows) {
      update_contents();
    }
  });
  fit_view();
}

void CanvasPlot::follow_paths() {
  const DocumentState& state = bench_.document.state();
  const FramePointer& frame = bench_.solver.frame();
  const bool transforms = bench_.view.state().shows_transformed && frame && frame->has_model();
  const ByRole<PathPointer> paths = transforms ? frame->transformed : state.pair();
  const Projection projection(paths, bench_.view.state().channels);
  const bool has_new_paths = std::exchange(paths_, paths) != paths;
  const bool has_new_axes = std::exchange(projection_, projection) != projection;
  const bool has_new_form = std::exchange(was_transformed_, transforms) != transforms;
  if (std::exchange(subject_, state.subject) != state.subject || has_new_axes || has_new_form) {
    lines_.forget();
    prefixes_.forget();
    fit_view();
  } else if (has_new_paths && !is_editing()) {
    const QRectF now = bounds();
    const bool has_left = now.left() < fitted_.left() || now.right() > fitted_.right() ||
                          now.top() < fitted_.top() || now.bottom() > fitted_.bottom();
    const bool has_shrunk =
        4 * now.height() < fitted_.height() && (!has_equal_axes_ || 4 * now.width() < fitted_.width());
    has_left || has_shrunk || transforms ? fit_view() : update();
  } else if (has_new_paths && !late_frame_.isActive()) {
    late_frame_
        .start();  // The frame will be here first, as a rule, and brings the arrows to paint them with.
  }
  set_ranges();
}

void CanvasPlot::follow_crosshair() {
  std::optional<ByRole<double>> marks;
  if (const std::optional<Reading> reading = bench_.inspector.reading()) {
    const Transforms transforms =
        shows_transformed() ? Transforms() : bench_.solver.frame()->model.options.transforms;
    marks = {original_position(reading->position.x, transforms),
             original_position(reading->position.y, transforms)};
  }
  if (std::exchange(marks_, marks) != marks) {
    update_contents();
  }
}

QRectF CanvasPlot::bounds() const {
  QPointF least(HUGE_VAL, HUGE_VAL);
  QPointF most(-HUGE_VAL, -HUGE_VAL);
  for (const Role role : kRoles) {
    for (Eigen::Index point = 0; point < paths_[role]->length(); ++point) {
      const QPointF place = projection_.place_of(*paths_[role], point);
      least = {std::min(least.x(), place.x()), std::min(least.y(), place.y())};
      most = {std::max(most.x(), place.x()), std::max(most.y(), place.y())};
    }
  }
  return {least, most};
}

void CanvasPlot::fit_view() {
  const QRectF box = bounds();
  const double longer = std::max(box.width(), box.height());
  const double shorter = std::min(box.width(), box.height());
  // Shapes keep their proportions; channels in different units need not.
  has_equal_axes_ = !projection_.is_against_time() && (shorter == 0 || longer < 10 * shorter);
  const auto margin = [&](double extent) {
    const double size = has_equal_axes_ ? longer : extent;
    return size == 0 ? 1 : 0.13 * size;
  };
  fitted_ =
      box.adjusted(-margin(box.width()), -margin(box.height()), margin(box.width()), margin(box.height()));
  set_ranges();
  update();
}

void CanvasPlot::set_ranges() {
  const ByAxis<Span> area = bench_.view.state().canvas_zoom.value_or(
      ByAxis<Span>{{fitted_.left(), fitted_.right()}, {fitted_.top(), fitted_.bottom()}});
  xAxis->setRange(area.horizontal.from, area.horizontal.to);
  yAxis->setRange(area.vertical.from, area.vertical.to);
  if (has_equal_axes_ && axisRect()->width() > 0 && axisRect()->height() > 0) {
    const bool is_wide =
        xAxis->range().size() / axisRect()->width() > yAxis->range().size() / axisRect()->height();
    (is_wide ? yAxis : xAxis)->setScaleRatio(is_wide ? xAxis : yAxis);
  }
}

void CanvasPlot::prepare() {
  late_frame_.stop();
  const Path& x = *paths_.x;
  const QString time = x.times.empty() ? QObject::tr("point") : QObject::tr("time");
  xAxis->setLabel(projection_.is_against_time()
                      ? time
                      : QString::fromStdString(x.channel_name(projection_.horizontal())));
  yAxis->setLabel(QString::fromStdString(x.channel_name(projection_.vertical())));
  xAxis->setTicker(ticker_for(span_of(xAxis), projection_.shows_dates(), axisRect()->width(),
                              projection_.shows_dates() ? 100 : 70));
}

StrokeScene CanvasPlot::scene() const {
  const QRectF inner = inner_area();
  const double across = inner.width() / xAxis->range().size();
  const double down = -inner.height() / yAxis->range().size();
  const QTransform to_pixels(across, 0, 0, down, inner.left() - across * xAxis->range().lower,
                             inner.bottom() - down * yAxis->range().lower);
  return {paths_,
          {INFINITY, INFINITY},
          {colour_of(Role::kX), colour_of(Role::kY)},
          projection_,
          to_pixels,
          axisRect()->rect(),
          devicePixelRatioF()};
}

const ByRole<QPolygonF>& CanvasPlot::paths_in_pixels() {
  if (const StrokeScene now = scene(); std::exchange(pixels_scene_, now) != now) {
    pixels_ = {now.pixels_of(Role::kX), now.pixels_of(Role::kY)};
  }
  return pixels_;
}

void CanvasPlot::paint_contents(QPainter& painter) {
  const StrokeScene whole = scene();
  const ByRole<QPolygonF>& pixels = paths_in_pixels();
  const FramePointer& frame = bench_.solver.frame();
  // What lies beyond the prefixes fades.
  painter.setOpacity(marks_ ? 0.3 : 1);
  if (bench_.view.state().shows_gradient && !shows_transformed() && frame && frame->result &&
      frame->request.state.subject == subject_) {
    paint_gradient(painter, whole);
  }
  lines_.paint(painter, whole);
  for (const Role role : {Role::kY, Role::kX}) {
    paint_points(painter, pixels[role], colour_of(role), whole.area);
  }
  painter.setOpacity(1);
  if (bench_.fitter.shows_pins() && !shows_transformed()) {
    paint_pins(painter, pixels.x, bench_.view.state().pinned_points);
  }
  if (marks_) {
    StrokeScene prefixes = whole;
    prefixes.ends = *marks_;
    prefixes_.paint(painter, prefixes);
    for (const Role role : kRoles) {
      paint_marker_at(painter, role, prefixes.ends[role], 5.5);
    }
  }
}

void CanvasPlot::paint_marker_at(QPainter& painter, Role role, double position, double radius) const {
  paint_marker(painter, pixel_of(projection_.place_along(*paths_[role], position)), colour_of(role), radius);
}

void CanvasPlot::paint_gradient(QPainter& painter, const StrokeScene& whole) {
  // The steepest way on the screen, where the axes may have different scales.
  const QPointF per_pixel(projection_.is_against_time() ? 0 : 1 / whole.to_pixels.m11(),
                          1 / whole.to_pixels.m22());
  const PairResult& result = *bench_.solver.frame()->result;
  ByRole<QList<Arrow>> arrows;
  for (const Role role : kRoles) {
    const Eigen::MatrixXd& gradient = role == Role::kX ? result.gradient_x : result.gradient_y;
    // While points come and go, the latest gradient is of a path with other points.
    if (gradient.rows() == paths_[role]->length() && gradient.cols() == paths_[role]->channels()) {
      arrows[role] = thinned_arrows(paths_in_pixels()[role], whole.area, [&](qsizetype point) {
        return QPointF(per_pixel.x() * gradient(point, std::max(projection_.horizontal(), 0)),
                       per_pixel.y() * gradient(point, projection_.vertical()));
      });
    }
  }
  paint_arrows(painter, arrows);
}

void CanvasPlot::resizeEvent(QResizeEvent* event) {
  Plot::resizeEvent(event);
  set_ranges();
}

}  // namespace sigscope::ui
