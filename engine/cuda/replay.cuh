// The replay: a warp rebuilds one tile from its saved edges, a whole row at a time, so that its loads and
// stores are coalesced. With `kUniform` each 4 x 4 cells lie within one gram entry.
#pragma once

#include "cuda/group_reader.cuh"
#include "cuda/row_writers.cuh"
#include "cuda/saved_edges.cuh"
#include "device/node_tiles.hpp"

namespace sigscope::detail::cuda {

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
            static_cast<int>(across.first + index % across.count), tile << edges.tile_shift,
            min((tile + 1) << edges.tile_shift, edges.strips.padded_rows)};
  }
};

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
    typename Writer::Stage stage;
    typename Forward::Side sides[kBandRows];
  };
  __shared__ Shared storage[kNodeWarps];
  Shared& shared = held_in_register(storage[threadIdx.y]);
  const TilePlace place = tiles.own(edges);
  if (place.pair >= block.pairs) {
    return;
  }
  GroupReader<Real, kUniform> reader(block, place, place.first_row);
  Writer writer(block, place, shared.stage);
  typename Forward::Top tops[kLaneColumns];
  load_tops(block, edges, place, place.first_row, tops);

  for (int first = place.first_row; first < min(place.end_row, block.rows); first += kGroupRows) {
    if (first % kBandRows == 0) {
      load_sides(block, edges, place, first, shared.sides);
    }
    const int next = first + kGroupRows < place.end_row ? first + kGroupRows : kNoRow;
    reader.template for_each_row<false>(first, next, [&](int row, const auto& scan) {
      scan.advance(tops, shared.sides[row % kBandRows]);
      writer.write(row, tops);
    });
  }
  writer.finish();
}

/// Takes a tile of the adjoint's edges band by band from the bottom: down each band from the forward edges,
/// which are saved for every band, and back up it.
template <class Real, bool kUniform>
class GradientReplay {
  using Forward = typename FiniteDifference<Real>::Forward;
  using Adjoint = typename FiniteDifference<Real>::Adjoint;
  using Writer = GradientWriter<kUniform>;
  using Memos = Real[kLaneColumns];

  /// Fewer where each row has entries of its own and registers are short.
  static constexpr int kRowsAtOnce = kUniform ? kGroupRows : 2;
  /// Shared memory limits the warps at work, so spare registers hold the memos of a band's last rows.
  static constexpr int kHeldRows = kUniform ? kRowsAtOnce : 0;
  static constexpr int kStoredRows = kBandRows - kHeldRows;

 public:
  static constexpr int kWarpsPerMultiprocessor = kUniform ? 16 : 12;

  struct Shared {
    typename Writer::Stage stage;
    typename Forward::Side forward_sides[kBandRows];
    typename Adjoint::Side adjoint_sides[kBandRows];
    Real memos[kStoredRows][kLaneColumns][kWarpLanes];
  };

  __device__ GradientReplay(const Block& block, const SavedEdges<Forward>& forward,
                            const SavedEdges<Adjoint>& adjoint, const PartialSums& sums,
                            const TilePlace& place, Shared& shared)
      : block_(block),
        forward_(forward),
        adjoint_(adjoint),
        place_(place),
        shared_(shared),
        reader_(block, place, place.end_row - kBandRows),
        writer_(block, sums, place, shared.stage) {}

  __device__ __forceinline__ void run() {
    load_tops(block_, adjoint_, place_, place_.first_row, adjoint_tops_);
    fetch_edges(place_.end_row - kBandRows);
    for (int band = place_.end_row - kBandRows; band >= place_.first_row; band -= kBandRows) {
      const int next_band = band > place_.first_row ? band - kBandRows : kNoRow;
      share_sides();
      go_down(band);
      if constexpr (kHeldRows > 0) {
        turn(band);
      }
      // Their latency hides behind the way up.
      if (next_band != kNoRow) {
        fetch_edges(next_band);
      }
      go_up(band, next_band);
    }
  }

 private:
  __device__ __forceinline__ void fetch_edges(int band) {
    load_tops(block_, forward_, place_, band, forward_tops_);
    const int row = band + threadIdx.x % kBandRows;
    forward_side_ = forward_.side_entering(block_, place_.pair, place_.strip, row);
    adjoint_side_ = adjoint_.side_entering(block_, place_.pair, place_.strip, row);
  }

  __device__ __forceinline__ void share_sides() {
    __syncwarp();
    if (threadIdx.x < kBandRows) {
      shared_.forward_sides[threadIdx.x] = forward_side_;
      shared_.adjoint_sides[threadIdx.x] = adjoint_side_;
    }
    __syncwarp();
  }

  __device__ __forceinline__ void go_down(int band) {
#pragma unroll 1
    for (int first = 0; first < kStoredRows; first += kRowsAtOnce) {
      const int next = band + min(first + kRowsAtOnce, kBandRows - kRowsAtOnce);
      reader_.template for_each_row<false>(first, next, [&](int row, const auto& scan) {
        Memos memos;
        scan.forward(forward_tops_, shared_.forward_sides[row], memos);
#pragma unroll
        for (int offset = 0; offset < kLaneColumns; ++offset) {
          shared_.memos[row][offset][threadIdx.x] = memos[offset];
        }
      });
    }
  }

  /// Down the held rows, and back up them.
  __device__ __forceinline__ void turn(int band) {
    Memos held[kRowsAtOnce];
    reader_.template for_each_row<false>(kStoredRows, band + kStoredRows, [&](int row, const auto& scan) {
      scan.forward(forward_tops_, shared_.forward_sides[row], held[row - kStoredRows]);
    });
    reader_.template for_each_row<true>(
        kStoredRows, band + kStoredRows - kRowsAtOnce,
        [&](int row, const auto& scan) { step_up(scan, band, row, held[row - kStoredRows]); });
    writer_.finish_row(band + kStoredRows);
  }

  __device__ __forceinline__ void go_up(int band, int next_band) {
#pragma unroll 1
    for (int first = kStoredRows - kRowsAtOnce; first >= 0; first -= kRowsAtOnce) {
      const int next = first > 0 ? band + first - kRowsAtOnce : next_band;
      reader_.template for_each_row<true>(first, next, [&](int row, const auto& scan) {
        Memos memos;
#pragma unroll
        for (int offset = 0; offset < kLaneColumns; ++offset) {
          memos[offset] = shared_.memos[row][offset][threadIdx.x];
        }
        step_up(scan, band, row, memos);
      });
      if (kUniform) {
        writer_.finish_row(band + first);
      }
    }
  }

  __device__ __forceinline__ void step_up(const RowScan<Real, true>& scan, int band, int row, Memos& memos) {
    scan.adjoint(adjoint_tops_, shared_.adjoint_sides[row], memos);
    writer_.add(memos);
    if (!kUniform) {
      writer_.finish_row(band + row);
    }
  }

  const Block& block_;
  const SavedEdges<Forward>& forward_;
  const SavedEdges<Adjoint>& adjoint_;
  const TilePlace place_;
  Shared& shared_;
  GroupReader<Real, kUniform, kRowsAtOnce> reader_;
  Writer writer_;
  typename Forward::Top forward_tops_[kLaneColumns];
  typename Adjoint::Top adjoint_tops_[kLaneColumns];
  typename Forward::Side forward_side_;  ///< Of this lane's row of the band fetched last.
  typename Adjoint::Side adjoint_side_;
};

template <class Real, bool kUniform>
__global__ void __launch_bounds__(kWarpLanes, GradientReplay<Real, kUniform>::kWarpsPerMultiprocessor)
    replay_gradient(const __grid_constant__ Block block,
                    const __grid_constant__ SavedEdges<typename FiniteDifference<Real>::Forward> forward,
                    const __grid_constant__ SavedEdges<typename FiniteDifference<Real>::Adjoint> adjoint,
                    const __grid_constant__ PartialSums sums, const TileRectangle tiles) {
  using Replay = GradientReplay<Real, kUniform>;
  __shared__ typename Replay::Shared shared;
  Replay(block, forward, adjoint, sums, tiles.own(adjoint), held_in_register(shared)).run();
}

}  // namespace sigscope::detail::cuda
