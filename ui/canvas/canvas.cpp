#include "ui/canvas/canvas.hpp"

#include <algorithm>
#include <cmath>

#include "ui/canvas/path_painter.hpp"
#include "ui/style/role_colour.hpp"

namespace sigscope::ui {
namespace {

QSharedPointer<QCPAxisTicker> date_ticker(double seconds_shown) {
  constexpr double kDay = 86400;
  auto ticker = QSharedPointer<QCPAxisTickerDateTime>::create();
  ticker->setDateTimeSpec(Qt::UTC);
  ticker->setTickCount(4);
  ticker->setDateTimeFormat(seconds_shown > 6 * kDay ? "yyyy-MM-dd" : "MM-dd hh:mm");
  return ticker;
}

}  // namespace

Canvas::Canvas(Document& document)
    : document_(document),
      projection_(document.state()),
      editor_(document, projection_),
      subject_(document.state().subject) {
  setObjectName(QStringLiteral("canvas"));
  setAccessibleName(tr("Canvas"));
  setFocusPolicy(Qt::ClickFocus);
  // Fixed, or the paths would shift under the mouse whenever a tick label changed its width.
  axisRect()->setAutoMargins(QCP::msBottom);
  axisRect()->setMargins({8 * fontMetrics().horizontalAdvance('0') + 8, 12, 14, 0});
  connect(&document, &Document::changed, this, &Canvas::follow_document);
  connect(this, &QCustomPlot::mouseWheel, this, [this] { fitted_.reset(); });
  connect(this, &QCustomPlot::beforeReplot, this, &Canvas::label_axes);
  fit_view();
}

void Canvas::follow_document() {
  const DocumentState& state = document_.state();
  hovered_.reset();
  if (std::exchange(subject_, state.subject) != state.subject) {
    projection_ = Projection(state);
    fit_view();
  } else {
    projection_ = Projection(state, projection_.horizontal(), projection_.vertical());
    refresh();
  }
}

void Canvas::project(int horizontal, int vertical) {
  projection_ = Projection(document_.state(), horizontal, vertical);
  fit_view();
}

void Canvas::set_tool(Tool tool) {
  editor_.set_tool(tool);
  hover({});
}

void Canvas::show_gradient(bool shown) {
  shows_gradient_ = shown;
  refresh();
}

void Canvas::show_frame(FramePointer frame) {
  const bool has_new_gradient = !frame_ || frame_->result != frame->result;
  frame_ = std::move(frame);
  if (has_new_gradient) {
    refresh();
  }
}

void Canvas::mark(const std::optional<ByRole<double>>& positions) {
  if (std::exchange(marks_, positions) != positions) {
    refresh_overlay();
  }
}

void Canvas::fit_view() {
  QPolygonF places;
  for (const Role role : kRoles) {
    const Path& path = document_.state().path(role);
    for (Eigen::Index point = 0; point < path.length(); ++point) {
      places.append(projection_.place_of(path, point));
    }
  }
  const QRectF bounds = places.boundingRect();
  const double longer = std::max(bounds.width(), bounds.height());
  const double shorter = std::min(bounds.width(), bounds.height());
  // Shapes keep their proportions; channels in different units need not.
  has_equal_axes_ = !projection_.is_against_time() && (shorter == 0 || longer < 10 * shorter);
  const auto margin = [&](double extent) {
    return 0.13 * (has_equal_axes_ ? longer : extent) + (extent == 0 ? 1 : 0);
  };
  fitted_ = bounds.adjusted(-margin(bounds.width()), -margin(bounds.height()), margin(bounds.width()),
                            margin(bounds.height()));
  keep_aspect();
  refresh();
}

void Canvas::keep_aspect() {
  updateLayout();
  if (fitted_) {
    xAxis->setRange(fitted_->left(), fitted_->right());
    yAxis->setRange(fitted_->top(), fitted_->bottom());
  }
  if (has_equal_axes_ && axisRect()->width() > 0 && axisRect()->height() > 0) {
    const bool is_wide =
        xAxis->range().size() / axisRect()->width() > yAxis->range().size() / axisRect()->height();
    (is_wide ? yAxis : xAxis)->setScaleRatio(is_wide ? xAxis : yAxis);
  }
}

void Canvas::label_axes() {
  const Path& x = document_.state().path(Role::kX);
  const QString time = x.times.empty() ? tr("point") : tr("time");
  xAxis->setLabel(projection_.is_against_time()
                      ? time
                      : QString::fromStdString(x.channel_name(projection_.horizontal())));
  yAxis->setLabel(QString::fromStdString(x.channel_name(projection_.vertical())));
  xAxis->setTicker(projection_.shows_dates() ? date_ticker(xAxis->range().size())
                                             : QSharedPointer<QCPAxisTicker>::create());
  yAxis->setNumberPrecision(5);
}

ByRole<QPolygonF> Canvas::paths_in_pixels() const {
  ByRole<QPolygonF> pixels;
  for (const Role role : kRoles) {
    const Path& path = document_.state().path(role);
    pixels[role].reserve(path.length());
    for (Eigen::Index point = 0; point < path.length(); ++point) {
      pixels[role].append(pixel_of(projection_.place_of(path, point)));
    }
  }
  return pixels;
}

void Canvas::paint_contents(QPainter& painter) {
  const ByRole<QPolygonF> pixels = paths_in_pixels();
  if (shows_gradient_ && frame_ && frame_->result && frame_->request.state.subject == subject_) {
    paint_gradient(painter, pixels);
  }
  for (const Role role : {Role::kY, Role::kX}) {
    paint_path(painter, pixels[role], colour_of(role), axisRect()->rect());
  }
}

void Canvas::paint_gradient(QPainter& painter, const ByRole<QPolygonF>& pixels) const {
  // The steepest way on the screen, where the axes may have different scales.
  const double across = projection_.is_against_time() ? 0 : xAxis->range().size() / axisRect()->width();
  const double down = -yAxis->range().size() / axisRect()->height();
  ByRole<QPolygonF> vectors;
  std::vector<double> lengths;
  for (const Role role : kRoles) {
    const Eigen::MatrixXd& gradient =
        role == Role::kX ? frame_->result->gradient_x : frame_->result->gradient_y;
    // While points come and go, the latest gradient is of a path with other points.
    if (gradient.rows() != pixels[role].size() ||
        gradient.cols() != document_.state().path(role).channels()) {
      continue;
    }
    for (const auto& row : gradient.rowwise()) {
      vectors[role].append(
          {across * row[std::max(projection_.horizontal(), 0)], down * row[projection_.vertical()]});
      lengths.push_back(std::hypot(vectors[role].last().x(), vectors[role].last().y()));
    }
  }
  if (lengths.empty()) {
    return;
  }
  // The ends of a path have by far the largest gradient, and would shrink every other arrow to nothing.
  const auto usual = lengths.begin() + std::ssize(lengths) * 85 / 100;
  std::ranges::nth_element(lengths, usual);
  const double full_length = std::max(*usual, 1e-6 * std::ranges::max(lengths));
  for (const Role role : kRoles) {
    if (!vectors[role].isEmpty()) {
      paint_arrows(painter, pixels[role], vectors[role], full_length, colour_of(role), axisRect()->rect());
    }
  }
}

void Canvas::paint_overlay(QPainter& painter) {
  const auto paint_at = [&](Role role, double position, double radius) {
    paint_marker(painter, pixel_of(projection_.place_along(document_.state().path(role), position)),
                 colour_of(role), radius);
  };
  for (const std::optional<Hit>& hit : {editor_.selection(), hovered_}) {
    if (hit) {
      paint_at(hit->role, hit->position, hit->is_point ? 5 : 3);
    }
  }
  for (const Role role : kRoles) {
    if (marks_) {
      paint_at(role, (*marks_)[role], 6.5);
    }
  }
}

void Canvas::hover(const std::optional<Hit>& hit) {
  hovered_ = hit;
  if (editor_.tool() != Tool::kEdit) {
    setCursor(Qt::CrossCursor);
  } else {
    setCursor(hit && hit->is_point ? Qt::SizeAllCursor : Qt::ArrowCursor);
  }
  refresh_overlay();
}

void Canvas::mousePressEvent(QMouseEvent* event) {
  const std::optional<Hit> hit = hit_test(paths_in_pixels(), event->position());
  if (editor_.is_active() || !axisRect()->rect().contains(event->pos())) {
    return;
  }
  if (event->button() == Qt::RightButton && hit && hit->is_point) {
    editor_.delete_point(*hit);
  } else if (event->button() == Qt::LeftButton && !editor_.press(pointer_of(*event), hit)) {
    fitted_.reset();
    Plot::mousePressEvent(event);
  }
  refresh_overlay();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  if (editor_.is_active()) {
    editor_.move(pointer_of(*event));
    return;
  }
  Plot::mouseMoveEvent(event);
  if (editor_.tool() == Tool::kEdit && event->buttons() == Qt::NoButton) {
    hover(hit_test(paths_in_pixels(), event->position()));
  }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
  if (!editor_.is_active()) {
    Plot::mouseReleaseEvent(event);
  } else if (event->button() == Qt::LeftButton) {
    editor_.release();
  }
}

void Canvas::mouseDoubleClickEvent(QMouseEvent* event) {
  if (editor_.tool() != Tool::kEdit || event->button() != Qt::LeftButton) {
    mousePressEvent(event);  // Just a quick second click.
    return;
  }
  const ByRole<QPolygonF> pixels = paths_in_pixels();
  std::optional<Hit> hit = hit_test(pixels, event->position());
  if (!hit) {
    fit_view();
  } else if (pixels[hit->role].size() > 1) {
    if (hit->is_point) {
      // Where points are dense one is always within reach, so split the segment on the side of the mouse.
      const auto distance = [&](Eigen::Index point) {
        return point < 0 || point >= pixels[hit->role].size()
                   ? INFINITY
                   : QLineF(pixels[hit->role][point], event->position()).length();
      };
      hit->position += distance(hit->point() + 1) < distance(hit->point() - 1) ? 0.5 : -0.5;
    }
    editor_.insert_point(*hit);
  }
}

void Canvas::keyPressEvent(QKeyEvent* event) {
  const std::optional<Hit> selected = editor_.selection();
  if ((event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) && selected) {
    editor_.delete_point(*selected);
  } else {
    Plot::keyPressEvent(event);
  }
}

void Canvas::leaveEvent(QEvent* /*event*/) {
  hover({});
}

void Canvas::resizeEvent(QResizeEvent* event) {
  setViewport(rect());
  keep_aspect();
  Plot::resizeEvent(event);
}

}  // namespace sigscope::ui
