#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/table_paths.hpp"
#include "paths/naming.hpp"

namespace sigscope::detail {
namespace {

double share_between(const Path& path, Eigen::Index before, Eigen::Index point, Eigen::Index after) {
  const auto time = [&](Eigen::Index index) { return path.times[static_cast<std::size_t>(index)]; };
  if (path.times.empty() || time(before) == time(after)) {
    return static_cast<double>(point - before) / static_cast<double>(after - before);
  }
  return (time(point) - time(before)) / (time(after) - time(before));
}

}  // namespace

void GapFiller::fill(Path& path, const std::vector<std::size_t>& lines) {
  for (Eigen::Index channel = 0; channel < path.channels(); ++channel) {
    auto values = path.points.col(channel);
    Eigen::Index before = -1;
    for (Eigen::Index after = 0; after <= path.length(); ++after) {
      const bool past_end = after == path.length();
      if (!past_end && std::isnan(values[after])) {
        continue;
      }
      if (past_end && before < 0) {
        report_.refuse(lines.front(), fmt::format("{} has no values in channel {}", mention(path),
                                                  path.channel_name(channel)));
      }
      for (Eigen::Index point = before + 1; point < after; ++point) {
        values[point] = before < 0 || past_end ? values[past_end ? before : after]
                                               : std::lerp(values[before], values[after],
                                                           share_between(path, before, point, after));
        ++count_;
        first_line_ = std::min(first_line_, lines[static_cast<std::size_t>(point)]);
      }
      before = after;
    }
  }
}

void GapFiller::report() const {
  if (count_ == 1) {
    report_.note(fmt::format("filled a gap on line {} from its neighbours", first_line_));
  } else if (count_ > 1) {
    report_.note(
        fmt::format("filled {} gaps from their neighbours, the first on line {}", count_, first_line_));
  }
}

}  // namespace sigscope::detail
