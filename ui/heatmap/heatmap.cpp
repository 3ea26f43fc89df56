#include "ui/heatmap/heatmap.hpp"

#include <algorithm>
#include <cmath>

namespace sigscope::ui {
namespace {

constexpr double kFewestEntriesShown = 3;
/// A click wobbles by less than this.
constexpr double kDragPixels = 4;

Entry steps_for(const QKeyEvent& event) {
  const auto is = [&](Qt::Key key) { return static_cast<std::int64_t>(event.key() == key); };
  const std::int64_t size = event.modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
  return {size * (is(Qt::Key_Down) - is(Qt::Key_Up)), size * (is(Qt::Key_Right) - is(Qt::Key_Left))};
}

}  // namespace

Heatmap::Heatmap(Workbench& bench) : HeatmapPlot(bench) {
  setCursor(Qt::CrossCursor);
  setFocusPolicy(Qt::StrongFocus);
}

void Heatmap::show_area(const Area& area) {
  const Area confined = frame()->confined(area);
  const bool is_whole = std::ranges::all_of(
      kRoles, [&](Role role) { return confined[role].size() > 0.999 * frame()->extent(role).size(); });
  bench_.view.set(&ViewState::zoom, is_whole ? std::nullopt : std::optional(confined));
}

void Heatmap::zoom(const ByRole<double>& factors, const ByRole<double>& about) {
  Area area = shown();
  for (const Role role : kRoles) {
    const double least = kFewestEntriesShown * frame()->axis(role).spacing() / area[role].size();
    area[role] = area[role].scaled(std::max(factors[role], std::min(least, 1.0)), about[role]);
  }
  show_area(area);
}

void Heatmap::zoom_by(double factor) {
  if (frame() != nullptr) {
    zoom({factor, factor}, bench_.view.state().crosshair.value_or(position_under(inner_area().center())));
  }
}

void Heatmap::hover(const QPointF& pixel) {
  const bool is_inside = frame() != nullptr && inner_area().contains(pixel);
  bench_.inspector.hover(is_inside ? std::optional(position_under(pixel)) : std::nullopt);
}

void Heatmap::toggle_pin(const QPointF& pixel) {
  constexpr double kReachPixels = 6;
  const std::optional<Reading> before = bench_.inspector.reading();
  bench_.view.set(&ViewState::crosshair, std::nullopt);
  hover(pixel);
  const std::optional<Reading> clicked = bench_.inspector.reading();
  const bool is_on_pin =
      pin_before_click_ && before && clicked &&
      (before->entry == clicked->entry ||
       QLineF(pixel_of({before->position.y, before->position.x}), pixel).length() < kReachPixels);
  if (clicked && !is_on_pin) {
    bench_.view.set(&ViewState::crosshair, clicked->position);
  }
}

void Heatmap::step_crosshair(const Entry& steps) {
  const std::optional<Reading> reading = bench_.inspector.reading();
  ByRole<double> position = reading ? reading->position : position_under(inner_area().center());
  Area area = shown();
  for (const Role role : kRoles) {
    const LayerAxis& axis = frame()->axis(role);
    const std::int64_t index = std::clamp<std::int64_t>(
        frame()->nearest_index(role, position[role]) + steps[role], 0, axis.size - 1);
    position[role] = axis.position_of(static_cast<double>(index));
    // The view follows it.
    area[role] = area[role].shifted(std::max(position[role] + axis.spacing() / 2 - area[role].to, 0.0) +
                                    std::min(position[role] - axis.spacing() / 2 - area[role].from, 0.0));
  }
  bench_.view.set(&ViewState::crosshair, position);
  show_area(area);
}

bool Heatmap::event(QEvent* event) {
  const ViewState& view = bench_.view.state();
  if (event->type() == QEvent::ShortcutOverride && static_cast<QKeyEvent*>(event)->key() == Qt::Key_Escape &&
      (view.crosshair || view.selection)) {
    event->accept();
    return true;
  }
  return HeatmapPlot::event(event);
}

void Heatmap::keyPressEvent(QKeyEvent* event) {
  if (event->key() == Qt::Key_Escape) {
    bench_.view.change(
        [](ViewState& view) { view.selection ? view.selection.reset() : view.crosshair.reset(); });
  } else if (steps_for(*event) != Entry() && frame() != nullptr) {
    step_crosshair(steps_for(*event));
  } else {
    HeatmapPlot::keyPressEvent(event);
  }
}

void Heatmap::mousePressEvent(QMouseEvent* event) {
  if (frame() != nullptr && inner_area().contains(event->position())) {
    bench_.inspector.play(false);
    press_ = {event->position(), position_under(event->position()),
              event->button() == Qt::RightButton ||
                  (event->button() == Qt::LeftButton &&
                   (is_selecting_ || event->modifiers().testFlag(Qt::ShiftModifier)))};
  }
}

void Heatmap::mouseMoveEvent(QMouseEvent* event) {
  if (press_ && frame() != nullptr) {
    press_->has_moved = press_->has_moved || QLineF(press_->pixel, event->position()).length() >= kDragPixels;
    const ByRole<double> from = press_->position;
    const ByRole<double> to = position_under(event->position());
    if (press_->has_moved && press_->selects) {
      draft_selection_ = {{std::min(from.x, to.x), std::max(from.x, to.x)},
                          {std::min(from.y, to.y), std::max(from.y, to.y)}};
      update();
    } else if (press_->has_moved) {
      show_area({shown().x.shifted(from.x - to.x), shown().y.shifted(from.y - to.y)});
    }
  }
  hover(event->position());
}

void Heatmap::mouseReleaseEvent(QMouseEvent* event) {
  pin_before_click_ = bench_.view.state().crosshair;
  const std::optional<Press> press = std::exchange(press_, std::nullopt);
  if (press && press->selects) {
    bench_.view.set(&ViewState::selection, std::exchange(draft_selection_, std::nullopt));
  } else if (press && !press->has_moved) {
    toggle_pin(event->position());
  }
}

void Heatmap::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  press_.reset();
  bench_.view.change([&](ViewState& view) {
    view.crosshair = pin_before_click_;  // Its first click was not meant to pin.
    view.zoom.reset();
  });
}

void Heatmap::wheelEvent(QWheelEvent* event) {
  if (frame() == nullptr) {
    return;
  }
  // Over an axis or a path, only that one zooms.
  const QPointF pixel = event->position();
  const double factor = zoom_factor(*event);
  const QRectF inner = inner_area();
  zoom({Span{inner.top(), inner.bottom()}.contains(pixel.y()) ? factor : 1,
        Span{inner.left(), inner.right()}.contains(pixel.x()) ? factor : 1},
       position_under(pixel));
  hover(pixel);
}

void Heatmap::leaveEvent(QEvent* /*event*/) {
  bench_.inspector.hover({});
}

}  // namespace sigscope::ui
