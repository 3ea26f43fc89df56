// The replay: a warp rebuilds one tile from its saved edges, a whole row at a time, so that its loads and
// stores are coalesced. With `kUniform` each 4 x 4 cells lie within one gram entry.
#pragma once

#include "pde/cuda/row_writers.cuh"
#include "pde/cuda/saved_edges.cuh"
#include "pde/node_tiles.hpp"

namespace sigscope::detail::cuda {

inline constexpr int kGroupRows = 4;

/// The tiles of a launch: a block of one warp for each, in each pair.
struct TileRectangle {
  TileSpan down;
  TileSpan across;

  [[nodiscard]] unsigned blocks(int pairs) const {
    return static_cast<unsigned>(pairs) * down.count * across.count;
  }

  template <class Direction>
  [[nodiscard]] __device__ TilePlace own(const SavedEdges<Direction>& edges) const {
    const int tile = down.first + blockIdx.x / across.count % down.count;
    return {static_cast<int>(blockIdx.x / across.count / down.count),
            static_cast<int>(across.first + blockIdx.x % across.count), tile, tile << edges.tile_shift,
            min((tile + 1) << edges.tile_shift, edges.strips.padded_rows)};
  }
};

/// Reads the gram under a lane's columns a group of rows ahead of its use.
template <class Real, bool kUniform>
class GroupReader {
  static constexpr int kRows = kUniform ? 1 : kGroupRows;
  static constexpr int kColumns = kUniform ? 1 : kLaneColumns;

 public:
  __device__ GroupReader(const Block& block, const TilePlace& place, int first_row)
      : block_(block), gram_(block.gram.row(place.pair, 0)), first_column_(place.lane_column()) {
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
      for (int repeat = 0; repeat < kGroupRows / kRows; ++repeat) {
        visit(first_row + in_order<kReversed>(index + repeat, kGroupRows), scan);
      }
    }
  }

 private:
  __device__ __forceinline__ void prefetch(int first_row) {
#pragma unroll
    for (int offset = 0; offset < kRows; ++offset) {
      const int row = first_row + offset;
      const double* entries = gram_ + (row >> block_.row_shift) * block_.gram.row_stride;
#pragma unroll
      for (int index = 0; index < kColumns; ++index) {
        const int column = first_column_ + index;
        const bool inside =
            static_cast<unsigned>(row) < static_cast<unsigned>(block_.rows) && column < block_.columns;
        fetched_[offset][index] = inside ? __ldg(entries + (column >> block_.column_shift)) : 0;
      }
    }
  }

  const Block& block_;
  const double* gram_;
  int first_column_;
  double fetched_[kRows][kColumns];
};

/// A row before the first, which the reader does not fetch.
inline constexpr int kNoRow = -kGroupRows;

template <class Direction>
__device__ __forceinline__ void load_tops(const Block& block, const SavedEdges<Direction>& edges,
                                          const TilePlace& place, int row,
                                          typename Direction::Top (&tops)[kLaneColumns]) {
#pragma unroll
  for (int offset = 0; offset < kLaneColumns; ++offset) {
    tops[offset] =
        edges.top_entering(block, place.pair, row >> edges.tile_shift, place.lane_column() + offset);
  }
}

template <class Direction>
__device__ __forceinline__ void load_sides(const Block& block, const SavedEdges<Direction>& edges,
                                           const TilePlace& place, int first_row,
                                           typename Direction::Side (&sides)[kBandRows]) {
  __syncwarp();
  if (threadIdx.x < kBandRows) {
    sides[threadIdx.x] = edges.side_entering(block, place.pair, place.strip, first_row + threadIdx.x);
  }
  __syncwarp();
}

template <class Real, bool kUniform, class Writer>
__global__ void __launch_bounds__(kWarpLanes)
    replay_nodes(const __grid_constant__ Block block,
                 const __grid_constant__ SavedEdges<typename FiniteDifference<Real>::Forward> edges,
                 const TileRectangle tiles) {
  using Forward = typename FiniteDifference<Real>::Forward;
  __shared__ RowStage stage;
  __shared__ typename Forward::Side sides[kBandRows];
  const TilePlace place = tiles.own(edges);
  GroupReader<Real, kUniform> reader(block, place, place.first_row);
  Writer writer(block, place, stage);
  typename Forward::Top tops[kLaneColumns];
  load_tops(block, edges, place, place.first_row, tops);

  for (int first = place.first_row; first < min(place.end_row, block.rows); first += kGroupRows) {
    if (first % kBandRows == 0) {
      load_sides(block, edges, place, first, sides);
    }
    const int next = first + kGroupRows < place.end_row ? first + kGroupRows : kNoRow;
    reader.template for_each_row<false>(first, next, [&](int row, const auto& scan) {
      Real values[kLaneColumns];
      scan.forward(tops, sides[row % kBandRows], values);
#pragma unroll
      for (int offset = 0; offset < kLaneColumns; ++offset) {
        values[offset] = tops[offset].node.value;
      }
      writer.write(row, values);
    });
  }
  writer.finish();
}

/// Takes a tile of the adjoint's edges band by band from the bottom: down each band from the forward edges,
/// which are saved for every band, and back up it.
template <class Real, bool kUniform>
__global__ void __launch_bounds__(kWarpLanes)
    replay_gradient(const __grid_constant__ Block block,
                    const __grid_constant__ SavedEdges<typename FiniteDifference<Real>::Forward> forward,
                    const __grid_constant__ SavedEdges<typename FiniteDifference<Real>::Adjoint> adjoint,
                    const __grid_constant__ PartialSums sums, const TileRectangle tiles) {
  using Cell = FiniteDifference<Real>;
  __shared__ RowStage stage;
  __shared__ typename Cell::Forward::Side forward_sides[kBandRows];
  __shared__ typename Cell::Adjoint::Side adjoint_sides[kBandRows];
  __shared__ Real memos[kBandRows][kLaneColumns][kWarpLanes];
  const TilePlace place = tiles.own(adjoint);
  GroupReader<Real, kUniform> reader(block, place, place.end_row - kBandRows);
  GradientWriter writer(block, sums, place, stage);
  typename Cell::Adjoint::Top adjoint_tops[kLaneColumns];
  load_tops(block, adjoint, place, place.first_row, adjoint_tops);

  for (int band = place.end_row - kBandRows; band >= place.first_row; band -= kBandRows) {
    typename Cell::Forward::Top tops[kLaneColumns];
    load_tops(block, forward, place, band, tops);
    load_sides(block, forward, place, band, forward_sides);
    load_sides(block, adjoint, place, band, adjoint_sides);
    const int last = band + kBandRows - kGroupRows;
#pragma unroll 1
    for (int first = band; first <= last; first += kGroupRows) {
      reader.template for_each_row<false>(first, min(first + kGroupRows, last),
                                          [&](int row, const auto& scan) {
                                            Real values[kLaneColumns];
                                            scan.forward(tops, forward_sides[row - band], values);
#pragma unroll
                                            for (int offset = 0; offset < kLaneColumns; ++offset) {
                                              memos[row - band][offset][threadIdx.x] = values[offset];
                                            }
                                          });
    }
    const int next_band = band > place.first_row ? band - kBandRows : kNoRow;
#pragma unroll 1
    for (int first = last; first >= band; first -= kGroupRows) {
      const int next = first > band ? first - kGroupRows : next_band;
      reader.template for_each_row<true>(first, next, [&](int row, const auto& scan) {
        Real values[kLaneColumns];
#pragma unroll
        for (int offset = 0; offset < kLaneColumns; ++offset) {
          values[offset] = memos[row - band][offset][threadIdx.x];
        }
        scan.adjoint(adjoint_tops, adjoint_sides[row - band], values);
        writer.add(values);
        writer.finish_row(row);
      });
    }
  }
}

inline constexpr int kFoldThreads = 128;

/// Adds up the parts of each gram entry, with `lanes` neighbouring threads (a power of two up to a warp) for
/// each.
static __global__ void fold_gradient(const __grid_constant__ Block block,
                                     const __grid_constant__ PartialSums sums, int lanes) {
  const std::int64_t entry = (std::int64_t{blockIdx.x} * kFoldThreads + threadIdx.x) / lanes;
  const int column = static_cast<int>(entry % block.gram_columns());
  const int row = static_cast<int>(entry / block.gram_columns() % block.gram_rows());
  const std::int64_t pair = entry / block.gram_columns() / block.gram_rows();
  const int lane = threadIdx.x % lanes;
  double sum = pair < block.pairs ? sums.fold(block, static_cast<int>(pair), row, column, lane, lanes) : 0;
  for (int distance = lanes / 2; distance > 0; distance /= 2) {
    sum += __shfl_down_sync(kAllLanes, sum, distance);
  }
  if (pair < block.pairs && lane == 0) {
    store_folded(block, static_cast<int>(pair), row, column, sum);
  }
}

}  // namespace sigscope::detail::cuda
