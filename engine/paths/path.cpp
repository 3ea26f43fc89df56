#include "sigscope/path.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "base/host_memory.hpp"
#include "paths/naming.hpp"
#include "paths/window.hpp"
#include "sigscope/error.hpp"
#include "sigscope/text.hpp"
#include "text/cell_text.hpp"
#include "text/date_text.hpp"

namespace sigscope {
namespace {

using detail::mention;

struct Bound {
  double place;
  bool is_local = false;  ///< On the path's own clock, rather than in UTC.
};

Bound bound_of(const Path& path, const std::string& text, bool is_end) {
  if (text.empty()) {
    return {(is_end ? 1 : -1) * std::numeric_limits<double>::infinity()};
  }
  if (path.times_are_dates) {
    const bool is_year = text.size() == 4 && text.find_first_not_of("0123456789") == std::string::npos;
    const char* month = is_end ? "-12" : "-01";
    if (const auto date = detail::parse_date(is_year ? text + month : text, DateOrder::kUnknown)) {
      return {is_end ? std::nextafter(date->seconds + date->span, date->seconds) : date->seconds,
              !date->utc_offset};
    }
    throw Error(ErrorKind::kInvalidOption,
                fmt::format("{} has dates, so the range needs dates such as 2024-01-31, not \"{}\"",
                            mention(path), text));
  }
  if (const auto number = detail::parse_number(text)) {
    return {*number};
  }
  throw Error(ErrorKind::kInvalidOption,
              fmt::format("{} has no dates, so the range needs numbers, not \"{}\"", mention(path), text));
}

/// The point's time, or its number if there are no times.
double place_of(const Path& path, Eigen::Index point, bool is_local) {
  if (path.times.empty()) {
    return static_cast<double>(point);
  }
  const double time = path.times[static_cast<std::size_t>(point)];
  return is_local ? detail::local_time(path, time) : time;
}

}  // namespace

std::string Path::channel_name(Eigen::Index channel) const {
  const auto index = static_cast<std::size_t>(channel);
  return index < channel_names.size() && !channel_names[index].empty() ? channel_names[index]
                                                                       : fmt::format("c{}", channel + 1);
}

Path Path::slice(Eigen::Index first, Eigen::Index count) const {
  Path part{
      points.middleRows(first, count), {}, times_are_dates, channel_names, name, label, utc_offsets, window};
  if (part.window) {
    part.window->first += first;
  }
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
  const Bound from = bound_of(path, range.from, false);
  const Bound to = bound_of(path, range.to, true);
  // No bisection, as a local clock runs backwards when summer time ends.
  Eigen::Index first = 0;
  Eigen::Index end = path.length();
  while (first < end && place_of(path, first, from.is_local) < from.place) {
    ++first;
  }
  while (first < end && place_of(path, end - 1, to.is_local) > to.place) {
    --end;
  }
  if (first == end) {
    path.validate();
    const auto text = [&](Eigen::Index point) {
      return format_time(place_of(path, point, true), path.times_are_dates);
    };
    throw Error(ErrorKind::kBadInput,
                fmt::format("{} has no points in the range {}..{}; its {} run from {} to {}", mention(path),
                            range.from, range.to, path.times.empty() ? "points" : "times", text(0),
                            text(path.length() - 1)));
  }
  return path.slice(first, end - first);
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
      windows.push_back(detail::window_of(path, window * stride, length, stride));
    }
  }
  return windows;
}

}  // namespace sigscope
