// The replay: a warp rebuilds one tile from its saved edges, a whole row at a time, so that its loads and
// stores are coalesced. With `kUniform` each 4 x 4 cells lie within one gram entry.
#pragma once

#include "pde/cuda/row_writers.cuh"
#include "pde/cuda/saved_edges.cuh"
#include "pde/node_tiles.hpp"

namespace sigscope::detail::cuda {

/// Rows fetched at a time: fewer where each has entries of its own and registers are short.
template <bool kUniform, bool kForGradient>
inline constexpr int kRowsPerGroup = kForGradient && !kUniform ? 2 : 4;

/// Neighbouring tiles share a block, so that they start together and store to the same stretch of memory.
inline constexpr int kNodeWarps = 4;

/// The tiles of a launch: a warp for each, in each pair.
struct TileRectangle {
  TileSpan down;
  TileSpan across;

  [[nodiscard]] unsigned count(int pairs) const {
    return static_cast<unsigned>(pairs) * down.count * across.count;
  }

  /// The pair is past the last for the spare warps of the last block.
  template <class Direction>
  [[nodiscard]] __device__ TilePlace own(const SavedEdges<Direction>& edges) const {
    const unsigned index = __shfl_sync(kAllLanes, blockIdx.x * blockDim.y + threadIdx.y, 0);
    const int tile = down.first + index / across.count % down.count;
    return {static_cast<int>(index / across.count / down.count),
            static_cast<int>(across.first + index % across.count), tile, tile << edges.tile_shift,
            min((tile + 1) << edges.tile_shift, edges.strips.padded_rows)};
  }
};

/// Reads the gram under a lane's columns a group of rows ahead of its use.
template <class Real, bool kUniform, int kGroupRows>
class GroupReader {
  static constexpr int kRows = kUniform ? 1 : kGroupRows;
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
      for (int repeat = 0; repeat < kGroupRows / kRows; ++repeat) {
        visit(first_row + in_order<kReversed>(index + repeat, kGroupRows), scan);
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
__global__ void __launch_bounds__(kWarpLanes* kNodeWarps)
    replay_nodes(const __grid_constant__ Block block,
                 const __grid_constant__ SavedEdges<typename FiniteDifference<Real>::Forward> edges,
                 const TileRectangle tiles) {
  using Forward = typename FiniteDifference<Real>::Forward;
  struct Shared {
    RowStage stage;
    typename Forward::Side sides[kBandRows];
  };
  __shared__ Shared storage[kNodeWarps];
  Shared& shared = held_in_register(storage[threadIdx.y]);
  RowStage& stage = shared.stage;
  auto& sides = shared.sides;
  const TilePlace place = tiles.own(edges);
  if (place.pair >= block.pairs) {
    return;
  }
  constexpr int kGroupRows = kRowsPerGroup<kUniform, false>;
  GroupReader<Real, kUniform, kGroupRows> reader(block, place, place.first_row);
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
__global__ void __launch_bounds__(kWarpLanes, 12)
    replay_gradient(const __grid_constant__ Block block,
                    const __grid_constant__ SavedEdges<typename FiniteDifference<Real>::Forward> forward,
                    const __grid_constant__ SavedEdges<typename FiniteDifference<Real>::Adjoint> adjoint,
                    const __grid_constant__ PartialSums sums, const TileRectangle tiles) {
  using Cell = FiniteDifference<Real>;
  struct Shared {
    RowStage stage;
    typename Cell::Forward::Side forward_sides[kBandRows];
    typename Cell::Adjoint::Side adjoint_sides[kBandRows];
    Real memos[kBandRows][kLaneColumns][kWarpLanes];
  };
  __shared__ Shared storage;
  Shared& shared = held_in_register(storage);
  const TilePlace place = tiles.own(adjoint);
  constexpr int kGroupRows = kRowsPerGroup<kUniform, true>;
  GroupReader<Real, kUniform, kGroupRows> reader(block, place, place.end_row - kBandRows);
  GradientWriter<kUniform> writer(block, sums, place, shared.stage);
  typename Cell::Adjoint::Top adjoint_tops[kLaneColumns];
  load_tops(block, adjoint, place, place.first_row, adjoint_tops);

  for (int band = place.end_row - kBandRows; band >= place.first_row; band -= kBandRows) {
    typename Cell::Forward::Top tops[kLaneColumns];
    load_tops(block, forward, place, band, tops);
    load_sides(block, forward, place, band, shared.forward_sides);
    load_sides(block, adjoint, place, band, shared.adjoint_sides);
    const int last = band + kBandRows - kGroupRows;
#pragma unroll 1
    for (int first = band; first <= last; first += kGroupRows) {
      reader.template for_each_row<false>(first, min(first + kGroupRows, last),
                                          [&](int row, const auto& scan) {
                                            Real values[kLaneColumns];
                                            scan.forward(tops, shared.forward_sides[row - band], values);
#pragma unroll
                                            for (int offset = 0; offset < kLaneColumns; ++offset) {
                                              shared.memos[row - band][offset][threadIdx.x] = values[offset];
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
          values[offset] = shared.memos[row - band][offset][threadIdx.x];
        }
        scan.adjoint(adjoint_tops, shared.adjoint_sides[row - band], values);
        writer.add(values);
        if (!kUniform) {
          writer.finish_row(row);
        }
      });
      if (kUniform) {
        writer.finish_row(first);
      }
    }
  }
}

}  // namespace sigscope::detail::cuda
