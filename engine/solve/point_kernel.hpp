// Any static kernel, built in or a formula, on the host.
#pragma once

#include <Eigen/Core>

#include "device/formula_block.hpp"
#include "formula/program.hpp"
#include "sigscope/options.hpp"

namespace sigscope::detail {

using Points = Eigen::Ref<const Eigen::MatrixXd>;

/// Between each of the points `x` and the same row of `y`, or its only row.
Eigen::ArrayXd arguments_between(Argument argument, const Points& x, const Points& y);

/// Likewise. Throws `Error` where a formula has no finite value.
Eigen::ArrayXd kernels_between(const StaticKernel& kernel, const Points& x, const Points& y);

/// The same for one of a formula's programs, which the message calls `what`.
Eigen::ArrayXd formula_between(const Program& program, const char* what, double sigma, const Points& x,
                               const Points& y);

/// The sigma that gives a kernel a width whose square is this. A formula's is taken to be like the RBF's.
double sigma_for(const StaticKernel& kernel, double squared_width);

}  // namespace sigscope::detail
