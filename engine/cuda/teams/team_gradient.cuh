// The kernel that gives each pair's gradient by the features of its columns.
#pragma once

#include "cuda/teams/team_sweep.cuh"

namespace sigscope::detail::cuda {

/// A warp's scratch has its sums, its checkpoints, the adjoint's line, and the line after each strip. Its
/// shared memory has the sweep's, the adjoint's slots, and the memos of one replay.
template <class Entry, int kColumns, int kReplaySteps>
class TeamGradient {
 public:
  using Cell = typename Entry::Cell;
  using Sweep = TeamSweep<Entry, kColumns>;
  using State = typename Sweep::State;
  using AdjointRelay = Relay<typename Entry::AdjointLink, true>;

  __device__ TeamGradient(const TeamWork& work, const TeamLane& lane, TeamWord* shared)
      : work_(work), shape_(work.shape), lane_(lane), shared_(shared) {}

  __device__ __forceinline__ void run() const {
    // One loop for both ways, so that the sweep is compiled once.
    for (int visit = 0; visit < 2 * shape_.strips; ++visit) {
      const bool is_returning = visit >= shape_.strips;
      const int strip = is_returning ? 2 * shape_.strips - 1 - visit : visit;
      const bool is_kept = strip >= shape_.strips - shape_.kept_strips;
      if (!is_returning || !is_kept) {
        sweep_forward(strip, is_returning || is_kept);
      }
      if (is_returning) {
        sweep_back(strip);
      }
    }
    if (!lane_.is_spare && lane_.rank == 0) {
      work_.column_paths[lane_.number] = lane_.column_path;
    }
  }

 private:
  static constexpr int kCheckpointWords = kTeamWordsIn<State> * kWarpLanes;
  static constexpr int kMemoWords = kTeamWordsIn<typename Sweep::Memos> * kWarpLanes;

  struct Adjoint {
    typename Entry::AdjointTop tops[kColumns];
    typename Entry::AdjointLink link;
  };

  [[nodiscard]] __device__ TeamWord* sums() const { return work_.scratch + blockIdx.x * shape_.scratch; }
  [[nodiscard]] __device__ TeamWord* checkpoints(int place) const {
    return sums() + std::int64_t{work_.paths.channels} * kColumns * kWarpLanes + place * shape_.checkpoints;
  }
  [[nodiscard]] __device__ TeamWord* checkpoints_of(int strip) const {
    return checkpoints(max(strip - shape_.strips + shape_.kept_strips, 0));
  }
  /// The one that enters a strip, which the grid's borders have none of.
  [[nodiscard]] __device__ TeamWord* line(int strip, bool is_adjoint) const {
    return strip == 0 || strip == shape_.strips
               ? nullptr
               : checkpoints(shape_.kept_strips) + (is_adjoint ? 0 : strip) * shape_.line;
  }
  [[nodiscard]] __device__ TeamWord* adjoint_slots() const {
    return shared_ + GramTile<kColumns>::kWords + shape_.slots;
  }
  [[nodiscard]] __device__ TeamWord* memos(int step) const {
    return adjoint_slots() + shape_.slots + step * kMemoWords + threadIdx.x;
  }

  __device__ __forceinline__ void sweep_forward(int strip, bool saves) const {
    TeamWord* saved = checkpoints_of(strip) + threadIdx.x;
    Sweep(work_, lane_, strip, shared_, line(strip, false), line(strip + 1, false))
        .run([&](int step, const State& state) {
          if (saves && step % kReplaySteps == 0) {
            store_by_lane(saved, state);
            saved += kCheckpointWords;
          }
        });
  }

  __device__ __forceinline__ void sweep_back(int strip) const {
    const Sweep sweep(work_, lane_, strip, shared_, line(strip, false), nullptr);
    const AdjointRelay relay(shape_, lane_, adjoint_slots(), line(strip + 1, true), line(strip, true));
    const double factor = weight();
    Adjoint adjoint{};
#pragma unroll
    for (auto& top : adjoint.tops) {
      top.cell = Cell::adjoint_top(work_, lane_.pair);
    }
    const int last = (shape_.chunks() - 1) * kChunkSteps;
    for (int first = last; first >= 0; first -= kChunkSteps) {
      relay.request(first);
      sweep.start_chunk(first);
#pragma unroll 1
      for (int start = kChunkSteps - kReplaySteps; start >= 0; start -= kReplaySteps) {
        if (first + start < shape_.steps) {
          replay(sweep, strip, first, start);
        }
#pragma unroll 1
        for (int step = start + kReplaySteps - 1; step >= start; --step) {
          relay.receive(step, {Cell::adjoint_side()}, adjoint.link);
          retreat(sweep, first + step - lane_.rank, step, factor, adjoint);
          relay.send(step, adjoint.link);
        }
      }
      relay.flush(first);
      chain(sweep.tile(), first - lane_.rank, first == last, first == 0);
    }
  }

  __device__ __forceinline__ void replay(const Sweep& sweep, int strip, int first_step, int start) const {
    const TeamWord* saved =
        checkpoints_of(strip) + std::int64_t{(first_step + start) / kReplaySteps} * kCheckpointWords;
    State state;
    load_by_lane(saved + threadIdx.x, state);
    // The next is wanted as soon as this one has been taken back.
    constexpr int kWordsPerCacheLine = 16;
    for (int word = threadIdx.x * kWordsPerCacheLine; first_step + start > 0 && word < kCheckpointWords;
         word += kWarpLanes * kWordsPerCacheLine) {
      asm volatile("prefetch.global.L2 [%0];" ::"l"(saved - kCheckpointWords + word));
    }
#pragma unroll 1
    for (int step = 0; step < kReplaySteps; ++step) {
      sweep.template advance<true>(first_step, start + step, state, memos(step));
    }
  }

  /// Takes one step back, and leaves in the tile what its chain rule takes.
  __device__ __forceinline__ void retreat(const Sweep& sweep, int row, int step, double factor,
                                          Adjoint& adjoint) const {
    const GramTile<kColumns>& tile = sweep.tile();
    double slopes[kColumns] = {};
    if (sweep.is_in_grid(row)) {
      typename Sweep::Memos recorded;
      load_by_lane(memos(step % kReplaySteps), recorded);
#pragma unroll
      for (int column = kColumns - 1; column >= 0; --column) {
        const typename Entry::Memo& memo = recorded.of[column];
        typename Entry::AdjointTop& top = adjoint.tops[column];
        if constexpr (Entry::kIsDifferenced) {
          const int point = tile.first_column() + column;
          const bool is_entry = row > 0 && point > 0 && point < work_.paths.y.count;
          const double slope = Cell::step_back(memo.z, memo.cell, top.cell, adjoint.link.cell);
          slopes[column] = Entry::slope_of_value(is_entry ? __dmul_rn(slope, factor) : 0, top, adjoint.link);
        } else {
          const auto z = static_cast<typename Cell::Real>(tile.at(step, column));
          slopes[column] = factor * Cell::step_back(z, memo.cell, top.cell, adjoint.link.cell);
        }
      }
      if constexpr (Entry::kIsDifferenced) {
        through_static_kernel(tile, step, slopes);
      }
    }
#pragma unroll
    for (int column = 0; column < kColumns; ++column) {
      tile.at(step, column) = slopes[column];
    }
  }

  __device__ __forceinline__ void through_static_kernel(const GramTile<kColumns>& tile, int step,
                                                        double (&slopes)[kColumns]) const {
    if (work_.paths.kernel.kind == StaticKernelKind::kRbf) {
#pragma unroll
      for (int column = 0; column < kColumns; ++column) {
        slopes[column] *= tile.at(step, column);
      }
    } else {
#pragma unroll
      for (int column = 0; column < kColumns; ++column) {
        slopes[column] *= any_static_slope(work_.paths.kernel, tile.at(step, column));
      }
    }
  }

  /// The pair's, with every constant factor of the chain rule.
  [[nodiscard]] __device__ double weight() const {
    const StaticKernel& kernel = work_.paths.kernel;
    return (work_.weights != nullptr ? work_.weights[lane_.pair] : 1) * work_.gram_scale *
           (kernel.is_radial() ? 2 : 1) * (kernel.kind == StaticKernelKind::kRbf ? work_.rbf_rate : 1);
  }

  __device__ __forceinline__ void chain(const GramTile<kColumns>& tile, int first_row, bool starts,
                                        bool ends) const {
    auto* totals = reinterpret_cast<double*>(sums());
    if (Entry::kIsDifferenced && work_.paths.kernel.is_radial()) {
      tile.template chain<true>(first_row, totals, starts, ends);
    } else {
      tile.template chain<false>(first_row, totals, starts, ends);
    }
  }

  const TeamWork& work_;
  const TeamShape& shape_;
  const TeamLane& lane_;
  TeamWord* shared_;
};

template <class Entry, int kColumns, int kReplaySteps>
__global__ void __launch_bounds__(kWarpLanes) team_gradients(const __grid_constant__ TeamWork work) {
  extern __shared__ TeamWord team_memory[];
  take_tasks(work, [&](const TeamLane& lane) {
    TeamGradient<Entry, kColumns, kReplaySteps>(work, lane, team_memory).run();
  });
}

template <class Entry, int kColumns, int kReplaySteps>
TeamKernel gradient_kernel_of() {
  using Sweep = TeamSweep<Entry, kColumns>;
  return {team_gradients<Entry, kColumns, kReplaySteps>,
          kColumns,
          0,
          std::max(kTeamWordsIn<typename Entry::Link>, kTeamWordsIn<typename Entry::AdjointLink>),
          kReplaySteps,
          kTeamWordsIn<typename Sweep::State>,
          kTeamWordsIn<typename Sweep::Memos>};
}

}  // namespace sigscope::detail::cuda
