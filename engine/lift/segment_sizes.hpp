#pragma once

#include <Eigen/Core>

#include "sigscope/options.hpp"

namespace sigscope::detail {

/// The distance between two of a path's points in the static kernel's feature space.
double lifted_distance(const StaticKernel& kernel, const Eigen::MatrixXd& points, Eigen::Index from,
                       Eigen::Index to);

/// The longest segment in feature space. No gram entry is larger than the product of these for its two paths.
double longest_segment(const StaticKernel& kernel, const Eigen::MatrixXd& points);

}  // namespace sigscope::detail
