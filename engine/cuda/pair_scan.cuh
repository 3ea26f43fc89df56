// The scan of a whole pair by one thread block, with a warp per strip, each a few rows behind the one before
// it.
//
// It does more arithmetic than the sweep, but reads the gram and writes the grid in whole rows, and needs no
// replay for the grid. That is quicker for batches that are bound by memory. Pairs in a batch are never cut,
// so no edges enter or leave the block.
#pragma once

#include "cuda/group_reader.cuh"
#include "cuda/row_writers.cuh"
#include "cuda/saved_edges.cuh"

namespace sigscope::detail::cuda {

/// More warps in a block would leave each too few registers.
inline constexpr int kMostScannedStrips = 16;

template <class Real, bool kUniform, class Direction, class Writer>
class PairScan {
  static constexpr bool kReversed = Direction::kReversed;
  /// Rows between two meetings of the warps. Memory takes the grid faster from warps that stay level.
  static constexpr int kLag = std::is_same_v<Writer, NoWriter> ? kGroupRows : 1;
  using Top = typename Direction::Top;
  using Side = typename Direction::Side;

 public:
  /// One per warp, in the order of the scan.
  struct alignas(16) Shared {
    Side leaving[2 * kLag];  ///< The next warp reads one half while this one writes the other.
    typename Writer::Stage stage;
  };

  __device__ PairScan(const Block& block, const SavedEdges<Direction>& edges, Shared* shared)
      : block_(block),
        edges_(edges),
        order_(__shfl_sync(kAllLanes, threadIdx.y, 0)),
        shared_(&held_in_register(shared[order_])),
        place_{static_cast<int>(blockIdx.x), in_order<kReversed>(order_, edges.strips.count), 0,
               edges.strips.padded_rows},
        reader_(block, place_, first_row_of(0)),
        writer_(block, place_, shared_->stage) {}

  __device__ __forceinline__ void run() {
#pragma unroll
    for (Top& top : tops_) {
      top = Direction::border_top();
    }
    idle(order_);
    for (int done = 0; done < place_.end_row; done += kGroupRows) {
      const int first = first_row_of(done);
      if (done > 0) {
        save_tops(kReversed ? first + kGroupRows : first);
      }
      reader_.template for_each_row<kReversed>(
          0, first_row_of(done + kGroupRows), [&](int offset, const auto& scan) {
            advance(scan, first + offset);
            if ((in_order<kReversed>(offset, kGroupRows) + 1) % kLag == 0) {
              meet();
            }
          });
    }
    idle(edges_.strips.count - 1 - order_);
    writer_.finish();
    store_value();
  }

 private:
  /// Of the group that follows `done` rows. The reader does not fetch one that is outside the block.
  __device__ int first_row_of(int done) const {
    return kReversed ? place_.end_row - kGroupRows - done : done;
  }

  /// Unlike __syncthreads, it lets the warps meet from different places in the code.
  __device__ __forceinline__ void meet() const {
    if (edges_.strips.count > 1) {
      asm volatile("barrier.sync 0;" ::: "memory");
    }
  }

  __device__ void idle(int meetings) const {
#pragma unroll 1
    for (int meeting = 0; meeting < meetings; ++meeting) {
      meet();
    }
  }

  __device__ __forceinline__ void advance(const RowScan<Real, kReversed>& scan, int row) {
    const int slot = row & (2 * kLag - 1);
    const Side leaving =
        scan.advance(tops_, order_ == 0 ? Direction::border_side() : shared_[-1].leaving[slot]);
    if (order_ + 1 < edges_.strips.count && in_order<kReversed>(threadIdx.x, kWarpLanes) == kWarpLanes - 1) {
      shared_->leaving[slot] = leaving;
      if (edges_.sides != nullptr) {
        edges_.side_line(place_.pair, kReversed ? place_.strip - 1 : place_.strip)[row] = leaving;
      }
    }
    writer_.write(row, tops_);
  }

  /// The tops are those above `row`.
  __device__ __forceinline__ void save_tops(int row) const {
    const int tile = row >> edges_.tile_shift;
    if (edges_.tops != nullptr && tile << edges_.tile_shift == row) {
      store_tops(tops_, edges_.top_line(place_.pair, tile - 1) + place_.lane_column());
    }
  }

  __device__ __forceinline__ void store_value() const {
    if constexpr (!kReversed) {
      // A sum, because the compiler turns any choice among the tops into an array in memory.
      const int last = block_.columns - 1 - place_.lane_column();
      long long bits = 0;
#pragma unroll
      for (int offset = 0; offset < kLaneColumns; ++offset) {
        bits += __double_as_longlong(tops_[offset].node.value) * (offset == last);
      }
      if (block_.values != nullptr && static_cast<unsigned>(last) < kLaneColumns) {
        block_.values[place_.pair] = __longlong_as_double(bits);
      }
    }
  }

  const Block& block_;
  const SavedEdges<Direction>& edges_;
  const int order_;  ///< Of the strip, in the direction of the scan.
  Shared* const shared_;
  const TilePlace place_;
  GroupReader<Real, kUniform> reader_;
  Writer writer_;
  Top tops_[kLaneColumns];
};

template <class Scan, class Direction>
__global__ void __launch_bounds__(kWarpLanes* kMostScannedStrips)
    scan_pairs(const __grid_constant__ Block block, const __grid_constant__ SavedEdges<Direction> edges) {
  extern __shared__ double2 storage[];
  Scan(block, edges, reinterpret_cast<typename Scan::Shared*>(storage)).run();
}

}  // namespace sigscope::detail::cuda
