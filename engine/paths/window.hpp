#pragma once

#include "sigscope/path.hpp"

namespace sigscope::detail {

/// It knows its place, and is named after the series and its dates or else its points, as in "AAPL 0..29".
Path window_of(const Path& series, Eigen::Index first, Eigen::Index length, Eigen::Index stride);

/// A time on the series' own clock.
double local_time(const Path& series, double time);

/// A point's date on the series' own clock, as a range takes it; or else its number.
std::string place_text(const Path& series, Eigen::Index point);

}  // namespace sigscope::detail
