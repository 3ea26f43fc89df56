#include "paths/window.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "sigscope/text.hpp"

namespace sigscope::detail {

double local_time(const Path& series, double time) {
  const std::vector<UtcOffset>& offsets = series.utc_offsets;
  const auto later = std::ranges::upper_bound(offsets, time, {}, &UtcOffset::from);
  return offsets.empty() ? time : time + (later == offsets.begin() ? later : later - 1)->seconds;
}

std::string place_text(const Path& series, Eigen::Index point) {
  if (!series.times_are_dates || series.times.empty()) {
    return std::to_string(point);
  }
  return format_time(local_time(series, series.times[static_cast<std::size_t>(point)]), true);
}

Path window_of(const Path& series, Eigen::Index first, Eigen::Index length, Eigen::Index stride) {
  Path window = series.slice(first, length);
  window.name = fmt::format("{}{}{}..{}", series.name, series.name.empty() ? "" : " ",
                            place_text(series, first), place_text(series, first + length - 1));
  window.window = WindowPlace{series.name, first, stride};
  return window;
}

}  // namespace sigscope::detail
