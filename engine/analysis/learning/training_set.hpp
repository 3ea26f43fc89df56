// The labelled paths as a learner takes them.
#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <span>
#include <vector>

#include "analysis/learning/aspects.hpp"
#include "analysis/stretches.hpp"
#include "sigscope/path.hpp"

namespace sigscope::detail {

struct TrainingSet {
  Originals originals;
  PathSet paths;             ///< One aspect of those.
  std::vector<int> classes;  ///< All 0 for a regression.
  std::vector<Stretch> stretches;
  Eigen::MatrixXd targets;  ///< A row per path.

  /// Of the paths whose class is not -1, which must outlive it. `classes` and `targets` have a row for every
  /// path.
  static TrainingSet labelled_among(std::span<const Path> paths, std::span<const int> classes,
                                    const Eigen::MatrixXd& targets, const Viewer& viewer);

  [[nodiscard]] TrainingSet seen_by(const Viewer& viewer) const;
  /// A stratified sample, in the set's order.
  [[nodiscard]] TrainingSet sample(std::size_t most, std::uint64_t seed) const;
  [[nodiscard]] double median_length() const;
};

}  // namespace sigscope::detail
