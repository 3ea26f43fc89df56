#include "ui/model/pair/projection.hpp"

#include <algorithm>
#include <cmath>

#include "sigscope/path_edits.hpp"

namespace sigscope::ui {

Projection::Projection(const ByRole<PathPointer>& paths, const std::optional<ByAxis<int>>& chosen)
    : dated_(paths.x->times_are_dates), uses_times_(dated_ == paths.y->times_are_dates) {
  const int last = channels_of(paths) - 1;
  const ByAxis<int> channels =
      chosen.value_or(last == 0 || dated_ ? ByAxis<int>{kTime, 0} : ByAxis<int>{0, 1});
  horizontal_ = last == 0 ? kTime : std::min(channels.horizontal, last);
  vertical_ = std::min(channels.vertical, last);
}

int Projection::channels_of(const ByRole<PathPointer>& paths) {
  return static_cast<int>(std::min(paths.x->channels(), paths.y->channels()));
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

QPointF Projection::centre_of(const Path& path) const {
  return {is_against_time() ? place_of(path, path.length() / 2).x() : path.points.col(horizontal_).mean(),
          path.points.col(vertical_).mean()};
}

Path Projection::moved(const Path& path, const QPointF& offset) const {
  Eigen::RowVectorXd offsets = Eigen::RowVectorXd::Zero(path.channels());
  offsets[is_against_time() ? vertical_ : horizontal_] = offset.x();
  offsets[vertical_] = offset.y();
  return translated(path, offsets);
}

Path Projection::scaled(const Path& path, double factor) const {
  Eigen::RowVectorXd factors = Eigen::RowVectorXd::Ones(path.channels());
  factors[vertical_] = factors[is_against_time() ? vertical_ : horizontal_] = factor;
  return sigscope::scaled(path, factors);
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
