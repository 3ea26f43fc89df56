// The true value of one pair's figure, for stating errors.
#pragma once

#include <cmath>
#include <functional>

#include "sigscope/model.hpp"

namespace sigscope::detail {

struct Reference {
  double value = 1;
  double error = 0;  ///< Its own; infinite after an overflow.

  [[nodiscard]] double error_of(double result) const {
    return std::isfinite(error) ? std::max(std::abs(result - value), error) : INFINITY;
  }
};

/// A kernel or a similarity, refined until its own error is a small share of `distance(value)`, the least
/// that is to be stated, or until only rounding is left.
Reference reference_for(const Path& x, const Path& y, const Model& model, bool is_similarity,
                        const std::function<double(double)>& distance, const Progress& progress);

/// Just good enough to state the error of `result`.
inline Reference reference_beside(double result, const Path& x, const Path& y, const Model& model,
                                  bool is_similarity, const Progress& progress) {
  return reference_for(
      x, y, model, is_similarity, [result](double value) { return std::abs(result - value); }, progress);
}

}  // namespace sigscope::detail
