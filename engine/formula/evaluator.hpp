// Runs programs on the CPU.
#pragma once

#include <cstdint>
#include <span>

#include "formula/program.hpp"

namespace sigscope::detail {

/// Takes each step for a block of values at once, so that interpreting costs little. For one thread.
class Evaluator {
 public:
  static constexpr int kBlock = 256;

  /// The program must outlive it.
  explicit Evaluator(const Program& program, int block = kBlock);

  /// Where to put a block of the variable's values; null if the program does not use it.
  [[nodiscard]] double* input(int variable);
  /// Gives the variable one value throughout.
  void set(int variable, double value);
  void run(int count);
  [[nodiscard]] const double* result(std::size_t index) { return values_of(program_.results[index]); }

  /// The first result for any number of values. Each variable has an array of them, or null if it has been
  /// `set`. The results may overwrite an array.
  void run(std::span<const double* const> variables, std::int64_t count, double* results);

 private:
  double* values_of(Term term) { return &values_[term * static_cast<std::size_t>(block_)]; }

  const Program& program_;
  int block_;
  std::vector<double> values_;
  std::vector<double*> inputs_;
};

/// All the results, for one value of each variable.
std::vector<double> evaluate(const Program& program, std::span<const double> variables);

}  // namespace sigscope::detail
