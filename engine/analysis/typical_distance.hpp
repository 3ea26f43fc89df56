#pragma once

#include <span>

#include "sigscope/model.hpp"

namespace sigscope::detail {

/// Between any two points of the transformed paths that are not the same, without time; 1 if all are.
double median_squared_distance(std::span<const Path> paths, Model model);

}  // namespace sigscope::detail
