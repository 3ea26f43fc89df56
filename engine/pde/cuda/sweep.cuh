// The sweep. A lane owns a few columns and advances a small register tile a step, one step behind the lane
// before it. A warp owns a strip, and follows the strip before it through their mailbox. Warps take their
// strips by ticket, so the strip that one waits for has always started.
#pragma once

#include "backend/cuda_queue.hpp"
#include "pde/cuda/mailbox.cuh"
#include "pde/cuda/matrix_reader.cuh"
#include "pde/cuda/saved_edges.cuh"

namespace sigscope::detail::cuda {

/// Steps between two hand-overs.
inline constexpr int kParcelSteps = 4;

template <class Cell, class Direction, class Source>
class StripSweep {
  static constexpr bool kReversed = Direction::kReversed;
  static constexpr int kRows = Source::kRows;
  static constexpr int kColumns = Source::kColumns;
  static constexpr int kParcelRows = kParcelSteps * kRows;
  static_assert(kBandRows % kParcelRows == 0);
  using Top = typename Direction::Top;
  using Side = typename Direction::Side;
  using Post = Mailbox<Side, kParcelRows>;

 public:
  struct Shared {
    typename Source::Shared source;
    typename Post::Parcel inbox;  ///< Sides are in the order of the sweep.
    typename Post::Parcel outbox;
  };

  __device__ StripSweep(const Block& block, const SavedEdges<Direction>& edges, const Mailboxes& mailboxes,
                        unsigned ticket, Shared& shared)
      : block_(block),
        edges_(edges),
        shared_(shared),
        pair_(static_cast<int>(ticket % block.pairs)),
        order_(static_cast<int>(ticket / block.pairs)),
        strip_(in_order<kReversed>(order_, edges.strips.count)),
        first_column_((strip_ * kWarpLanes + in_order<kReversed>(lane(), kWarpLanes)) * kColumns),
        steps_down_(edges.strips.padded_rows / kRows),
        mailbox_(mailboxes.words + std::int64_t{pair_} * edges.strips.padded_rows * kWordsIn<Side>,
                 mailboxes.first_tag + order_),
        source_(block, {pair_, strip_ * kWarpLanes * kColumns, steps_down_}, shared.source) {}

  __device__ void run() {
#pragma unroll
    for (int column = 0; column < kColumns; ++column) {
      tops_[column] = edges_.top_entering_block(block_, first_column_ + column);
    }
    if (order_ > 0) {
      mailbox_.prefetch(0);
    }
    for (int first = 0; first < steps_down_ + kWarpLanes - 1; first += kParcelSteps) {
      if (first < steps_down_) {
        receive(first / kParcelSteps);
      }
#pragma unroll
      for (int offset = 0; offset < kParcelSteps; ++offset) {
        advance(first + offset, offset);
        // The last lane runs 31 steps late.
        const int finished = first + offset + 1 - (kWarpLanes - 1);
        if ((offset + 2) % kParcelSteps == 0 && finished > 0) {
          send(finished / kParcelSteps - 1);
        }
      }
    }
    store_bottom();
  }

 private:
  static __device__ int lane() { return threadIdx.x; }
  __device__ bool is_last_strip() const { return order_ == edges_.strips.count - 1; }
  __device__ int row_in_parcel(int parcel) const {
    return in_order<kReversed>(parcel * kParcelRows + lane(), edges_.strips.padded_rows);
  }

  __device__ void receive(int parcel) {
    __syncwarp();
    if (order_ > 0) {
      mailbox_.receive(parcel, shared_.inbox);
      if ((parcel + 1) * kParcelSteps < steps_down_) {
        mailbox_.prefetch(parcel + 1);
      }
    } else if (lane() < kParcelRows && (parcel == 0 || edges_.block_edges.side_in != nullptr)) {
      shared_.inbox.sides[lane()] = edges_.side_entering_block(block_, row_in_parcel(parcel));
    }
    __syncwarp();
  }

  __device__ void send(int parcel) {
    __syncwarp();
    const int row = row_in_parcel(parcel);
    if (!is_last_strip()) {
      mailbox_.send(parcel, shared_.outbox);
      if (edges_.sides != nullptr && lane() < kParcelRows) {
        edges_.side_line(pair_, kReversed ? strip_ - 1 : strip_)[row] = shared_.outbox.sides[lane()];
      }
    } else if (edges_.block_edges.side_out != nullptr && lane() < kParcelRows && row < block_.rows) {
      static_cast<Side*>(edges_.block_edges.side_out)[row] = shared_.outbox.sides[lane()];
    }
    __syncwarp();
  }

  __device__ __forceinline__ void advance(int step, int offset) {
    typename Cell::Real z[Source::kGramRows][Source::kGramColumns];
    source_.read(step, z);
#pragma unroll
    for (int row = 0; row < kRows; ++row) {
      sides_[row] = from_previous_lane(sides_[row]);
    }
    if (lane() == 0) {
#pragma unroll
      for (int row = 0; row < kRows; ++row) {
        sides_[row] = shared_.inbox.sides[offset * kRows + row];
      }
    }
    const int tile = step - lane();
    if (static_cast<unsigned>(tile) < static_cast<unsigned>(steps_down_)) {
      save_tops(tile);
      solve_tile(z);
    }
    if (lane() == kWarpLanes - 1) {
#pragma unroll
      for (int row = 0; row < kRows; ++row) {
        shared_.outbox.sides[(offset + 1) % kParcelSteps * kRows + row] = sides_[row];
      }
    }
  }

  __device__ __forceinline__ void solve_tile(
      const typename Cell::Real (&z)[Source::kGramRows][Source::kGramColumns]) {
#pragma unroll
    for (int down = 0; down < kRows; ++down) {
#pragma unroll
      for (int across = 0; across < kColumns; ++across) {
        const int row = in_order<kReversed>(down, kRows);
        const int column = in_order<kReversed>(across, kColumns);
        // Cells that share a z share the coefficients too, as common subexpressions.
        Direction::step(
            Cell::coefficients(z[row * Source::kGramRows / kRows][column * Source::kGramColumns / kColumns]),
            tops_[column], sides_[down]);
      }
    }
  }

  __device__ __forceinline__ void save_tops(int tile) {
    const int row = (kReversed ? steps_down_ - tile : tile) * kRows;
    if (edges_.tops != nullptr && tile > 0 && (row & ((1 << edges_.tile_shift) - 1)) == 0) {
      struct alignas(16) Run {
        Top tops[kColumns];
      } run;
#pragma unroll
      for (int column = 0; column < kColumns; ++column) {
        run.tops[column] = tops_[column];
      }
      *reinterpret_cast<Run*>(edges_.top_line(pair_, (row >> edges_.tile_shift) - 1) + first_column_) = run;
    }
  }

  __device__ void store_bottom() const {
#pragma unroll
    for (int offset = 0; offset < kColumns; ++offset) {
      const int column = first_column_ + offset;
      if (edges_.block_edges.top_out != nullptr && column < block_.columns) {
        static_cast<Top*>(edges_.block_edges.top_out)[column] = tops_[offset];
      }
      if constexpr (!kReversed) {
        if (block_.values != nullptr && column == block_.columns - 1) {
          block_.values[pair_] = tops_[offset].node.value;
        }
      }
    }
  }

  const Block& block_;
  const SavedEdges<Direction>& edges_;
  Shared& shared_;
  int pair_;
  int order_;  ///< Of the strip, in the direction of the sweep.
  int strip_;
  int first_column_;
  int steps_down_;
  Post mailbox_;
  Source source_;
  Top tops_[kColumns];
  Side sides_[kRows] = {};
};

/// One warp per block, and a block per strip of each pair.
template <class Cell, class Direction, class Source>
__global__ void __launch_bounds__(kWarpLanes)
    sweep(const __grid_constant__ Block block, const __grid_constant__ SavedEdges<Direction> edges,
          const Mailboxes mailboxes) {
  using Sweep = StripSweep<Cell, Direction, Source>;
  __shared__ typename Sweep::Shared shared;
  unsigned ticket = blockIdx.x;
  if (edges.strips.count > 1) {
    // The counter wraps to 0 with the last ticket, ready for the next launch.
    ticket = __shfl_sync(kAllLanes, threadIdx.x == 0 ? atomicInc(mailboxes.ticket, gridDim.x - 1) : 0, 0);
  }
  Sweep(block, edges, mailboxes, ticket, shared).run();
}

}  // namespace sigscope::detail::cuda
