#include "ui/model/projection.hpp"

#include <algorithm>
#include <cmath>

namespace sigscope::ui {
namespace {

bool suits_time_axis(const DocumentState& state) {
  return Projection::channels_of(state) == 1 || state.path(Role::kX).times_are_dates;
}

}  // namespace

Projection::Projection(const DocumentState& state)
    : Projection(state, suits_time_axis(state) ? kTime : 0, suits_time_axis(state) ? 0 : 1) {}

Projection::Projection(const DocumentState& state, int horizontal, int vertical)
    : horizontal_(std::min(horizontal, channels_of(state) - 1)),
      vertical_(std::min(vertical, channels_of(state) - 1)),
      dated_(state.path(Role::kX).times_are_dates),
      uses_times_(dated_ == state.path(Role::kY).times_are_dates) {}

int Projection::channels_of(const DocumentState& state) {
  return static_cast<int>(std::min(state.path(Role::kX).channels(), state.path(Role::kY).channels()));
}

QPointF Projection::place_of(const Path& path, Eigen::Index point) const {
  const double time = uses_times_ && !path.times.empty() ? path.times[static_cast<std::size_t>(point)]
                                                         : static_cast<double>(point);
  return {is_against_time() ? time : path.points(point, horizontal_), path.points(point, vertical_)};
}

QPointF Projection::place_along(const Path& path, double position) const {
  const double clamped = std::clamp(position, 0.0, static_cast<double>(path.length() - 1));
  const QPointF before = place_of(path, static_cast<Eigen::Index>(std::floor(clamped)));
  const QPointF after = place_of(path, static_cast<Eigen::Index>(std::ceil(clamped)));
  return before + (clamped - std::floor(clamped)) * (after - before);
}

Path Projection::with_point_moved(Path path, Eigen::Index point, const QPointF& place) const {
  if (!is_against_time()) {
    path.points(point, horizontal_) = place.x();
  }
  path.points(point, vertical_) = place.y();
  return path;
}

Path Projection::blank_beside(const Path& partner) const {
  return {.points = Eigen::MatrixXd(0, partner.channels()),
          .times_are_dates = shows_dates(),
          .channel_names = partner.channel_names};
}

Path Projection::with_point_appended(Path path, const QPointF& place, const Path& partner) const {
  const bool goes_first = is_against_time() && !path.times.empty() && place.x() < path.times.front();
  if (is_against_time()) {
    if (!goes_first && !path.times.empty() && place.x() <= path.times.back()) {
      return path;
    }
    path.times.insert(goes_first ? path.times.begin() : path.times.end(), place.x());
  }
  const Eigen::Index point = goes_first ? 0 : path.length();
  Eigen::MatrixXd points(path.length() + 1, path.channels());
  points.middleRows(goes_first ? 1 : 0, path.length()) = path.points;
  points.row(point) = partner.points.colwise().mean();
  path.points = std::move(points);
  return with_point_moved(std::move(path), point, place);
}

Path with_point_inserted(const Path& path, double position) {
  const Eigen::Index before = std::min(static_cast<Eigen::Index>(position), path.length() - 2);
  const double share = position - static_cast<double>(before);
  Path result = path;
  result.points.resize(path.length() + 1, path.channels());
  result.points << path.points.topRows(before + 1),
      (1 - share) * path.points.row(before) + share * path.points.row(before + 1),
      path.points.bottomRows(path.length() - before - 1);
  if (!path.times.empty()) {
    const auto after = result.times.begin() + before + 1;
    result.times.insert(after, std::lerp(*(after - 1), *after, share));
  }
  return result;
}

Path without_point(const Path& path, Eigen::Index point) {
  Path result = path;
  result.points.resize(path.length() - 1, path.channels());
  result.points << path.points.topRows(point), path.points.bottomRows(path.length() - point - 1);
  if (!path.times.empty()) {
    result.times.erase(result.times.begin() + point);
  }
  return result;
}

}  // namespace sigscope::ui
