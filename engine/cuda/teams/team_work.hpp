// Many pairs, from their paths to their values or gradients, with no gram in memory.
//
// A team is 1 to 32 neighbouring lanes of a warp, and has one pair. Each lane keeps a few columns of the
// gram, and works a row behind its left neighbour. Together they are a strip, which the team sweeps from top
// to bottom before it starts the next. Small teams waste little on short paths, and large ones fill the card
// with few pairs.
//
// For the gradient the lanes save their states every few steps. From each such checkpoint, last first, they
// replay those steps and then take them back. Running the scheme itself backwards would need no checkpoints,
// but loses the digits of large kernels, and a series has no exact reverse.
#pragma once

#include <cstdint>

#include "cuda/warp_size.hpp"
#include "device/level_work.hpp"

namespace sigscope::detail::cuda {

/// A lane forms this many rows of the gram at once, which share each load of its columns' features.
inline constexpr int kChunkSteps = 8;

/// States move through memory in these.
using TeamWord = unsigned long long;

/// How a launch cuts up its pairs. The sizes count words, for one warp.
struct TeamShape {
  int lanes = 1;  ///< Of a team.
  int strips = 1;
  int steps = 1;  ///< Of a strip.
  /// The last so many strips keep their checkpoints from the first sweep. The others are swept again.
  int kept_strips = 1;
  int tasks = 0;  ///< Each gives every team of a warp a pair.
  int warps = 0;

  int shared = 0;
  std::int64_t scratch = 0;
  int slot_words = 0;            ///< In shared memory, for the border's state and a chunk's share of a line.
  int window = 0;                ///< For one team and channel, of the rows' features that a chunk needs.
  int windows = 0;               ///< All of those.
  int first_window = 0;          ///< In shared memory.
  std::int64_t line = 0;         ///< The states that one strip hands to the next.
  std::int64_t checkpoints = 0;  ///< Of a strip.
  /// A strip's features, and for a gradient as many sums. The first so many of the two are at the end of
  /// shared memory, and the rest at the start of the scratch.
  int features = 0;
  int shared_arrays = 0;
  std::int64_t first_line = 0;  ///< In the scratch. The checkpoints follow the lines.

  [[nodiscard]] SIGSCOPE_HOST_DEVICE int chunks() const { return divide_up(steps, kChunkSteps); }
};

/// Plain data, so that it can be passed to CUDA kernels.
struct TeamWork {
  LiftBlock paths;  ///< X gives the rows, and Y the columns.
  /// The pairs from this one on are the first ones again, with their paths swapped. See `paths.pairs`.
  int first_mirrored = 0;
  double gram_scale = 1;
  double rbf_rate = 0;
  TeamShape shape{};
  TeamWord* scratch = nullptr;
  unsigned* ticket = nullptr;  ///< 0 between launches.

  double* values = nullptr;
  ErrorEstimate* estimates = nullptr;
  int highest_level = 0;
  LevelRows levels{};

  const double* weights = nullptr;  ///< Null for ones.
  double* slopes = nullptr;         ///< Each pair's gradient by its columns' features, channel by channel.
  int* column_paths = nullptr;      ///< Takes the path that each of those belongs to.
};

/// What the host must know of a kernel. The sizes count words, for one lane.
struct TeamKernel {
  void (*function)(TeamWork) = nullptr;
  int columns = 0;
  int scalar_bytes = sizeof(double);  ///< Of a column's feature, or its sum.
  int extra_rows = 0;
  bool gives_values = true;
  int tile = 0;  ///< In shared memory.
  int link = 0;  ///< What a lane hands to its neighbour, in whichever direction that is more.

  // For the gradient.
  int replay_steps = 0;
  int checkpoint = 0;
  int memos = 0;  ///< Of a step.
};

}  // namespace sigscope::detail::cuda
