// Any static kernel, built in or a formula, on the host.
#pragma once

#include <Eigen/Core>
#include <array>

#include "lift/formula_block.hpp"
#include "ops/formula/program.hpp"
#include "sigscope/options.hpp"

namespace sigscope::detail {

/// A row of a path's points.
using Point = Eigen::Ref<const Eigen::RowVectorXd, 0, Eigen::InnerStride<>>;

/// In the order of `Argument`, and then sigma.
std::array<double, kArguments + 1> variables_of(const StaticKernel& kernel, const Point& x, const Point& y);

/// Throws `Error` where a formula has no finite value.
double kernel_between(const StaticKernel& kernel, const Point& x, const Point& y);

/// Says that `what`, which is a formula or a part of one, came out as `value` for those variables.
Error undefined_at(const Program& program, const char* what, double value, std::span<const double> variables);

/// The sigma that gives a kernel a width whose square is this. A formula's is taken to be like the RBF's.
double sigma_for(const StaticKernel& kernel, double squared_width);

}  // namespace sigscope::detail
