// What a sweep does with each cell besides stepping it.
//
// A series cell's row is no scalar recurrence, so it cannot be replayed by a scan. But its step is long
// enough to hide scattered stores, and so its replay is the sweep itself with one of these visitors.
#pragma once

#include "cuda/saved_edges.cuh"
#include "device/partial_sums.hpp"

namespace sigscope::detail::cuda {

struct CellPlace {
  int pair;
  int row;  ///< May be outside the block, like the column.
  int column;

  [[nodiscard]] __device__ bool is_in(const Block& block) const {
    return static_cast<unsigned>(row) < static_cast<unsigned>(block.rows) && column < block.columns;
  }
};

template <class Cell, class Direction, bool kSaves = false>
struct JustStep {
  static constexpr bool kSavesEdges = kSaves;
  __device__ __forceinline__ void operator()(const Block& /*block*/, const CellPlace& /*place*/,
                                             typename Cell::Real z, typename Direction::Top& top,
                                             typename Direction::Side& side) const {
    Direction::step(Cell::coefficients(z), top, side);
  }
};

/// A memo for each cell of a block, laid out so that the lanes of a step, a column apart and a row behind
/// each other, touch neighbouring words.
template <class Cell, int kTileColumns>
struct MemoStore {
  using Real = typename Cell::Real;
  using Memo = typename Cell::Memo;
  static constexpr int kWords = sizeof(Memo) / sizeof(Real);

  Real* words;
  Strips strips;

  [[nodiscard]] std::int64_t words_per_pair() const {
    return std::int64_t{strips.padded_rows + kWarpLanes} * strips.padded_columns * kWords;
  }

  [[nodiscard]] __device__ Real* first_word(const CellPlace& place) const {
    const int lane = place.column / kTileColumns % kWarpLanes;
    const std::int64_t strip =
        std::int64_t{place.pair} * strips.count + place.column / (kTileColumns * kWarpLanes);
    const std::int64_t step = strip * (strips.padded_rows + kWarpLanes) + place.row + lane;
    return words + (step * kTileColumns + place.column % kTileColumns) * kWords * kWarpLanes + lane;
  }

  __device__ __forceinline__ void store(const CellPlace& place, const Memo& memo) const {
    Real* target = first_word(place);
#pragma unroll
    for (int word = 0; word < kWords; ++word) {
      target[word * kWarpLanes] = reinterpret_cast<const Real*>(&memo)[word];
    }
  }

  [[nodiscard]] __device__ __forceinline__ Memo load(const CellPlace& place) const {
    const Real* source = first_word(place);
    Memo memo;
#pragma unroll
    for (int word = 0; word < kWords; ++word) {
      reinterpret_cast<Real*>(&memo)[word] = source[word * kWarpLanes];
    }
    return memo;
  }
};

static __device__ __noinline__ void record_node(const Block& block, const CellPlace place, double value) {
  const NodeTarget& target = block.nodes;
  const auto record = [&](std::int64_t fine_row, std::int64_t fine_column, double node) {
    const std::int64_t row = fine_row >> block.split;
    const std::int64_t column = fine_column >> block.split;
    if (row << block.split != fine_row || column << block.split != fine_column ||
        !target.rows.contains(row) || !target.columns.contains(column)) {
      return;
    }
    if (!target.is_pooled()) {
      target.samples.row(place.pair, row - target.rows.begin)[column - target.columns.begin] = node;
      return;
    }
    const std::int64_t row_bin = target.rows.bin_of(row);
    const std::int64_t column_bin = target.columns.bin_of(column);
    const std::int64_t bin = row_bin * target.samples.row_stride + column_bin;
    const long long key = ordered_key(__double_as_longlong(node));
    atomicMin(reinterpret_cast<long long*>(target.lowest + bin), key);
    atomicMax(reinterpret_cast<long long*>(target.highest + bin), key);
    if (row == target.rows.last_node_of(row_bin) && column == target.columns.last_node_of(column_bin)) {
      target.samples.data[bin] = node;
    }
  };
  const std::int64_t top = block.first_row + place.row;
  const std::int64_t left = block.first_column + place.column;
  // The cell's last node, and those of its others that lie on the grid's border.
  for (int down = top == 0 ? 0 : 1; down < 2; ++down) {
    for (int across = left == 0 ? 0 : 1; across < 2; ++across) {
      record(top + down, left + across, down + across == 2 ? value : 1);
    }
  }
}

template <class Cell, int kTileColumns>
struct RecordForward {
  static constexpr bool kSavesEdges = false;
  MemoStore<Cell, kTileColumns> memos;  ///< With null words if no gradient is wanted.

  __device__ __forceinline__ void operator()(const Block& block, const CellPlace& place,
                                             typename Cell::Real z, typename Cell::Forward::Top& top,
                                             typename Cell::Forward::Side& side) const {
    if (memos.words != nullptr && place.is_in(block)) {
      memos.store(place, Cell::memo(z, top, side));
    }
    Cell::Forward::step(Cell::coefficients(z), top, side);
    if (block.nodes.samples.data != nullptr && place.is_in(block)) {
      record_node(block, place, top.node.value);
    }
  }
};

template <class Cell, int kTileColumns>
struct RecordSensitivity {
  static constexpr bool kSavesEdges = false;
  MemoStore<Cell, kTileColumns> memos;
  BatchView<double> parts;  ///< One per cell.

  __device__ __forceinline__ void operator()(const Block& block, const CellPlace& place,
                                             typename Cell::Real z, typename Cell::Adjoint::Top& top,
                                             typename Cell::Adjoint::Side& side) const {
    if (place.is_in(block)) {
      if (block.scheme.is_seeded) {
        top.node += static_cast<typename Cell::Real>(block.seed_after(place.pair, place.row, place.column));
      }
      parts.row(place.pair, place.row)[place.column] =
          gradient_factor(block, place.pair) *
          Cell::sensitivity(Cell::coefficients(z), memos.load(place), top, side);
    }
    Cell::Adjoint::step(Cell::coefficients(z), top, side);
  }
};

}  // namespace sigscope::detail::cuda
