// What the analyses ask of the planner in place of its default. A tolerance, an order or a degree that is
// given stays.
#pragma once

#include <algorithm>

#include "sigscope/options.hpp"

namespace sigscope::detail {

inline Options with_usual_tolerance(Options options, double tolerance) {
  if (method_of(options).is_automatic() && options.tolerance == 0) {
    options.tolerance = tolerance;
  }
  return options;
}

/// The planner's choice jumps as the points move, and the value with it, which an optimiser or a difference
/// quotient would see. So all pairs take one degree: `degree`, the highest that the planner gave them, or
/// more to leave room for the points to move.
inline Options with_one_degree(Options options, int degree) {
  options.order_x = options.order_y = 0;
  options.solver = Solver::kSeries;
  options.degree = std::max(degree, Options().degree);
  options.tolerance = 0;
  return options;
}

}  // namespace sigscope::detail
