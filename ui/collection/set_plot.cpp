#include "ui/collection/set_plot.hpp"

#include "ui/plot/recording.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {

SetPlot::SetPlot(Workbench& bench, const QString& name, const QString& description)
    : Plot(name, description), bench_(bench) {
  connect(&bench.sets, &SetSolver::changed, this, qOverload<>(&QWidget::update));
}

std::optional<QPointF> SetPlot::hovered(const QPainter& painter) const {
  const bool rests =
      mouse_ && inner_area().contains(*mouse_) && (drag_ == Drag::kNone || drag_ == Drag::kUndecided);
  return rests && !is_recording(painter) ? mouse_ : std::nullopt;
}

void SetPlot::paint_marked(QPainter& painter) const {
  if (drag_ == Drag::kMark && mouse_) {
    painter.setPen(QPen(theme().ink, 1, Qt::DashLine));
    painter.setBrush(with_alpha(theme().paper, 0.3F));
    painter.drawRect(QRectF(pressed_, *mouse_).normalized());
  }
}

void SetPlot::mousePressEvent(QMouseEvent* event) {
  if (event->button() == Qt::LeftButton && sets().pool()) {
    prepare();
    drag_ = Drag::kUndecided;
    pressed_ = event->position();
    grabbed_ = place_at(pressed_);
    marks_ = event->modifiers().testFlag(Qt::ShiftModifier);
  }
}

void SetPlot::mouseMoveEvent(QMouseEvent* event) {
  mouse_ = event->position();
  if (drag_ == Drag::kUndecided && (event->position() - pressed_).manhattanLength() > 4) {
    drag_ = marks_ ? Drag::kMark : Drag::kPan;
  }
  if (drag_ == Drag::kPan && sets().pool()) {
    const QPointF offset = grabbed_ - place_at(event->position());
    zoom_to({span_of(xAxis).shifted(offset.x()), span_of(yAxis).shifted(offset.y())});
    prepare();
  }
  update();
}

void SetPlot::mouseReleaseEvent(QMouseEvent* event) {
  const Drag ended = std::exchange(drag_, Drag::kNone);
  if (ended == Drag::kUndecided && sets().pool()) {
    click(pressed_, event->modifiers());
  } else if (ended == Drag::kMark && sets().pool()) {
    mark(QRectF(pressed_, event->position()).normalized());
  }
  update();
}

void SetPlot::wheelEvent(QWheelEvent* event) {
  if (sets().pool()) {
    prepare();
    const QPointF place = place_at(event->position());
    const double factor = zoom_factor(*event);
    zoom_to({span_of(xAxis).scaled(factor, place.x()), span_of(yAxis).scaled(factor, place.y())});
    update();
  }
}

void SetPlot::leaveEvent(QEvent* /*event*/) {
  mouse_.reset();
  update();
}

void SetPlot::hideEvent(QHideEvent* /*event*/) {
  mouse_.reset();
}

}  // namespace sigscope::ui
