#include "sigscope/path_edits.hpp"

#include <algorithm>
#include <numeric>

#include "base/require.hpp"

namespace sigscope {
namespace {

using detail::require;
using Eigen::Index;
using Eigen::VectorXd;

Path checked(Path path) {
  path.validate();
  return path;
}

void require_one_per_channel(const Path& path, const Eigen::RowVectorXd& values) {
  require(values.size() == path.channels(), "the number of values", "the number of channels", values.size());
}

/// The mean over `radius` points to either side, the outermost two counting in part. Beyond its ends the
/// series is its own image through the end point, which keeps that point in place.
VectorXd box_filtered(const VectorXd& values, double radius) {
  const Index last = values.size() - 1;
  const auto whole = static_cast<Index>(radius);
  const double part = radius - static_cast<double>(whole);
  // Relative to the first value, so that a large offset costs the running sum no digits.
  const auto at = [&](Index index) {
    if (index < 0) {
      return values[0] - values[-index];
    }
    return (index > last ? 2 * values[last] - values[2 * last - index] : values[index]) - values[0];
  };
  VectorXd result = values;
  double sum = 0;
  for (Index index = 1; index < last; ++index) {
    sum += at(index + whole) - at(index - whole - 1);
    result[index] =
        values[0] + (sum + part * (at(index - whole - 1) + at(index + whole + 1))) / (2 * radius + 1);
  }
  return result;
}

/// The radius at which `box_filtered` has this variance.
double box_radius(double variance) {
  const double whole = std::floor((std::sqrt(1 + 12 * variance) - 1) / 2);
  return whole +
         (2 * whole + 1) * (variance - whole * (whole + 1) / 3) / (2 * (std::pow(whole + 1, 2) - variance));
}

/// How far along the path each point is; never decreasing, and not all the same.
std::vector<double> progress_along(const Path& path, Spacing spacing) {
  std::vector<double> places = path.times;
  if (spacing == Spacing::kArcLength) {
    places.assign(1, 0);
    for (Index point = 1; point < path.length(); ++point) {
      places.push_back(places.back() + (path.points.row(point) - path.points.row(point - 1)).stableNorm());
    }
  }
  if (places.empty() || places.front() == places.back()) {
    places.resize(static_cast<std::size_t>(path.length()));
    std::iota(places.begin(), places.end(), 0.0);
  }
  return places;
}

}  // namespace

Path translated(Path path, const Eigen::RowVectorXd& offset) {
  require_one_per_channel(path, offset);
  path.points.rowwise() += offset;
  return checked(std::move(path));
}

Path rotated(Path path, double radians, Index from, Index to) {
  require(from != to && std::min(from, to) >= 0 && std::max(from, to) < path.channels(), "a rotation",
          "between two of the path's channels", fmt::format("{} and {}", from + 1, to + 1));
  const VectorXd along = path.points.col(from).array() - path.points.col(from).mean();
  const VectorXd across = path.points.col(to).array() - path.points.col(to).mean();
  path.points.col(from) += (std::cos(radians) - 1) * along - std::sin(radians) * across;
  path.points.col(to) += std::sin(radians) * along + (std::cos(radians) - 1) * across;
  return checked(std::move(path));
}

Path scaled(Path path, const Eigen::RowVectorXd& factors) {
  require_one_per_channel(path, factors);
  for (Index channel = 0; channel < path.channels(); ++channel) {
    auto values = path.points.col(channel).array();
    const double mean = values.mean();
    if (factors[channel] != 1) {
      values = mean + factors[channel] * (values - mean);
    }
  }
  return checked(std::move(path));
}

Path reversed(Path path) {
  path.points.colwise().reverseInPlace();
  const std::vector<double> times = path.times;
  for (std::size_t point = 0; point + 1 < times.size(); ++point) {
    path.times[point] =
        std::min(times.front() + (times.back() - times[times.size() - 1 - point]), times.back());
  }
  return path;
}

Path smoothed(Path path, double width) {
  // Three boxes in turn are within a few per cent of a Gaussian, and cost the same at any width.
  constexpr int kPasses = 3;
  require(width >= 0 && width <= 1e9, "the width", "from 0 to 1e9 points", width);
  if (width == 0 || path.length() < 3) {
    return path;
  }
  const double radius = std::min(box_radius(width * width / kPasses), static_cast<double>(path.length() - 2));
  for (auto channel : path.points.colwise()) {
    for (int pass = 0; pass < kPasses; ++pass) {
      channel = box_filtered(channel, radius);
    }
  }
  return checked(std::move(path));
}

Path resampled(const Path& path, Index length, Spacing spacing) {
  path.validate();
  require(length >= 2 && length <= 100'000'000 / path.channels(), "the number of points",
          "2 or more, and at most 100 million values in all", length);
  const std::vector<double> places = progress_along(path, spacing);
  Path result = path.slice(0, 0);
  result.points.resize(length, path.channels());
  for (Index point = 0; point < length; ++point) {
    const double place = std::lerp(places.front(), places.back(),
                                   static_cast<double>(point) / static_cast<double>(length - 1));
    const auto reached = static_cast<std::size_t>(std::ranges::upper_bound(places, place) - places.begin());
    const std::size_t before = point == 0 ? 0 : reached - 1;
    const std::size_t after = std::min(before + 1, places.size() - 1);
    const double share =
        places[after] > places[before] ? (place - places[before]) / (places[after] - places[before]) : 0;
    result.points.row(point) =
        path.points.row(static_cast<Index>(before))
            .binaryExpr(path.points.row(static_cast<Index>(after)),
                        [share](double from, double to) { return std::lerp(from, to, share); });
    if (!path.times.empty()) {
      result.times.push_back(std::lerp(path.times[before], path.times[after], share));
    }
  }
  return checked(std::move(result));
}

}  // namespace sigscope
