// A team's sweep down one strip, and the kernel that gives values.
#pragma once

#include "cuda/teams/relay.cuh"
#include "cuda/teams/team_cells.cuh"
#include "cuda/teams/team_entries.cuh"

namespace sigscope::detail::cuda {

/// Lanes that are above or below the grid step all the same, with z = 0 and the border's sides, which changes
/// nothing. That keeps branches out of a chunk, so that its steps can overlap.
template <class Entry, int kColumns>
class TeamSweep {
 public:
  using Cell = typename Entry::Cell;
  using Value = typename Entry::Value;
  using Link = typename Entry::Link;
  using Memos = Several<typename Entry::Memo, kColumns>;
  using Tile = GramTile<Value, kColumns, Cell::kIsLight>;
  /// Two steps spare the moves of a loop's states, unless they crowd the instruction cache.
  static constexpr int kUnrolled = Cell::kIsLight ? kChunkSteps : (sizeof(typename Cell::Memo) <= 64 ? 2 : 1);

  struct State {
    typename Entry::Top tops[kColumns];
    Link link;
  };

  /// Shared memory starts with the tile, and then the slots.
  __device__ TeamSweep(const TeamWork& work, const TeamLane& lane,
                       const StripFeatures<typename Entry::Scalar, kColumns>& features,
                       const WarpMemory& memory, const TeamWord* input, TeamWord* output)
      : work_(work),
        lane_(lane),
        features_(features),
        tile_(memory.shared),
        relay_(work.shape, lane, work.paths.x.count + Cell::kExtraRows, {Cell::border_side()},
               memory.shared + Tile::kWords, input, output) {}

  [[nodiscard]] __device__ __forceinline__ Tile& tile() { return tile_; }
  /// Whether a row of points has gram entries above it.
  [[nodiscard]] __device__ bool ends_entries(int row) const { return row > 0 && row < work_.paths.x.count; }

  /// Calls `before(step, state)` ahead of each step of a chunk, and returns the state after the last.
  template <class Before>
  __device__ __forceinline__ State run(const Before& before) {
    State state{};
#pragma unroll
    for (auto& top : state.tops) {
      top.cell = Cell::border_top();
    }
    state.link.cell = Cell::border_side();
    features_.request_rows(0);
#pragma unroll 1
    for (int first = 0; first < work_.shape.steps; first += kChunkSteps) {
      // The input arrives while the tile is formed, and the next rows while it is solved.
      features_.await_rows();
      request_input(first);
      form_tile(first);
      await_copies();
      if (first + kChunkSteps < work_.shape.steps) {
        features_.request_rows(first + kChunkSteps);
      }
      const int steps = Cell::kIsLight ? kChunkSteps : min(kChunkSteps, work_.shape.steps - first);
#pragma unroll kUnrolled
      for (int step = 0; step < steps; ++step) {
        before(step, state);
        advance<false>(first, step, state, nullptr);
        relay_.send(step, state.link);
      }
      relay_.flush(first);
    }
    return state;
  }

  __device__ __forceinline__ void request_input(int first_step) const { relay_.request(first_step); }
  __device__ __forceinline__ void form_tile(int first_step) {
    tile_.set(Entry::entries(work_, features_, first_step));
  }

  template <bool kRecords>
  __device__ __forceinline__ void advance(int first_step, int step, State& state, TeamWord* memos) {
    relay_.receive(first_step, step, state.link);
    const int row = first_step + step - lane_.rank;
    if (Cell::kExtraRows > 0 && row >= work_.paths.x.count + Cell::kExtraRows) {
      return;  // Without the earlier strips' sums, the nodes would raise false peaks.
    }
    const auto scale = static_cast<Value>(ends_entries(row) ? work_.gram_scale : 0);
    Memos recorded;
#pragma unroll
    for (int column = 0; column < kColumns; ++column) {
      typename Entry::Top& top = state.tops[column];
      const bool is_border = column == 0 && features_.first_column() == 0;
      const auto z = Entry::z_of(tile_.at(step, column), is_border ? 0 : scale, top, state.link);
      if constexpr (!kRecords) {
        Cell::step(z, top.cell, state.link.cell);
      } else if constexpr (Entry::kIsDifferenced) {
        recorded.of[column] = {Cell::record(z, top.cell, state.link.cell), z};
      } else {
        recorded.of[column] = {Cell::record(z, top.cell, state.link.cell)};
      }
    }
    if constexpr (kRecords) {
      store_by_lane(memos, recorded);
    }
  }

 private:
  const TeamWork& work_;
  const TeamLane& lane_;
  const StripFeatures<typename Entry::Scalar, kColumns>& features_;
  Tile tile_;
  Relay<Link, false> relay_;
};

/// Columns of padding have z = 0, and so pass the result on to the last lane.
template <class Entry, int kColumns>
__device__ __forceinline__ void solve_value(const TeamWork& work, const TeamLane& lane,
                                            const WarpMemory& memory) {
  using Cell = typename Entry::Cell;
  using Sweep = TeamSweep<Entry, kColumns>;
  typename Cell::Peak peaks[Cell::kPeaks + 1] = {};
  typename Sweep::State state;
#pragma unroll 1
  for (int strip = 0; strip < work.shape.strips; ++strip) {
    const StripFeatures<typename Entry::Scalar, kColumns> features(work, lane, strip, memory);
    state = Sweep(work, lane, features, memory, strip > 0 ? memory.line(0) : nullptr,
                  strip + 1 < work.shape.strips ? memory.line(0) : nullptr)
                .run([](int, const auto&) {});
#pragma unroll
    for (int index = 0; index < Cell::kPeaks * kColumns; ++index) {
      auto& peak = peaks[index / kColumns];
      peak = fmax(peak, Cell::peak(state.tops[index % kColumns].cell, index / kColumns));
    }
  }
  for (int distance = 1; Cell::kPeaks > 0 && distance < work.shape.lanes; distance *= 2) {
#pragma unroll
    for (int index = 0; index < Cell::kPeaks; ++index) {
      peaks[index] = fmax(peaks[index], __shfl_xor_sync(kAllLanes, peaks[index], distance));
    }
  }
  if (!lane.is_spare && lane.rank == work.shape.lanes - 1) {
    Cell::store(work, lane.pair, state.tops[kColumns - 1].cell, state.link.cell, peaks);
  }
}

template <class Entry, int kColumns>
__global__ void __launch_bounds__(kWarpLanes) team_values(const __grid_constant__ TeamWork work) {
  extern __shared__ TeamWord team_memory[];
  take_tasks(work,
             [&](const TeamLane& lane) { solve_value<Entry, kColumns>(work, lane, {work, team_memory}); });
}

template <class Entry, int kColumns>
TeamKernel value_kernel_of() {
  return {.function = team_values<Entry, kColumns>,
          .columns = kColumns,
          .scalar_bytes = sizeof(typename Entry::Scalar),
          .extra_rows = Entry::Cell::kExtraRows,
          .tile = TeamSweep<Entry, kColumns>::Tile::kWords / kWarpLanes,
          .link = kTeamWordsIn<typename Entry::Link>};
}

}  // namespace sigscope::detail::cuda
