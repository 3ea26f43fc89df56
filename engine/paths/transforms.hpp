#pragma once

#include <Eigen/Core>

#include "sigscope/model.hpp"

namespace sigscope::detail {

/// The points after the transforms that come before standardising: log and rebase.
Eigen::MatrixXd logged_and_rebased(const Path& path, const Transforms& transforms);

/// `transformed(path, model).points`
Eigen::MatrixXd transformed_points(const Path& path, const Model& model);

}  // namespace sigscope::detail
