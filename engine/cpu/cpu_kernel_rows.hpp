#pragma once

#include <Eigen/Core>
#include <optional>

#include "device/formula_block.hpp"
#include "device/lift_block.hpp"
#include "formula/evaluator.hpp"

namespace sigscope::detail::cpu {

/// A block's static kernel, or its slope with respect to one argument. For all threads to share.
struct KernelFunction {
  const LiftBlock& block;
  std::optional<Argument> slope;
  Program program{};  ///< For a formula.

  explicit KernelFunction(const LiftBlock& lift, std::optional<Argument> argument = {});
};

/// Evaluates that between one point of X and every point of Y, in one pair.
class KernelRows {
 public:
  KernelRows(const KernelFunction& function, int pair);

  void evaluate(int row, double* results);

 private:
  void evaluate_formula(int row, double* results);

  const KernelFunction& function_;
  const LiftBlock& block_;
  int pair_;
  Evaluator evaluator_;
  Eigen::ArrayXd products_;
  Eigen::ArrayXd y_squares_;
};

}  // namespace sigscope::detail::cpu
