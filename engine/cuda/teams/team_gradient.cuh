// The kernel that gives each pair's gradient by the features of its columns.
#pragma once

#include "cuda/teams/team_sweep.cuh"

namespace sigscope::detail::cuda {

/// Its shared memory has the sweep's, the adjoint's slots, and the memos of one replay. Line 0 is the
/// adjoint's, and each other enters the strip of its number.
template <class Entry, int kColumns, int kReplaySteps>
class TeamGradient {
 public:
  using Cell = typename Entry::Cell;
  using Value = typename Entry::Value;
  using Sweep = TeamSweep<Entry, kColumns>;
  using State = typename Sweep::State;
  using Features = StripFeatures<typename Entry::Scalar, kColumns>;
  /// Levels' values need their peaks too.
  static constexpr bool kGivesValues = Cell::kPeaks == 0;

  __device__ TeamGradient(const TeamWork& work, const TeamLane& lane, const WarpMemory& memory)
      : work_(work), shape_(work.shape), lane_(lane), memory_(memory) {}

  __device__ __forceinline__ void run() const {
    // One loop for both ways, so that the sweep is compiled once. It turns round at the last strip.
    const int last = shape_.strips - 1;
#pragma unroll 1
    for (int visit = 0; visit <= 2 * last; ++visit) {
      const int strip = min(visit, 2 * last - visit);
      const bool is_kept = strip > last - shape_.kept_strips;
      const Features features(work_, lane_, strip, memory_);
      if (visit <= last || !is_kept) {
        sweep_forward(features, strip, visit > last || is_kept);
      }
      if (visit >= last) {
        sweep_back(features, strip);
      }
    }
    if (!lane_.is_spare && lane_.rank == 0) {
      work_.column_paths[lane_.number] = lane_.column_path;
    }
  }

 private:
  static constexpr int kCheckpointWords = kTeamWordsIn<State> * kWarpLanes;
  static constexpr int kMemoWords = kTeamWordsIn<typename Sweep::Memos> * kWarpLanes;
  static constexpr int kUnrolled = Sweep::kUnrolled;
  static constexpr int kUnrolledReplays = Cell::kIsLight ? kChunkSteps : 1;

  struct Adjoint {
    typename Entry::AdjointTop tops[kColumns];
    typename Entry::AdjointLink link;
  };

  /// The one that enters a strip, which the grid's borders have none of.
  [[nodiscard]] __device__ TeamWord* line(int strip, bool is_adjoint) const {
    return strip == 0 || strip == shape_.strips ? nullptr : memory_.line(is_adjoint ? 0 : strip);
  }
  [[nodiscard]] __device__ TeamWord* adjoint_slots() const {
    return memory_.shared + Sweep::Tile::kWords + shape_.slot_words;
  }
  [[nodiscard]] __device__ TeamWord* memos(int step) const {
    return adjoint_slots() + shape_.slot_words + step * kMemoWords + threadIdx.x;
  }

  __device__ __forceinline__ void sweep_forward(const Features& features, int strip, bool saves) const {
    TeamWord* saved = memory_.checkpoints(strip) + threadIdx.x;
    const State last = Sweep(work_, lane_, features, memory_, line(strip, false), line(strip + 1, false))
                           .run([&](int step, const State& state) {
                             if (saves && step % kReplaySteps == 0) {
                               store_by_lane(saved, state);
                               saved += kCheckpointWords;
                             }
                           });
    if constexpr (kGivesValues) {
      const bool has_value = strip + 1 == shape_.strips && lane_.rank + 1 == shape_.lanes && !lane_.is_spare;
      if (has_value && work_.values != nullptr && lane_.number < work_.first_mirrored) {
        Cell::store(work_, lane_.pair, last.tops[kColumns - 1].cell, last.link.cell, nullptr);
      }
    }
  }

  __device__ __forceinline__ void sweep_back(const Features& features, int strip) const {
    Sweep sweep(work_, lane_, features, memory_, line(strip, false), nullptr);
    const Relay<typename Entry::AdjointLink, true> relay(shape_, lane_, work_.paths.x.count,
                                                         {Cell::adjoint_side()}, adjoint_slots(),
                                                         line(strip + 1, true), line(strip, true));
    Adjoint adjoint{};
#pragma unroll
    for (auto& top : adjoint.tops) {
      top.cell = Cell::adjoint_top(work_, lane_.pair);
    }
    adjoint.link.cell = Cell::adjoint_side();
    features.clear_sums();
#pragma unroll 1
    for (int first = (shape_.chunks() - 1) * kChunkSteps; first >= 0; first -= kChunkSteps) {
      features.request_rows(first);
      relay.request(first);
      sweep.request_input(first);
      features.await_rows();
      sweep.form_tile(first);
#pragma unroll kUnrolledReplays
      for (int start = kChunkSteps - kReplaySteps; start >= 0; start -= kReplaySteps) {
        if (start > 0 && first + start >= shape_.steps) {
          continue;
        }
        replay(sweep, strip, first, start);
#pragma unroll kUnrolled
        for (int step = start + kReplaySteps - 1; step >= start; --step) {
          relay.receive(first, step, adjoint.link);
          retreat(sweep, features.first_column(), first + step - lane_.rank, step, adjoint);
          relay.send(step, adjoint.link);
        }
      }
      relay.flush(first);
      auto slopes = sweep.tile().template get<typename Entry::Scalar>();
      features.clear_outside_grid(first, slopes);
      Entry::chain(work_, features, slopes);
    }
    features.deliver_sums(weight());
  }

  __device__ __forceinline__ void replay(Sweep& sweep, int strip, int first_step, int start) const {
    const TeamWord* saved =
        memory_.checkpoints(strip) + std::int64_t{(first_step + start) / kReplaySteps} * kCheckpointWords;
    State state;
    load_by_lane(saved + threadIdx.x, state);
    // The next is wanted as soon as this one has been taken back.
    constexpr int kWordsPerCacheLine = 16;
    const TeamWord* next = first_step + start > 0 ? saved - kCheckpointWords : saved;
#pragma unroll
    for (int word = 0; word < kCheckpointWords; word += kWarpLanes * kWordsPerCacheLine) {
      asm volatile("prefetch.global.L2 [%0];" ::"l"(
          next + min(word + int(threadIdx.x) * kWordsPerCacheLine, kCheckpointWords - 1)));
    }
#pragma unroll kUnrolled
    for (int step = 0; step < kReplaySteps; ++step) {
      sweep.template advance<true>(first_step, start + step, state, memos(step));
    }
  }

  /// Takes one step back, and leaves in the tile what `Entry::chain` takes.
  __device__ __forceinline__ void retreat(Sweep& sweep, int first_column, int row, int step,
                                          Adjoint& adjoint) const {
    typename Sweep::Memos recorded;
    load_by_lane(memos(step % kReplaySteps), recorded);
#pragma unroll
    for (int column = kColumns - 1; column >= 0; --column) {
      const typename Entry::Memo& memo = recorded.of[column];
      typename Entry::AdjointTop& top = adjoint.tops[column];
      Value& entry = sweep.tile().at(step, column);
      if constexpr (Entry::kIsDifferenced) {
        const int point = first_column + column;
        const bool is_entry = sweep.ends_entries(row) && point > 0 && point < work_.paths.y.count;
        const Value slope = Cell::step_back(memo.z, memo.cell, top.cell, adjoint.link.cell);
        entry = Entry::slope_of_value(is_entry ? slope : 0, top, adjoint.link) *
                (Entry::is_rbf(work_) ? entry : 1);
      } else {
        entry = Cell::step_back(entry, memo.cell, top.cell, adjoint.link.cell);
      }
    }
  }

  /// The pair's, with every constant factor of the chain rule.
  [[nodiscard]] __device__ double weight() const {
    const StaticKernel& kernel = work_.paths.kernel;
    return (work_.weights != nullptr ? work_.weights[lane_.pair] : 1) * work_.gram_scale *
           (kernel.is_radial() ? 2 : 1) * (kernel.kind == StaticKernelKind::kRbf ? work_.rbf_rate : 1);
  }

  const TeamWork& work_;
  const TeamShape& shape_;
  const TeamLane& lane_;
  const WarpMemory& memory_;
};

template <class Entry, int kColumns, int kReplaySteps>
__global__ void __launch_bounds__(kWarpLanes) team_gradients(const __grid_constant__ TeamWork work) {
  extern __shared__ TeamWord team_memory[];
  take_tasks(work, [&](const TeamLane& lane) {
    TeamGradient<Entry, kColumns, kReplaySteps>(work, lane, {work, team_memory}).run();
  });
}

template <class Entry, int kColumns, int kReplaySteps>
TeamKernel gradient_kernel_of() {
  using Sweep = TeamSweep<Entry, kColumns>;
  return {.function = team_gradients<Entry, kColumns, kReplaySteps>,
          .columns = kColumns,
          .scalar_bytes = sizeof(typename Entry::Scalar),
          .gives_values = TeamGradient<Entry, kColumns, kReplaySteps>::kGivesValues,
          .tile = Sweep::Tile::kWords / kWarpLanes,
          .link = std::max(kTeamWordsIn<typename Entry::Link>, kTeamWordsIn<typename Entry::AdjointLink>),
          .replay_steps = kReplaySteps,
          .checkpoint = kTeamWordsIn<typename Sweep::State>,
          .memos = kTeamWordsIn<typename Sweep::Memos>};
}

}  // namespace sigscope::detail::cuda
