#pragma once

#include <Eigen/Core>

#include "sigscope/options.hpp"

namespace sigscope::detail {

/// How far a path gets from its start, in the static kernel's feature space.
double reach(const StaticKernel& kernel, const Eigen::MatrixXd& points);

/// The longest segment in feature space. No gram entry is larger than the product of these for its two paths.
double longest_segment(const StaticKernel& kernel, const Eigen::MatrixXd& points);

}  // namespace sigscope::detail
