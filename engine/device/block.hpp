// What the solver asks of a back end: one rectangle of the grid, for a batch of pairs. Plain data, so that it
// can be passed to CUDA kernels.
#pragma once

#include <cmath>
#include <cstddef>
#include <cstdint>

#include "base/batch_view.hpp"
#include "base/integers.hpp"
#include "device/lift_block.hpp"
#include "sigscope/host_device.hpp"
#include "sigscope/options.hpp"

namespace sigscope::detail {

/// Which cell solves the PDE, and in what arithmetic.
struct Scheme {
  Precision precision = Precision::kFloat64;
  int degree = 0;           ///< One of `kSeriesDegrees`, or 0 for finite differences.
  bool is_checked = false;  ///< The series with an estimate of its error, for values only.
  bool is_seeded = false;   ///< The adjoint starts from `Block::seeds`.
  /// If above 0, the cells sum the levels up to this one, in float64, and the degree plays no part.
  int levels = 0;
  bool is_discrete = false;  ///< Of levels.
};

/// Of a checked series. A pair that needs more than this goes on in float64.
inline constexpr int kHighestFloat32Degree = 8;

/// Roughly, in finite-difference cells.
SIGSCOPE_HOST_DEVICE double cost_of_cell(const Scheme& scheme) {
  if (scheme.levels > 0) {
    return scheme.levels * (scheme.is_discrete ? 2.0 : 2 + scheme.levels * (scheme.levels + 3) / 3.0);
  }
  return scheme.degree == 0 ? 1 : scheme.degree * (scheme.degree + 2) / 2.0;
}

/// The checked series adds this, times |z| and the node, to each cell's error, so that rounding is seen to
/// grow too. There are digits to spare in float64, where it is far above the true rounding.
SIGSCOPE_HOST_DEVICE constexpr double rounding_source(Precision precision) {
  return precision == Precision::kFloat32 ? 0x1p-22 : 0x1p-45;
}

/// The states entering and leaving a block of a single pair, in the cell's own layout: a `Top` per column and
/// a `Side` per row. Null inputs stand for the border of the grid; null outputs are not written.
struct BlockEdges {
  const void* top_in = nullptr;
  const void* side_in = nullptr;
  void* top_out = nullptr;
  void* side_out = nullptr;

  [[nodiscard]] bool has_outputs() const { return top_out != nullptr || side_out != nullptr; }
};

/// Evenly sized bins over a range of nodes; the last may be shorter.
struct NodeAxis {
  std::int64_t begin = 0;
  std::int64_t end = 0;
  std::int64_t step = 1;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool contains(std::int64_t node) const {
    return node >= begin && node < end;
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::int64_t bins() const { return divide_up(end - begin, step); }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::int64_t bin_of(std::int64_t node) const {
    return (node - begin) / step;
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::int64_t last_node_of(std::int64_t bin) const {
    const std::int64_t next = begin + (bin + 1) * step;
    return (next < end ? next : end) - 1;
  }
};

/// Where the nodes of a window go. Without `lowest` the steps are 1 and every node is stored, the grid's
/// border of ones included. With it (one pair only) each bin gets its last node and its extremes, as
/// `ordered_key`s in the layout of `samples`, and the border is left to the caller.
struct NodeTarget {
  NodeAxis rows;
  NodeAxis columns;
  BatchView<double> samples;
  std::int64_t* lowest = nullptr;
  std::int64_t* highest = nullptr;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool is_pooled() const { return lowest != nullptr; }
};

/// Memory to write a piece of a result to.
struct SinkView {
  BatchView<double> entries;
  /// Set when the entries hold an earlier block's share of the result, which must be added to.
  bool accumulate = false;
};

/// What the checked series finds of a grid's errors.
struct ErrorEstimate {
  double last;     ///< At the last node, with its sign.
  double largest;  ///< In size, at any node. It starts at 0, and each block raises it.
};

/// Blocks inside a grid are a multiple of this wide, and so end on a tile's edge on every back end.
inline constexpr int kBlockGranularity = 128;

/// A block's gram has rows closer together than this.
inline constexpr std::int64_t kWidestGram = std::int64_t{1} << 28;

/// All pointers are to the back end's memory. A block covers whole gram entries or lies within one.
struct Block {
  Scheme scheme;
  int pairs = 0;
  int rows = 0;  ///< In cells.
  int columns = 0;
  std::int64_t first_row = 0;  ///< Of the block in the grid.
  std::int64_t first_column = 0;

  /// Cell (i, j) has z = gram_scale * gram[i >> row_shift][j >> column_shift].
  BatchView<const double> gram;
  LiftBlock paths;  ///< If the gram is of paths. They stand in for it where the back end `fuses` them.
  int row_shift = 0;
  int column_shift = 0;
  double gram_scale = 1;
  /// Only every 2^split-th node each way is a node of k_grid. Only a series is ever split.
  int split = 0;

  BlockEdges forward;
  BlockEdges adjoint;

  // Each output is wanted where its pointer is set.
  double* values = nullptr;  ///< The block's last node, per pair.
  NodeTarget nodes;
  SinkView gradient;                   ///< weight * d kernel / d gram
  const double* weights = nullptr;     ///< One per pair; null for ones.
  ErrorEstimate* estimates = nullptr;  ///< One per pair, if the scheme is checked.
  /// If the scheme is seeded, the derivative with respect to each node of the whole k_grid.
  BatchView<const double> seeds;

  /// That of the node after a cell, which is 0 unless it is one of k_grid.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double seed_after(int pair, int row, int column) const {
    const std::int64_t down = first_row + row + 1;
    const std::int64_t across = first_column + column + 1;
    const bool is_shown = ((down | across) & ((std::int64_t{1} << split) - 1)) == 0;
    return is_shown ? seeds.row(pair, down >> split)[across >> split] : 0;
  }
  [[nodiscard]] bool is_fused() const { return gram.data == nullptr; }
  /// From the gram's first row to that of a cell, in one 32-bit multiplication.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::uint64_t gram_row_bytes(unsigned row) const {
    return std::uint64_t{row >> row_shift} * static_cast<unsigned>(gram.row_stride * sizeof(double));
  }
  [[nodiscard]] bool wants_nodes() const { return nodes.samples.data != nullptr; }
  [[nodiscard]] bool wants_gradient() const { return gradient.entries.data != nullptr; }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int gram_rows() const { return groups_covering(rows, row_shift); }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int gram_columns() const {
    return groups_covering(columns, column_shift);
  }
};

/// The size of a cell's edge states, whichever is larger of forward and adjoint.
struct EdgeSizes {
  std::size_t top_bytes = 0;
  std::size_t side_bytes = 0;
};

template <class Cell>
constexpr EdgeSizes edge_sizes_of(std::size_t lanes = 1) {
  const auto larger = [lanes](std::size_t first, std::size_t second) {
    return (first > second ? first : second) / lanes;
  };
  return {larger(sizeof(typename Cell::Forward::Top), sizeof(typename Cell::Adjoint::Top)),
          larger(sizeof(typename Cell::Forward::Side), sizeof(typename Cell::Adjoint::Side))};
}

}  // namespace sigscope::detail
