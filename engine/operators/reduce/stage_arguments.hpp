// One pass of a broadcast-and-reduce, as both devices see it. NVRTC compiles this too.
#pragma once

#include "operators/elements.hpp"

namespace sigscope::detail {

inline constexpr int kStageLimit = 8;
/// A block of threads, or on the CPU of values, is this large.
inline constexpr int kStageThreads = 256;
inline constexpr int kMappedPerThread = 4;

// Where each kind of variable starts among those of a stage's programs.
inline constexpr int kFirstInput = 0;
inline constexpr int kFirstWeight = kStageLimit;
inline constexpr int kFirstTotal = 2 * kStageLimit;
inline constexpr int kStageVariables = 3 * kStageLimit;

/// Either the axes that are kept or those that are reduced, with the innermost first.
struct Axes {
  int rank = 0;
  std::int64_t size = 1;
  std::int64_t lengths[kStageLimit] = {};
  std::int64_t strides[kStageLimit][kStageLimit] = {};  ///< By input, then by axis.

  /// `count` is the rank, which a GPU knows when it compiles.
  template <class Index>
  [[nodiscard]] SIGSCOPE_HOST_DEVICE Index offset_of(int input, Index index, int count) const {
    Index offset = 0;
    for (int axis = 0; axis + 1 < count; ++axis) {
      const auto length = static_cast<Index>(lengths[axis]);
      offset += index % length * static_cast<Index>(strides[input][axis]);
      index /= length;
    }
    return count > 0 ? offset + index * static_cast<Index>(strides[input][count - 1]) : 0;
  }
};

/// The reduced entries of each result are cut into parts, and each part is dealt out among some lanes, whose
/// totals are then merged pairwise. Each part has a result of its own, for a second stage to merge.
struct StageLayout {
  Axes kept;
  Axes reduced;
  bool reduces_innermost = false;
  int lanes = 1;  ///< A power of two.
  std::int64_t parts = 1;
  std::int64_t part_size = 1;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool is_map() const { return reduced.rank == 0; }
  /// How many results a block works on.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int width() const { return kStageThreads / lanes; }
};

struct StageArguments {
  StageLayout layout;
  const void* inputs[kStageLimit] = {};
  void* outputs[kStageLimit] = {};
  double weights[kStageLimit] = {};
  double initial[kStageLimit] = {};
  double alpha[kStageLimit] = {};
  double beta[kStageLimit] = {};

  SIGSCOPE_HOST_DEVICE void store(int output, ElementType type, std::int64_t index, double total) const {
    const double value = alpha[output] * total;
    store_element(
        outputs[output], type, index,
        beta[output] == 0 ? value : value + beta[output] * load_element(outputs[output], type, index));
  }
};

}  // namespace sigscope::detail
