// The true kernel and its gradient in extended precision. It shares no code with the engine: it forms its own
// gram, cuts segments by its own rule, and carries the series' coefficients where the engine carries
// derivatives.
#pragma once

#include <Eigen/Core>

namespace sigscope::test {

struct TrueSolution {
  double value = 1;
  Eigen::MatrixXd gradient_x;
  Eigen::MatrixXd gradient_y;
};

/// With the RBF kernel of that sigma or, for 0, the linear one.
TrueSolution solve_truly(const Eigen::MatrixXd& x, const Eigen::MatrixXd& y, double sigma, bool normalize);

}  // namespace sigscope::test
