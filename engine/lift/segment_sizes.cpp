#include "lift/segment_sizes.hpp"

#include <algorithm>
#include <cmath>

#include "lift/point_kernel.hpp"
#include "lift/static_kernel.hpp"

namespace sigscope::detail {

double lifted_distance(const StaticKernel& kernel, const Eigen::MatrixXd& points, Eigen::Index from,
                       Eigen::Index to) {
  const double squared = (points.row(to) - points.row(from)).squaredNorm();
  if (kernel.kind == StaticKernelKind::kLinear) {
    return std::sqrt(squared);
  }
  if (kernel.is_radial()) {
    return std::sqrt(std::abs(2 - 2 * static_value(kernel, squared)));
  }
  const auto at = [&](Eigen::Index first, Eigen::Index second) {
    return kernel_between(kernel, points.row(first), points.row(second));
  };
  const double across = at(from, to);
  return std::sqrt(std::abs(second_difference(at(from, from), across, across, at(to, to))));
}

double longest_segment(const StaticKernel& kernel, const Eigen::MatrixXd& points) {
  if (points.rows() > 1 && (kernel.kind == StaticKernelKind::kLinear || kernel.is_radial())) {
    // For these the order of distances is the same in both spaces.
    const Eigen::Index steps = points.rows() - 1;
    Eigen::ArrayXd squares = Eigen::ArrayXd::Zero(steps);
    for (const auto& channel : points.colwise()) {
      squares += (channel.tail(steps) - channel.head(steps)).array().square();
    }

    Eigen::Index first = 0;
    squares.maxCoeff(&first);
    return lifted_distance(kernel, points, first, first + 1);
  }
  double longest = 0;
  for (Eigen::Index point = 1; point < points.rows(); ++point) {
    longest = std::max(longest, lifted_distance(kernel, points, point - 1, point));
  }
  return longest;
}

}  // namespace sigscope::detail
