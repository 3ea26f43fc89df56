#pragma once

#include <algorithm>
#include <cmath>
#include <span>

namespace sigscope::detail {

/// Interpolated. There must be a value, and `share` is from 0 to 1.
inline double quantile_of_sorted(std::span<const double> values, double share) {
  const double place = share * static_cast<double>(values.size() - 1);
  const auto below = static_cast<std::size_t>(place);
  return std::lerp(values[below], values[std::min(below + 1, values.size() - 1)], place - std::floor(place));
}

}  // namespace sigscope::detail
