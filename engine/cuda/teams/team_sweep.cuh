// A team's sweep down one strip, and the kernel that gives values.
#pragma once

#include "cuda/teams/team_cells.cuh"
#include "cuda/teams/team_entries.cuh"

namespace sigscope::detail::cuda {

template <class Entry, int kColumns>
class TeamSweep {
 public:
  using Cell = typename Entry::Cell;
  using Link = typename Entry::Link;
  using Memos = Several<typename Entry::Memo, kColumns>;

  struct State {
    typename Entry::Top tops[kColumns];
    Link link;
  };

  /// Shared memory has the tile, and then the slots.
  __device__ TeamSweep(const TeamWork& work, const TeamLane& lane, int strip, TeamWord* shared,
                        const TeamWord* input, TeamWord* output)
      : work_(work),
        lane_(lane),
        tile_(work, lane, strip, shared),
        relay_(work.shape, lane, shared + GramTile<kColumns>::kWords, input, output) {}

  [[nodiscard]] __device__ const GramTile<kColumns>& tile() const { return tile_; }
  [[nodiscard]] __device__ bool is_in_grid(int row) const {
    return static_cast<unsigned>(row) < static_cast<unsigned>(work_.paths.x.count + Cell::kExtraRows);
  }

  /// Calls `before(step, state)` ahead of each step, and returns the state after the last.
  template <class Before>
  __device__ __forceinline__ State run(const Before& before) const {
    State state{};
#pragma unroll
    for (auto& top : state.tops) {
      top.cell = Cell::border_top();
    }
    for (int first = 0; first < work_.shape.steps; first += kChunkSteps) {
      start_chunk(first);
      const int steps = min(kChunkSteps, work_.shape.steps - first);
#pragma unroll 1
      for (int step = 0; step < steps; ++step) {
        before(first + step, state);
        advance<false>(first, step, state, nullptr);
        relay_.send(step, state.link);
      }
      relay_.flush(first);
    }
    return state;
  }

  __device__ __forceinline__ void start_chunk(int first_step) const {
    relay_.request(first_step);
    Entry::fill(tile_, first_step - lane_.rank);
    relay_.await();
  }

  /// With `kRecords` it stores the step's memos, and leaves the RBF's values in the tile.
  template <bool kRecords>
  __device__ __forceinline__ void advance(int first_step, int step, State& state, TeamWord* memos) const {
    relay_.receive(step, {Cell::border_side()}, state.link);
    const int row = first_step + step - lane_.rank;
    if (!is_in_grid(row)) {
      return;
    }
    double entries[kColumns];
#pragma unroll
    for (int column = 0; column < kColumns; ++column) {
      entries[column] = tile_.at(step, column);
    }
    Entry::lift(work_, entries);
    const double scale = row > 0 ? work_.gram_scale : 0;
    Memos recorded;
#pragma unroll
    for (int column = 0; column < kColumns; ++column) {
      typename Entry::Top& top = state.tops[column];
      const bool is_border = column == 0 && tile_.first_column() == 0;
      const auto z = Entry::z_of(entries[column], is_border ? 0 : scale, top, state.link);
      if constexpr (!kRecords) {
        Cell::step(z, top.cell, state.link.cell);
      } else if constexpr (Entry::kIsDifferenced) {
        recorded.of[column] = {Cell::record(z, top.cell, state.link.cell), z};
        if (work_.paths.kernel.kind == StaticKernelKind::kRbf) {
          tile_.at(step, column) = entries[column];
        }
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
  GramTile<kColumns> tile_;
  Relay<Link, false> relay_;
};

/// Columns of padding have z = 0, and so pass the result on to the last lane.
template <class Entry, int kColumns>
__device__ __forceinline__ void solve_value(const TeamWork& work, const TeamLane& lane, TeamWord* shared) {
  using Cell = typename Entry::Cell;
  using Sweep = TeamSweep<Entry, kColumns>;
  TeamWord* line = work.scratch + blockIdx.x * work.shape.scratch;
  typename Cell::Peak peaks[Cell::kPeaks + 1] = {};
  typename Sweep::State state;
  for (int strip = 0; strip < work.shape.strips; ++strip) {
    state = Sweep(work, lane, strip, shared, strip > 0 ? line : nullptr,
                  strip + 1 < work.shape.strips ? line : nullptr)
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
  take_tasks(work, [&](const TeamLane& lane) { solve_value<Entry, kColumns>(work, lane, team_memory); });
}

template <class Entry, int kColumns>
TeamKernel value_kernel_of() {
  return {team_values<Entry, kColumns>, kColumns, Entry::Cell::kExtraRows, kTeamWordsIn<typename Entry::Link>};
}

}  // namespace sigscope::detail::cuda
