#pragma once

#include <algorithm>
#include <cmath>

#include "sigscope/path.hpp"

namespace sigscope::ui {

/// The time at a fractional point number. A path without times runs from 0 to 1.
inline double time_at(const Path& path, double position) {
  const auto last = static_cast<double>(path.length() - 1);
  position = std::clamp(position, 0.0, last);
  if (path.times.empty()) {
    return position / std::max(last, 1.0);
  }
  return std::lerp(path.times[static_cast<std::size_t>(position)],
                   path.times[static_cast<std::size_t>(std::ceil(position))],
                   position - std::floor(position));
}

/// The inverse.
inline double position_at(const Path& path, double time) {
  const auto last = static_cast<double>(path.length() - 1);
  if (path.times.empty()) {
    return time * last;
  }
  const auto after = std::ranges::lower_bound(path.times, time);
  if (after == path.times.begin() || after == path.times.end()) {
    return after == path.times.begin() ? 0 : last;
  }
  return static_cast<double>(after - path.times.begin()) - (*after - time) / (*after - *(after - 1));
}

}  // namespace sigscope::ui
