// How far results are from the true kernel, with the series solver as the yardstick. The difference between
// two dyadic orders would not do: it can understate the error threefold.
#pragma once

#include <functional>
#include <span>

#include "model/job.hpp"

namespace sigscope::detail {

/// A figure under endless refinement, and how far rounding and truncation leave it in doubt.
struct Truth {
  double value = 1;
  double doubt = 0;

  [[nodiscard]] double error_of(double result) const {
    return std::isfinite(doubt) ? std::max(std::abs(result - value), doubt) : INFINITY;
  }
};

/// Refines until the doubt is down to `allowed_doubt(value)`, or to the rounding. The paths' orders play no
/// part.
Truth true_kernel(const Options& options, const Refined& x, const Refined& y,
                  const std::function<double(double)>& allowed_doubt, const Progress& progress);

/// The doubt allowed in a truth, as a share of the error measured against it.
inline constexpr double kShareOfError = 0.02;

/// Just good enough to state the error of `result`.
Truth truth_beside(double result, const Options& options, const Refined& x, const Refined& y,
                   const Progress& progress);

Truth true_similarity(const Truth& xy, const Truth& xx, const Truth& yy);

struct PathPair {
  const Path* x;
  const Path* y;
};

/// Sets the model's solver, order and degree to the cheapest that meet its tolerance on all the pairs, or
/// throws.
void meet_tolerance(Model& model, std::span<const PathPair> pairs, const Progress& progress);

/// Raises the order until the error on all the pairs is about 1e-3, or as far as is affordable.
void choose_order(Model& model, std::span<const PathPair> pairs, const Progress& progress);

}  // namespace sigscope::detail
