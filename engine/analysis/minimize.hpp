// L-BFGS, from libLBFGS.
#pragma once

#include <Eigen/Core>
#include <functional>

namespace sigscope::detail {

/// Returns the value and sets the gradient. A step to where either is not finite is shortened. It may throw.
using Objective = std::function<double(const Eigen::VectorXd& point, Eigen::VectorXd& gradient)>;

struct Descent {
  int most_steps = 1000;
  /// It has settled when `patience` steps gain less than `least_gain` plus `least_share` of the value.
  int patience = 20;
  double least_gain = 0;
  double least_share = 0;
  double low_enough = -HUGE_VAL;
  /// Adds this times the magnitudes of the last `sparse` coordinates, by OWL-QN, which copes with their
  /// kinks.
  double sparsity = 0;
  Eigen::Index sparse = 0;
  /// Called after each step. It may throw.
  std::function<void(int step, const Eigen::VectorXd& point, double value)> on_step{};
};

enum class Ending {
  kSettled,
  kOutOfSteps,
  kNoDescent,  ///< Even straight down the gradient: at the limit of the arithmetic, or at a kink.
};

struct Minimum {
  Eigen::VectorXd point;
  double value = 0;
  int steps = 0;
  Ending ending = Ending::kNoDescent;
};

/// The value at the start must be finite.
Minimum minimize(const Objective& objective, const Eigen::VectorXd& start, const Descent& descent);

}  // namespace sigscope::detail
