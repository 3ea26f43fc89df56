// The sweep. A lane owns a few columns and advances a small register tile a step, one step behind the lane
// before it. A warp owns a strip, and follows the strip before it through their mailbox. Warps take their
// strips by ticket, so the strip that one waits for has always started.
//
// Lanes that have not begun or are done step all the same, with z = 0 and the border's sides, which changes
// nothing. That keeps branches out of the loop, so that one step's shuffles overlap the arithmetic of the one
// before.
#pragma once

#include "cuda/cell_visitors.cuh"
#include "cuda/cuda_queue.hpp"
#include "cuda/handover.cuh"
#include "cuda/mailbox.cuh"
#include "cuda/saved_edges.cuh"
#include "cuda/strip_place.cuh"
#include "device/for_each.hpp"

namespace sigscope::detail::cuda {

/// Steps between two hand-overs.
inline constexpr int kParcelSteps = 4;

template <class Cell, class Direction, class Source, class Visitor>
class StripSweep {
  static constexpr bool kReversed = Direction::kReversed;
  static constexpr int kRows = Source::kRows;
  static constexpr int kColumns = Source::kColumns;
  static constexpr int kParcelRows = kParcelSteps * kRows;
  static_assert(kBandRows % kParcelRows == 0);
  static constexpr bool kSaves = Visitor::kSavesEdges;
  using Top = typename Direction::Top;
  using Side = typename Direction::Side;
  struct Tile {
    typename Cell::Real z[Source::kGramRows][Source::kGramColumns];
  };
  using Post = Mailbox<Side, kParcelRows>;

 public:
  struct Shared {
    typename Source::Shared source;
    typename Post::Parcel inbox;  ///< Sides are in the order of the sweep.
    typename Post::Parcel outbox;
  };

  __device__ StripSweep(const Block& block, const SavedEdges<Direction>& edges, const Mailboxes& mailboxes,
                        const Visitor& visitor, unsigned ticket, Shared& shared)
      : block_(block),
        edges_(edges),
        visitor_(visitor),
        shared_(shared),
        pair_(static_cast<int>(ticket % block.pairs)),
        order_(static_cast<int>(ticket / block.pairs)),
        strip_(in_order<kReversed>(order_, edges.strips.count)),
        first_column_((strip_ * kWarpLanes + in_order<kReversed>(lane(), kWarpLanes)) * kColumns),
        steps_down_(edges.strips.padded_rows / kRows),
        mailbox_(mailboxes.words + std::int64_t{pair_} * edges.strips.padded_rows * kWordsIn<Side>,
                 mailboxes.first_tag + order_),
        source_(block, {pair_, strip_ * kWarpLanes * kColumns, steps_down_}, shared.source),
        handover_(edges.top_entering_block(block, max(first_column_ - 1, 0))) {}

  __device__ void run() {
#pragma unroll
    for (int column = 0; column < kColumns; ++column) {
      tops_[column] = edges_.top_entering_block(block_, first_column_ + column);
    }
    start_saving();
    source_.read(0, next_.z);
    if (order_ > 0) {
      mailbox_.prefetch(0);
    }
    // Only the lanes that reach the block's last column have to finish, unless the sides go on.
    const bool stops_early = !kReversed && is_last_strip() && edges_.block_edges.side_out == nullptr;
    const int lag = stops_early ? (block_.columns - 1) / kColumns % kWarpLanes : kWarpLanes - 1;
    for (int first = 0; first < steps_down_ + lag; first += kParcelSteps) {
      if (first <= steps_down_) {
        receive(first / kParcelSteps);
      }
#pragma unroll(Cell::kIsLight ? kParcelSteps : 1)
      for (int offset = 0; offset < kParcelSteps; ++offset) {
        advance(first + offset, offset);
        // The last lane runs 31 steps late.
        if (offset == kParcelSteps - 2 && first >= kWarpLanes && !stops_early) {
          send((first - kWarpLanes) / kParcelSteps);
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

  __device__ __forceinline__ void receive(int parcel) {
    const bool is_past_end = parcel * kParcelSteps == steps_down_;
    __syncwarp();
    if (order_ > 0 && !is_past_end) {
      mailbox_.receive(parcel, shared_.inbox);
      if ((parcel + 1) * kParcelSteps < steps_down_) {
        mailbox_.prefetch(parcel + 1);
      }
    } else if (lane() < kParcelRows &&
               (parcel == 0 || is_past_end || edges_.block_edges.side_in != nullptr)) {
      shared_.inbox.sides[lane()] =
          is_past_end ? Direction::border_side() : edges_.side_entering_block(block_, row_in_parcel(parcel));
    }
    __syncwarp();
    if (parcel == 0 && lane() == 0) {
      handover_.restart(shared_.inbox.sides[0]);
    }
  }

  __device__ __forceinline__ void send(int parcel) {
    __syncwarp();
    const int row = row_in_parcel(parcel);
    typename Post::Parcel& outbox = shared_.outbox;
    if (!is_last_strip()) {
      mailbox_.send(parcel, outbox);
      if (edges_.sides != nullptr && lane() < kParcelRows) {
        edges_.side_line(pair_, kReversed ? strip_ - 1 : strip_)[row] = outbox.sides[lane()];
      }
    } else if (edges_.block_edges.side_out != nullptr && lane() < kParcelRows && row < block_.rows) {
      static_cast<Side*>(edges_.block_edges.side_out)[row] = outbox.sides[lane()];
    }
    __syncwarp();
  }

  /// Loads come first and stores last: the compiler keeps their order, and any between the rows would stop it
  /// from overlapping them.
  __device__ __forceinline__ void advance(int step, int offset) {
    save_tops(step);
#pragma unroll
    for (int down = 0; down < kRows; ++down) {
      handover_.pass(sides_[down]);
      if (lane() == 0) {
        handover_.replace(sides_[down], shared_.inbox.sides[offset * kRows + down]);
      }
    }
    const Tile z = next_;
    source_.read(step + 1, next_.z);
    const int first_row = in_order<kReversed>(step - lane(), steps_down_) * kRows;
#pragma unroll
    for (int down = 0; down < kRows; ++down) {
      handover_.complete(sides_[down]);
#pragma unroll
      for (int across = 0; across < kColumns; ++across) {
        const int row = in_order<kReversed>(down, kRows);
        const int column = in_order<kReversed>(across, kColumns);
        // Cells that share a z share the coefficients too, as common subexpressions.
        visitor_(block_, {pair_, first_row + row, first_column_ + column},
                 z.z[row * Source::kGramRows / kRows][column * Source::kGramColumns / kColumns],
                 tops_[column], sides_[down]);
      }
    }
    if (lane() == kWarpLanes - 1) {
#pragma unroll
      for (int down = 0; down < kRows; ++down) {
        shared_.outbox.sides[(offset + 1) % kParcelSteps * kRows + down] = sides_[down];
      }
    }
  }

  __device__ void start_saving() {
    const int line = kReversed ? edges_.tiles_down - 2 : 0;
    if (kSaves && edges_.tops != nullptr) {
      const int steps_above = ((line + 1) << edges_.tile_shift) / kRows;
      next_save_ = lane() + (kReversed ? steps_down_ - steps_above : steps_above);
      save_to_ = edges_.top_line(pair_, line) + first_column_;
      end_of_saving_ = lane() + steps_down_;
    }
  }

  __device__ __forceinline__ void save_tops(int step) {
    if (kSaves && step == next_save_ && step < end_of_saving_) {
      store_tops(tops_, save_to_);
      save_to_ += line_stride_;
      next_save_ += steps_per_tile_;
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
    if constexpr (Cell::kIsChecked) {
      store_estimate();
    }
  }

  __device__ void store_estimate() const {
    ErrorEstimate& estimate = block_.estimates[pair_];
    typename Cell::Real largest = 0;
#pragma unroll
    for (int offset = 0; offset < kColumns; ++offset) {
      if (first_column_ + offset < block_.columns) {
        largest = fmax(largest, tops_[offset].largest_error);
      }
      if (first_column_ + offset == block_.columns - 1) {
        estimate.last = Cell::kErrorUnit * tops_[offset].error;
      }
    }
    for (int distance = kWarpLanes / 2; distance > 0; distance /= 2) {
      largest = fmax(largest, __shfl_xor_sync(kAllLanes, largest, distance));
    }
    if (lane() == 0) {
      raise_to(estimate.largest, Cell::kErrorUnit * largest);
    }
  }

  const Block& block_;
  const SavedEdges<Direction>& edges_;
  const Visitor& visitor_;
  Shared& shared_;
  int pair_;
  int order_;  ///< Of the strip, in the direction of the sweep.
  int strip_;
  int first_column_;
  int steps_down_;
  Post mailbox_;
  Source source_;
  Handover<Direction> handover_;
  Tile next_;  ///< Read a step early, so that its latency hides behind the arithmetic.
  Top tops_[kColumns];
  Side sides_[kRows] = {};
  int next_save_ = -1;  ///< The step before which this lane next saves its tops.
  int end_of_saving_ = 0;
  Top* save_to_ = nullptr;
  const std::int64_t line_stride_ = kReversed ? -edges_.strips.padded_columns : edges_.strips.padded_columns;
  const int steps_per_tile_ = static_cast<int>((1U << edges_.tile_shift) / kRows);
};

/// One warp per block, and a block per strip of each pair.
template <class Cell, class Direction, class Source, class Visitor>
__global__ void __launch_bounds__(kWarpLanes, Cell::kIsLight ? 12 : 8)
    sweep(const __grid_constant__ Block block, const __grid_constant__ SavedEdges<Direction> edges,
          const Mailboxes mailboxes, const __grid_constant__ Visitor visitor) {
  using Sweep = StripSweep<Cell, Direction, Source, Visitor>;
  __shared__ typename Sweep::Shared shared;
  unsigned ticket = blockIdx.x;
  if (edges.strips.count > 1) {
    // The counter wraps to 0 with the last ticket, ready for the next launch.
    ticket = __shfl_sync(kAllLanes, threadIdx.x == 0 ? atomicInc(mailboxes.ticket, gridDim.x - 1) : 0, 0);
  }
  Sweep(block, edges, mailboxes, visitor, ticket, held_in_register(shared)).run();
}

}  // namespace sigscope::detail::cuda
