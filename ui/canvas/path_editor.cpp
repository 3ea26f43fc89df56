#include "ui/canvas/path_editor.hpp"

#include <QLineF>
#include <algorithm>

#include "ui/model/opening.hpp"

namespace sigscope::ui {
namespace {

constexpr double kReachPixels = 8;
/// A click wobbles by less than this.
constexpr double kDragPixels = 4;
constexpr double kStrokeSpacingPixels = 8;

double squared_length(const QPointF& vector) {
  return QPointF::dotProduct(vector, vector);
}

}  // namespace

std::optional<Hit> hit_test(const ByRole<QPolygonF>& paths, const QPointF& pixel) {
  std::optional<Hit> best;
  double nearest = kReachPixels * kReachPixels;
  for (const Role role : kRoles) {
    const QPolygonF& points = paths[role];
    for (qsizetype index = 0; index < points.size(); ++index) {
      const QPointF step = points.value(index + 1, points[index]) - points[index];
      const double share = std::clamp(
          QPointF::dotProduct(pixel - points[index], step) / std::max(squared_length(step), 1.0), 0.0, 1.0);
      if (const double distance = squared_length(points[index] + share * step - pixel); distance < nearest) {
        nearest = distance;
        best = {role, static_cast<double>(index) + share, false};
      }
    }
  }
  if (best) {
    const double point = std::round(best->position);
    if (squared_length(paths[best->role][static_cast<qsizetype>(point)] - pixel) <
        kReachPixels * kReachPixels) {
      best = {best->role, point, true};
    }
  }
  return best;
}

void PathEditor::set_tool(Tool tool) {
  pressed_at_.reset();
  document_.end_gesture();
  tool_ = tool;
  own_path_.reset();
}

std::optional<Hit> PathEditor::selection() const {
  const bool holds =
      tool_ == Tool::kEdit && grabbed_.is_point && own_path_ == document_.state().entry(grabbed_.role).path;
  return holds ? std::optional(grabbed_) : std::nullopt;
}

bool PathEditor::press(const Pointer& pointer, const std::optional<Hit>& hit) {
  if (tool_ == Tool::kEdit) {
    grabbed_ = hit.value_or(Hit());
    if (!grabbed_.is_point) {
      return false;
    }
    own_path_ = document_.state().entry(grabbed_.role).path;
    grab_offset_ = projection_.place_of(*own_path_, grabbed_.point()) - pointer.place;
  }
  pressed_at_ = pointer;
  last_pixel_ = pointer.pixel;
  has_moved_ = false;
  document_.begin_gesture();
  return true;
}

void PathEditor::move(const Pointer& pointer) {
  const double distance = QLineF(last_pixel_, pointer.pixel).length();
  if (!pressed_at_ || (!has_moved_ && distance < kDragPixels)) {
    return;
  }
  if (tool_ == Tool::kEdit) {
    has_moved_ = true;
    if (selection()) {
      replace(grabbed_.role,
              projection_.with_point_moved(*own_path_, grabbed_.point(), pointer.place + grab_offset_),
              QObject::tr("Move Point"));
    }
  } else if (distance >= kStrokeSpacingPixels) {
    if (!std::exchange(has_moved_, true)) {
      draw_to(pressed_at_->place, true);
    }
    draw_to(pointer.place, false);
    last_pixel_ = pointer.pixel;
  }
}

void PathEditor::release() {
  if (pressed_at_ && tool_ != Tool::kEdit && !has_moved_) {
    draw_to(pressed_at_->place, false);
  }
  pressed_at_.reset();
  document_.end_gesture();
}

void PathEditor::draw_to(const QPointF& place, bool starts_path) {
  const Role role = drawn_role();
  const DocumentState& state = document_.state();
  const Path& partner = state.path(other_than(role));
  // After an undo the drawing on show is an earlier form of this one, and can be gone on with just as well.
  const bool goes_on = !starts_path && own_path_ && state.entry(role).origin == Origin::kDrawn &&
                       state.path(role).name == own_path_->name &&
                       state.path(role).channels() == partner.channels() &&
                       state.path(role).times.empty() != projection_.is_against_time();
  Path drawing = projection_.with_point_appended(
      goes_on ? state.path(role) : projection_.blank_beside(partner), place, partner);
  document_.edit(QObject::tr("Draw %1").arg(letter_of(role)), with_drawing(state, role, std::move(drawing)));
  own_path_ = document_.state().entry(role).path;
}

void PathEditor::insert_point(const Hit& hit) {
  grabbed_ = {hit.role, std::floor(hit.position) + 1, true};
  replace(hit.role, with_point_inserted(document_.state().path(hit.role), hit.position),
          QObject::tr("Insert Point"));
}

void PathEditor::delete_point(const Hit& hit) {
  if (document_.state().path(hit.role).length() > 1) {
    grabbed_ = {};
    replace(hit.role, without_point(document_.state().path(hit.role), hit.point()),
            QObject::tr("Delete Point"));
  }
}

void PathEditor::replace(Role role, Path path, const QString& description) {
  DocumentState next = document_.state();
  next.replace(role, std::move(path));
  // An example that has been worked on is the user's, and must outlast the next example.
  PathEntry& entry = next.paths.at(next.chosen[role]);
  entry.origin = entry.origin == Origin::kExample ? Origin::kEdited : entry.origin;
  own_path_ = entry.path;
  document_.edit(description, std::move(next));
}

}  // namespace sigscope::ui
