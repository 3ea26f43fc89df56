// How far one pair's results can be trusted, and what more accuracy or another device would cost.
#pragma once

#include <optional>
#include <string>
#include <vector>

#include "sigscope/kernel.hpp"

namespace sigscope {

/// Distances from the true values, in the sense of `error_of`.
struct PairErrors {
  double kernel = 0;
  std::optional<double> similarity{};
  std::optional<double> distance{};
  /// Empty unless a given order or degree leaves the kernel off by over 1e-3 of it, or of 1 if that is
  /// larger.
  Remedy remedy{};
};

/// An error for each figure that `result` has.
PairErrors errors_of(const PairResult& result, const Path& x, const Path& y, const Model& model,
                     const Progress& progress = {});

/// The pair's kernel, solved one way.
struct SolverRun {
  Options options;
  std::string device_name{};
  double kernel = 1;
  double error = 0;         ///< Infinite after an overflow.
  double milliseconds = 0;  ///< The whole call by the wall clock; a median if it is quick.
};

/// The value alone, by finite differences from order 0 up and then by the series at each degree, on one
/// device. Each run of settings stops before a solve that is expected to take more than `most_milliseconds`.
std::vector<SolverRun> study_convergence(const Path& x, const Path& y, const Model& model,
                                         double most_milliseconds = 1000, const Progress& progress = {});

/// The value and the gradient, on each available device in each precision.
std::vector<SolverRun> compare_devices(const Path& x, const Path& y, const Model& model,
                                       const Progress& progress = {});

}  // namespace sigscope
