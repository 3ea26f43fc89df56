#include "solve/segment_sizes.hpp"

#include <cmath>

#include "device/static_kernel.hpp"
#include "solve/point_kernel.hpp"

namespace sigscope::detail {
namespace {

/// Of each point after the first, from the one before it or else from the first.
double largest_distance(const StaticKernel& kernel, const Eigen::MatrixXd& points, bool is_from_first) {
  const Eigen::Index steps = points.rows() - 1;
  if (steps == 0) {
    return 0;
  }
  const Points ends = points.bottomRows(steps);
  const Points starts = points.topRows(is_from_first ? 1 : steps);
  if (kernel.kind == StaticKernelKind::kLinear || kernel.is_radial()) {
    // For these the order of distances is the same in both spaces.
    const double square = arguments_between(kR2, ends, starts).maxCoeff();
    return std::sqrt(kernel.is_radial() ? std::abs(2 - 2 * static_value(kernel, square)) : square);
  }
  const Eigen::ArrayXd own = kernels_between(kernel, points, points);
  const Eigen::ArrayXd across = kernels_between(kernel, ends, starts);
  double largest = 0;
  for (Eigen::Index step = 0; step < steps; ++step) {
    largest = std::max(largest, std::abs(second_difference(own[is_from_first ? 0 : step], across[step],
                                                           across[step], own[step + 1])));
  }
  return std::sqrt(largest);
}

}  // namespace

double reach(const StaticKernel& kernel, const Eigen::MatrixXd& points) {
  return largest_distance(kernel, points, true);
}

double longest_segment(const StaticKernel& kernel, const Eigen::MatrixXd& points) {
  return largest_distance(kernel, points, false);
}

}  // namespace sigscope::detail
