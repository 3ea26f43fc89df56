#include "sigscope/path.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/host_memory.hpp"
#include "paths/naming.hpp"
#include "sigscope/error.hpp"
#include "sigscope/text.hpp"
#include "text/cell_text.hpp"
#include "text/date_text.hpp"

namespace sigscope {
namespace {

using detail::mention;

double bound_of(const Path& path, const std::string& text, bool is_end) {
  if (text.empty()) {
    return (is_end ? 1 : -1) * std::numeric_limits<double>::infinity();
  }
  if (path.times_are_dates) {
    const bool is_year = text.size() == 4 && text.find_first_not_of("0123456789") == std::string::npos;
    const char* month = is_end ? "-12" : "-01";
    if (const auto date = detail::parse_date(is_year ? text + month : text, DateOrder::kUnknown)) {
      return is_end ? std::nextafter(date->seconds + date->span, date->seconds) : date->seconds;
    }
    throw Error(ErrorKind::kInvalidOption,
                fmt::format("{} has dates, so the range needs dates such as 2024-01-31, not \"{}\"",
                            mention(path), text));
  }
  if (const auto number = detail::parse_number(text)) {
    return *number;
  }
  throw Error(ErrorKind::kInvalidOption,
              fmt::format("{} has no dates, so the range needs numbers, not \"{}\"", mention(path), text));
}

}  // namespace

std::string Path::channel_name(Eigen::Index channel) const {
  const auto index = static_cast<std::size_t>(channel);
  return index < channel_names.size() && !channel_names[index].empty() ? channel_names[index]
                                                                       : fmt::format("c{}", channel + 1);
}

Path Path::slice(Eigen::Index first, Eigen::Index count) const {
  Path part{points.middleRows(first, count), {}, times_are_dates, channel_names, name, label};
  if (!times.empty()) {
    part.times.assign(times.begin() + first, times.begin() + first + count);
  }
  return part;
}

void Path::validate() const {
  const auto refuse = [&](const std::string& cause) {
    throw Error(ErrorKind::kBadInput, fmt::format("{} {}", mention(*this), cause));
  };
  if (points.size() == 0) {
    refuse(length() == 0 ? "has no points" : "has no channels");
  }
  if (!points.allFinite()) {
    Eigen::Index point = 0;
    Eigen::Index channel = 0;
    points.array().isFinite().cast<int>().minCoeff(&point, &channel);
    refuse(fmt::format("has {} at point {} of channel {}", points(point, channel), point,
                       channel_name(channel)));
  }
  if (!times.empty() && std::ssize(times) != length()) {
    refuse(fmt::format("has {} times for {} points", times.size(), length()));
  }
  if (!std::ranges::all_of(times, [](double time) { return std::isfinite(time); }) ||
      !std::ranges::is_sorted(times)) {
    refuse("has times that are not finite and in order");
  }
}

PathRange PathRange::parse(const std::string& text) {
  const std::size_t dots = text.find("..");
  if (dots == std::string::npos) {
    throw Error(ErrorKind::kInvalidOption, fmt::format("a range is written FROM..TO, not \"{}\"", text));
  }
  return {text.substr(0, dots), text.substr(dots + 2)};
}

Path cropped(const Path& path, const PathRange& range) {
  std::vector<double> places = path.times;
  if (places.empty()) {
    places.resize(static_cast<std::size_t>(path.length()));
    std::iota(places.begin(), places.end(), 0.0);
  }
  const auto first = std::ranges::lower_bound(places, bound_of(path, range.from, false));
  const auto end = std::ranges::upper_bound(places, bound_of(path, range.to, true));
  if (first >= end) {
    const auto text = [&](double place) { return format_time(place, path.times_are_dates); };
    throw Error(ErrorKind::kBadInput,
                fmt::format("{} has no points in the range {}..{}; its {} run from {} to {}", mention(path),
                            range.from, range.to, path.times.empty() ? "points" : "times",
                            text(places.front()), text(places.back())));
  }
  return path.slice(first - places.begin(), end - first);
}

PathSet windows_of(const PathSet& paths, Eigen::Index length, Eigen::Index stride) {
  if (length < 1 || stride < 1) {
    throw Error(ErrorKind::kInvalidOption, "the window and the stride must each be at least 1");
  }
  double bytes = 0;
  for (const Path& path : paths) {
    if (path.length() < length) {
      throw Error(ErrorKind::kBadInput, fmt::format("{} has {} points, fewer than a window of {}",
                                                    mention(path), path.length(), length));
    }
    const Eigen::Index count = (path.length() - length) / stride + 1;
    bytes += static_cast<double>(count) *
             (sizeof(Path) + sizeof(double) * static_cast<double>(length * (path.channels() + 1)));
  }
  if (bytes > detail::memory_for_results()) {
    throw Error(ErrorKind::kTooLarge,
                fmt::format("the windows need {}, and there is room for {} in memory; use a longer stride",
                            format_bytes(bytes), format_bytes(detail::memory_for_results())));
  }
  PathSet windows;
  for (const Path& path : paths) {
    for (Eigen::Index window = 0; window <= (path.length() - length) / stride; ++window) {
      windows.push_back(detail::window_of(path, window * stride, length));
    }
  }
  return windows;
}

}  // namespace sigscope
