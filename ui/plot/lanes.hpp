#pragma once

#include <climits>

#include "ui/model/document.hpp"
#include "ui/plot/chart_data.hpp"

namespace sigscope::ui {

/// The first `most_lanes` channels of two paths against time, each in a lane that spans its range.
ChartData lanes_of(const ByRole<PathPointer>& paths, int lanes_that_fit, int most_lanes = INT_MAX);

}  // namespace sigscope::ui
