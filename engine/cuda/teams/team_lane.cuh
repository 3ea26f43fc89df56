// A lane's place in its team, and its memory.
#pragma once

#include <cuda_pipeline_primitives.h>

#include "cuda/teams/team_work.hpp"
#include "cuda/warp.cuh"

namespace sigscope::detail::cuda {

template <class State>
inline constexpr int kTeamWordsIn = divide_up(sizeof(State), sizeof(TeamWord));

/// States lie a word at a time, with the warp's lanes side by side, and `words` points to this lane's first.
template <class State>
__device__ __forceinline__ void store_by_lane(TeamWord* words, const State& state) {
  TeamWord copy[kTeamWordsIn<State>] = {};
  memcpy(copy, &state, sizeof(State));
#pragma unroll
  for (int word = 0; word < kTeamWordsIn<State>; ++word) {
    words[word * kWarpLanes] = copy[word];
  }
}

template <class State>
__device__ __forceinline__ void load_by_lane(const TeamWord* words, State& state) {
  TeamWord copy[kTeamWordsIn<State>];
#pragma unroll
  for (int word = 0; word < kTeamWordsIn<State>; ++word) {
    copy[word] = words[word * kWarpLanes];
  }
  memcpy(&state, copy, sizeof(State));
}

/// Completes the warp's copies to shared memory.
__device__ __forceinline__ void await_copies() {
  __pipeline_commit();
  __pipeline_wait_prior(0);
  __syncwarp();
}

struct TeamLane {
  int rank;  ///< In the team.
  int team;  ///< In the warp.
  /// A team beyond the last pair repeats that, and stores nothing.
  bool is_spare;
  int number;  ///< Of its pair, among mirrored ones too.
  int pair;
  int column_path;
  const double* rows;
  const double* columns;

  __device__ TeamLane(const TeamWork& work, int task)
      : rank(threadIdx.x & (work.shape.lanes - 1)), team(threadIdx.x / work.shape.lanes) {
    const int own = task * (kWarpLanes / work.shape.lanes) + team;
    is_spare = own >= work.paths.pairs;
    number = min(own, work.paths.pairs - 1);
    const bool is_mirrored = number >= work.first_mirrored;
    pair = is_mirrored ? number - work.first_mirrored : number;
    const int x = work.paths.x.path_of_pair[pair];
    const int y = work.paths.y.path_of_pair[pair];
    column_path = is_mirrored ? x : y;
    rows = work.paths.x.data + (is_mirrored ? y : x) * work.paths.x.path_stride;
    columns = work.paths.y.data + column_path * work.paths.y.path_stride;
  }
};

/// Where a warp keeps things; see `TeamShape`.
struct WarpMemory {
  const TeamShape& shape;
  TeamWord* shared;
  TeamWord* scratch;

  __device__ WarpMemory(const TeamWork& work, TeamWord* own_shared)
      : shape(work.shape), shared(own_shared), scratch(work.scratch + blockIdx.x * work.shape.scratch) {}

  [[nodiscard]] __device__ double* windows() const {
    return reinterpret_cast<double*>(shared + shape.first_window);
  }
  [[nodiscard]] __device__ double* columns() const { return array(0); }
  [[nodiscard]] __device__ double* sums() const { return array(1); }
  [[nodiscard]] __device__ TeamWord* line(int number) const {
    return scratch + shape.first_line + number * shape.line;
  }
  [[nodiscard]] __device__ TeamWord* checkpoints(int strip) const {
    return line(shape.strips) + max(strip - shape.strips + shape.kept_strips, 0) * shape.checkpoints;
  }

 private:
  [[nodiscard]] __device__ double* array(int number) const {
    return reinterpret_cast<double*>(number < shape.shared_arrays
                                         ? shared + shape.shared - (number + 1) * shape.features
                                         : scratch + (number - shape.shared_arrays) * shape.features);
  }
};

/// Calls `solve(lane)` for each task that falls to this warp.
template <class Solve>
__device__ __forceinline__ void take_tasks(const TeamWork& work, const Solve& solve) {
  for (int task = blockIdx.x; task < work.shape.tasks;) {
    solve(TeamLane(work, task));
    if (work.shape.tasks == work.shape.warps) {
      return;
    }
    if (threadIdx.x == 0) {
      task = work.shape.warps + atomicInc(work.ticket, work.shape.tasks - 1);
    }
    task = __shfl_sync(kAllLanes, task, 0);
  }
}

}  // namespace sigscope::detail::cuda
