#include "ui/canvas/canvas.hpp"

#include <cmath>

namespace sigscope::ui {
namespace {

/// The inverse of `original_position`, which is linear.
double transformed_position(double position, const Transforms& transforms) {
  const double start = original_position(0, transforms);
  return (position - start) / (original_position(1, transforms) - start);
}

}  // namespace

Canvas::Canvas(Workbench& bench) : CanvasPlot(bench), editor_(bench.document, projection()) {
  setFocusPolicy(Qt::ClickFocus);
  connect(&bench.document, &Document::changed, this, [this] {
    hovered_.reset();
    bench_.inspector.trace({});
  });
}

void Canvas::set_tool(Tool tool) {
  editor_.set_tool(tool);
  if (tool != Tool::kEdit) {
    bench_.view.set(&ViewState::shows_transformed, false);
  }
  hover({});
}

void Canvas::paint_contents(QPainter& painter) {
  CanvasPlot::paint_contents(painter);
  for (const std::optional<Hit>& hit : {shows_transformed() ? std::nullopt : editor_.selection(), hovered_}) {
    if (hit) {
      paint_marker_at(painter, hit->role, hit->position, hit->is_point ? 5 : 3);
    }
  }
}

void Canvas::hover(const std::optional<Hit>& hit) {
  if (editor_.tool() != Tool::kEdit) {
    setCursor(Qt::CrossCursor);
  } else {
    setCursor(hit && hit->is_point && !shows_transformed() ? Qt::SizeAllCursor : Qt::ArrowCursor);
  }
  const Transforms transforms =
      shows_transformed() ? Transforms() : bench_.document.state().options.transforms;
  bench_.inspector.trace(
      hit ? std::optional(Trace{hit->role, transformed_position(hit->position, transforms)}) : std::nullopt);
  if (std::exchange(hovered_, hit) != hit) {
    update_contents();
  }
}

void Canvas::mousePressEvent(QMouseEvent* event) {
  if (editor_.is_active() || !axisRect()->rect().contains(event->pos())) {
    return;
  }
  const std::optional<Hit> hit = hit_test(paths_in_pixels(), event->position());
  if (event->button() == Qt::RightButton) {
    if (hit && hit->is_point && !shows_transformed()) {
      editor_.delete_point(*hit);
    }
  } else if (event->button() != Qt::LeftButton || shows_transformed() ||
             !editor_.press(pointer_of(*event), hit)) {
    panned_place_ = place_at(event->position());
  } else if (hit && editor_.tool() == Tool::kEdit) {
    bench_.view.set(&ViewState::current_path, bench_.document.state().chosen[hit->role]);
  }
  update();
}

void Canvas::mouseMoveEvent(QMouseEvent* event) {
  if (editor_.is_active()) {
    editor_.move(pointer_of(*event));
  } else if (panned_place_) {
    const QPointF offset = *panned_place_ - place_at(event->position());
    bench_.view.set(&ViewState::canvas_zoom,
                    ByAxis<Span>{span_of(xAxis).shifted(offset.x()), span_of(yAxis).shifted(offset.y())});
  } else if (editor_.tool() == Tool::kEdit) {
    hover(hit_test(paths_in_pixels(), event->position()));
  }
}

void Canvas::mouseReleaseEvent(QMouseEvent* event) {
  panned_place_.reset();
  if (editor_.is_active() && event->button() == Qt::LeftButton) {
    editor_.release();
  }
}

void Canvas::wheelEvent(QWheelEvent* event) {
  const QPointF about = place_at(event->position());
  const ByAxis<Span> area{span_of(xAxis).scaled(zoom_factor(*event), about.x()),
                          span_of(yAxis).scaled(zoom_factor(*event), about.y())};
  const auto is_usable = [](const Span& span) {
    return span.size() > 1e-11 * std::abs(span.from) && QCPRange::validRange(span.from, span.to);
  };
  if (is_usable(area.horizontal) && is_usable(area.vertical)) {
    bench_.view.set(&ViewState::canvas_zoom, area);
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
    bench_.view.set(&ViewState::canvas_zoom, std::nullopt);
    fit_view();
  } else if (pixels[hit->role].size() > 1 && !shows_transformed()) {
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
  if ((event->key() == Qt::Key_Delete || event->key() == Qt::Key_Backspace) && selected &&
      !shows_transformed()) {
    editor_.delete_point(*selected);
  } else {
    CanvasPlot::keyPressEvent(event);
  }
}

void Canvas::leaveEvent(QEvent* /*event*/) {
  hover({});
}

}  // namespace sigscope::ui
