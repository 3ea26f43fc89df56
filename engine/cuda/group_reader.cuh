// How a warp that solves a whole row at a time gets its cells. With `kUniform` each 4 x 4 cells lie within
// one gram entry.
#pragma once

#include "cuda/row_scan.cuh"

namespace sigscope::detail::cuda {

inline constexpr int kGroupRows = 4;

/// Reads the gram under a lane's columns a group of rows ahead of its use.
template <class Real, bool kUniform, int kRowsAtOnce = kGroupRows>
class GroupReader {
  static constexpr int kRows = kUniform ? 1 : kRowsAtOnce;
  static constexpr int kColumns = kUniform ? 1 : kLaneColumns;

 public:
  __device__ GroupReader(const Block& block, const TilePlace& place, int first_row) : block_(block) {
#pragma unroll
    for (int index = 0; index < kColumns; ++index) {
      const int column = place.lane_column() + index;
      columns_[index] =
          reinterpret_cast<const char*>(block.gram.row(place.pair, 0) + (column >> block.column_shift));
      row_limits_[index] = column < block.columns ? block.rows : 0;
    }
    prefetch(first_row);
  }

  /// Calls `visit(row, scan)` on each row of the group fetched last, while fetching the one at `next_row`.
  template <bool kReversed, class Visitor>
  __device__ __forceinline__ void for_each_row(int first_row, int next_row, Visitor visit) {
    Real z[kRows][kLaneColumns];
#pragma unroll
    for (int row = 0; row < kRows; ++row) {
#pragma unroll
      for (int column = 0; column < kLaneColumns; ++column) {
        z[row][column] = static_cast<Real>(fetched_[row][column % kColumns] * block_.gram_scale);
      }
    }
    prefetch(next_row);
#pragma unroll
    for (int index = 0; index < kRows; ++index) {
      const RowScan<Real, kReversed> scan(z[in_order<kReversed>(index, kRows)]);
#pragma unroll
      for (int repeat = 0; repeat < kRowsAtOnce / kRows; ++repeat) {
        visit(first_row + in_order<kReversed>(index + repeat, kRowsAtOnce), scan);
      }
    }
  }

 private:
  __device__ __forceinline__ void prefetch(int first_row) {
#pragma unroll
    for (int offset = 0; offset < kRows; ++offset) {
      const unsigned row = first_row + offset;
#pragma unroll
      for (int index = 0; index < kColumns; ++index) {
        const auto* entry = reinterpret_cast<const double*>(columns_[index] + block_.gram_row_bytes(row));
        fetched_[offset][index] = row < row_limits_[index] ? __ldg(entry) : 0;
      }
    }
  }

  const Block& block_;
  const char* columns_[kColumns];
  unsigned row_limits_[kColumns];
  double fetched_[kRows][kColumns];
};

/// A row before the first, which the reader does not fetch.
inline constexpr int kNoRow = -kBandRows;

}  // namespace sigscope::detail::cuda
