// The aspects of a path that a learner's kernels compare.
#pragma once

#include <span>
#include <string>
#include <vector>

#include "sigscope/predictor.hpp"

namespace sigscope::detail {

/// Paths as they were given, but all with their channels in one order.
using Originals = std::vector<const Path*>;

/// Octaves of detail, from what changes at each step on.
inline constexpr int kOctaves = 3;
inline constexpr int kPointsOfShape = 9;

/// How many channels an abridged path has for each of its own.
constexpr int abridged_channels_in(Aspect aspect) {
  return aspect == Aspect::kDetail ? 1 + kOctaves : 1;
}

constexpr bool is_of_shapes(Aspect aspect) {
  return aspect == Aspect::kCoarseShapes || aspect == Aspect::kMediumShapes || aspect == Aspect::kFineShapes;
}

/// Takes one aspect of paths, in two steps: shapes overlap, so a model keeps what they are cut from. Except
/// in the path itself, the channels lose their names.
struct Viewer {
  Aspect aspect = Aspect::kPath;
  int most_points = 0;        ///< 0 for no limit.
  bool is_under_log = false;  ///< The kernels will take the logarithm of every channel.

  static Viewer of(const Predictor& predictor, Aspect aspect);

  /// All that the aspect needs of the path, in a size that `most_points` bounds.
  [[nodiscard]] Path abridged(const Path& path) const;
  /// From that to what the kernels take.
  [[nodiscard]] Path unfolded(Path abridged) const;
  /// Both steps.
  [[nodiscard]] PathSet seen(std::span<const Path* const> paths) const;
  /// Of the channels that it sees in a path.
  [[nodiscard]] std::vector<std::string> names_in(const Path& path) const;
};

}  // namespace sigscope::detail
