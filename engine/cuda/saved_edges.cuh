#pragma once

#include "cuda/warp.cuh"

namespace sigscope::detail::cuda {

/// Rows are padded to a multiple of this, and a replay for the gradient holds this many at a time.
inline constexpr int kBandShift = 4;
inline constexpr int kBandRows = 1 << kBandShift;

/// A block cut into strips, one per warp.
struct Strips {
  int count = 0;
  int padded_rows = 0;
  int padded_columns = 0;

  Strips(const Block& block, int strip_columns)
      : count(divide_up(block.columns, strip_columns)),
        padded_rows(round_up(block.rows, kBandRows)),
        padded_columns(count * strip_columns) {}
};

/// Stores a lane's tops in as few instructions as can be.
template <class Top, int kColumns>
__device__ __forceinline__ void store_tops(const Top (&tops)[kColumns], Top* target) {
  struct alignas(16) Run {
    Top tops[kColumns];
  } run;
#pragma unroll
  for (int column = 0; column < kColumns; ++column) {
    run.tops[column] = tops[column];
  }
  *reinterpret_cast<Run*>(target) = run;
}

/// The states that enter each tile, a tile being 2^tile_shift rows of a strip. Those that enter the block are
/// not saved again, so a block of a single tile can be replayed without a sweep.
template <class Direction>
struct SavedEdges {
  using Top = typename Direction::Top;
  using Side = typename Direction::Side;

  Strips strips;
  BlockEdges block_edges;
  int tile_shift = 0;
  int tiles_down = 0;
  Top* tops = nullptr;  ///< Null where nothing is to be saved.
  Side* sides = nullptr;

  SavedEdges(const Block& block, const Strips& layout, int shift)
      : strips(layout),
        block_edges(Direction::kReversed ? block.adjoint : block.forward),
        tile_shift(shift),
        tiles_down(groups_covering(layout.padded_rows, shift)) {}

  [[nodiscard]] std::int64_t tops_per_pair() const {
    return std::int64_t{tiles_down - 1} * strips.padded_columns;
  }
  [[nodiscard]] std::int64_t sides_per_pair() const {
    return std::int64_t{strips.count - 1} * strips.padded_rows;
  }

  /// Line n lies between tiles n and n + 1.
  [[nodiscard]] __device__ Top* top_line(int pair, int line) const {
    return tops + (std::int64_t{pair} * (tiles_down - 1) + line) * strips.padded_columns;
  }
  [[nodiscard]] __device__ Side* side_line(int pair, int line) const {
    return sides + (std::int64_t{pair} * (strips.count - 1) + line) * strips.padded_rows;
  }

  [[nodiscard]] __device__ Top top_entering_block(const Block& block, int column) const {
    const auto* incoming = static_cast<const Top*>(block_edges.top_in);
    return incoming != nullptr && column < block.columns ? incoming[column] : Direction::border_top();
  }
  [[nodiscard]] __device__ Side side_entering_block(const Block& block, int row) const {
    const auto* incoming = static_cast<const Side*>(block_edges.side_in);
    return incoming != nullptr && row < block.rows ? incoming[row] : Direction::border_side();
  }

  /// A sweep may stop before its lanes in the padding have saved theirs.
  [[nodiscard]] __device__ Top top_entering(const Block& block, int pair, int tile, int column) const {
    return in_order<Direction::kReversed>(tile, tiles_down) == 0 || column >= block.columns
               ? top_entering_block(block, column)
               : top_line(pair, Direction::kReversed ? tile : tile - 1)[column];
  }
  [[nodiscard]] __device__ Side side_entering(const Block& block, int pair, int strip, int row) const {
    return in_order<Direction::kReversed>(strip, strips.count) == 0
               ? side_entering_block(block, row)
               : side_line(pair, Direction::kReversed ? strip : strip - 1)[row];
  }
};

}  // namespace sigscope::detail::cuda
