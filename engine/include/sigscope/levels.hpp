// The kernel level by level: level m is the inner product of the two signatures' m-th terms.
#pragma once

#include <Eigen/Core>
#include <optional>
#include <vector>

#include "sigscope/model.hpp"

namespace sigscope {

struct LevelsRequest {
  int highest = 8;
  /// These two are as in `Levels`.
  bool discrete = false;
  bool accumulate = false;
};

struct Level {
  double kernel = 0;
  /// Of the two terms alone. Missing where either is 0, as a closed loop's first is.
  std::optional<double> similarity{};
};

struct LevelsResult {
  std::vector<Level> levels;  ///< From 0.
  std::vector<Warning> warnings{};
};

/// Exact but for rounding, so the model's solver plays no part, and nor do its own levels. Throws `Error`,
/// also for overflow and for a level that is lost to rounding.
LevelsResult solve_levels(const Path& x, const Path& y, const Model& model, const LevelsRequest& request = {},
                          const Progress& progress = {});

/// The terms of a path's signature from level 0, each with its words in dictionary order. Throws `Error` if
/// they would not fit in memory.
std::vector<Eigen::VectorXd> signature_of(const Path& path, int highest_level);

}  // namespace sigscope
