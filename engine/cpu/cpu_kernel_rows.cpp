#include "cpu/cpu_kernel_rows.hpp"

#include "base/cpu_exponential.hpp"
#include "cpu/cpu_arguments.hpp"
#include "device/static_kernel.hpp"
#include "formula/kernel_programs.hpp"

namespace sigscope::detail::cpu {
namespace {

/// By the function that gives `dot`, so that the two have the same bits where the points are the same.
double square_of(const LiftBlock& block, FeatureRun run, int pair, int point) {
  run.data += point;
  run.count = 1;
  double square = 0;
  arguments_of_row({block.kernel, block.channels, block.pairs, run, run}, pair, 0, false, &square);
  return square;
}

}  // namespace

KernelFunction::KernelFunction(const LiftBlock& lift, std::optional<Argument> argument)
    : block(lift), slope(argument) {
  if (block.kernel.kind == StaticKernelKind::kFormula) {
    const KernelPrograms& programs = block.kernel.formula.programs();
    program = with_sigma(argument ? programs.slopes[*argument] : programs.value, block.kernel.sigma);
  }
}

KernelRows::KernelRows(const KernelFunction& function, int pair)
    : function_(function),
      block_(function.block),
      pair_(pair),
      evaluator_(function.program, std::min(block_.y.count, Evaluator::kBlock)),
      products_(function.program.uses(kDot) ? block_.y.count : 0),
      y_squares_(function.program.uses(kYy) ? block_.y.count : 0) {
  for (int column = 0; column < y_squares_.size(); ++column) {
    y_squares_[column] = square_of(block_, block_.y, pair, column);
  }
}

void KernelRows::evaluate(int row, double* results) {
  const StaticKernel& kernel = block_.kernel;
  if (kernel.kind == StaticKernelKind::kFormula) {
    evaluate_formula(row, results);
    return;
  }
  arguments_of_row(block_, pair_, row, kernel.is_radial(), results);
  if (kernel.kind == StaticKernelKind::kRbf && !function_.slope) {
    exponentiate(rbf_rate(kernel), results, block_.y.count, results);
    return;
  }
  for (double& value : std::span(results, static_cast<std::size_t>(block_.y.count))) {
    value = function_.slope ? static_slope(kernel, value) : static_value(kernel, value);
  }
}

void KernelRows::evaluate_formula(int row, double* results) {
  if (products_.size() > 0) {
    arguments_of_row(block_, pair_, row, false, products_.data());
  }
  if (evaluator_.input(kR2) != nullptr) {
    arguments_of_row(block_, pair_, row, true, results);
  }
  if (evaluator_.input(kXx) != nullptr) {
    evaluator_.set(kXx, square_of(block_, block_.x, pair_, row));
  }
  evaluator_.run(std::array<const double*, kArguments>{products_.data(), nullptr, y_squares_.data(), results},
                 block_.y.count, results);
}

}  // namespace sigscope::detail::cpu
