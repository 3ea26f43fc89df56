// Stratified cross-validation of a support vector machine.
#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "analysis/svm.hpp"
#include "sigscope/summary.hpp"

namespace sigscope::detail {

struct Validation {
  std::vector<int> predicted;  ///< For each path, in the first round.
  int right = 0;               ///< In all the rounds.
  double margin = 0;           ///< Summed, with each held between -1 and 1.

  [[nodiscard]] bool beats(const Validation& other) const {
    return right != other.right ? right > other.right : margin > other.margin;
  }
};

/// The paths class by class, shuffled within each. Any evenly spaced choice from it is stratified.
std::vector<int> shuffled_by_class(std::span<const int> classes, std::uint64_t seed);

struct ValidationPlan {
  int rounds = 1;  ///< Each with other folds.
  std::uint64_t seed = 1;
  int threads = 0;
};

/// One for each of the `costs`.
std::vector<Validation> cross_validate(const KernelRows& gram, std::span<const int> classes,
                                       std::span<const double> costs, const ValidationPlan& plan,
                                       const Progress& progress);

}  // namespace sigscope::detail
