// A lane's share of the gram for one chunk of steps.
#pragma once

#include "cuda/teams/team_work.hpp"

namespace sigscope::detail::cuda {

/// A number for each step of a chunk and each of a lane's columns.
template <class Value, int kColumns>
struct ChunkEntries {
  Value of[kChunkSteps * kColumns];
};

/// Holds those while the steps are taken. Only a loop that is unrolled can index registers.
template <class Value, int kColumns, bool kInRegisters>
class GramTile {
 public:
  static constexpr int kWords =
      kInRegisters ? 0 : sizeof(ChunkEntries<Value, kColumns>) * kWarpLanes / sizeof(TeamWord);

  explicit __device__ GramTile(TeamWord* shared) : shared_(reinterpret_cast<Value*>(shared) + threadIdx.x) {}

  [[nodiscard]] __device__ __forceinline__ Value& at(int step, int column) {
    return kInRegisters ? own_.of[step * kColumns + column]
                        : shared_[(step * kColumns + column) * kWarpLanes];
  }
  __device__ __forceinline__ void set(const ChunkEntries<Value, kColumns>& entries) {
#pragma unroll
    for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
      at(entry / kColumns, entry % kColumns) = entries.of[entry];
    }
  }
  template <class Scalar>
  [[nodiscard]] __device__ __forceinline__ ChunkEntries<Scalar, kColumns> get() {
    ChunkEntries<Scalar, kColumns> entries;
#pragma unroll
    for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
      entries.of[entry] = at(entry / kColumns, entry % kColumns);
    }
    return entries;
  }

 private:
  Value* shared_;
  ChunkEntries<Value, kColumns> own_;
};

}  // namespace sigscope::detail::cuda
