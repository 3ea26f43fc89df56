// The gram source of a matrix, for the sweep.
//
// A gram source gives each lane the z of its register tile, step by step:
//   kRows, kColumns           the register tile, in cells
//   kGramRows, kGramColumns   how many distinct z it has each way
//   Shared                    its shared memory
//   read(step, z)             called by the whole warp at each step; zeros in the padding, and
//                             anything for a lane that has not begun or is done
#pragma once

#include "pde/cuda/warp.cuh"

namespace sigscope::detail::cuda {

/// Where a warp works.
struct StripPlace {
  int pair;
  int first_column;
  int steps_down;  ///< Register tiles from top to bottom.
};

__device__ __forceinline__ void copy_or_zero(double* shared, const double* global, bool copies) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.ca.shared.global.L2::128B [%0], [%1], 8, %2;" ::"r"(
                   static_cast<unsigned>(__cvta_generic_to_shared(shared))),
               "l"(global), "r"(copies ? 8 : 0)
               : "memory");
#else
  *shared = copies ? *global : 0;
#endif
}

/// Ends a group of copies, and waits until at most `kPending` groups are under way.
template <int kPending>
__device__ __forceinline__ void commit_copies() {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.commit_group;\ncp.async.wait_group %0;" ::"n"(kPending) : "memory");
#endif
}

/// Lanes are a step apart, so reading in place would touch a different row of the gram in each. Instead a
/// team of neighbouring lanes fetches a whole row segment at once, some steps ahead of its first member, into
/// a ring in shared memory. With `kUniform` a register tile lies within one gram entry.
template <class Real, bool kReversed, bool kUniform, int kTileRows, int kTileColumns>
class MatrixReader {
 public:
  static constexpr int kRows = kTileRows;
  static constexpr int kColumns = kTileColumns;
  static constexpr int kGramRows = kUniform ? 1 : kRows;
  static constexpr int kGramColumns = kUniform ? 1 : kColumns;

 private:
  static constexpr int kTeamLanes = kGramColumns == 1 ? 8 : 4;
  static constexpr int kStepsAhead = kTeamLanes - 1;
  static constexpr int kSlots = 2 * kTeamLanes;
  static constexpr int kWidth = kWarpLanes * kGramColumns;
  /// Shifts each slot's banks, as neighbouring lanes read from neighbouring slots.
  static constexpr int kSlotPadding = kGramColumns == 1 ? 0 : 2;

 public:
  struct alignas(16) Shared {
    double ring[kSlots][kGramRows * kWidth + kSlotPadding];
  };

  __device__ MatrixReader(const Block& block, const StripPlace& place, Shared& shared)
      : block_(block), shared_(shared), steps_down_(place.steps_down) {
#pragma unroll
    for (int index = 0; index < kGramColumns; ++index) {
      const int column = place.first_column + fetched_entry(index) * (kColumns / kGramColumns);
      columns_[index] =
          block.gram.row(place.pair, 0) + (min(column, block.columns - 1) >> block.column_shift);
      row_limits_[index] = column < block.columns ? block.rows : 0;
    }
    for (int step = 0; step < kStepsAhead; ++step) {
      fetch(step);
    }
  }
  __device__ ~MatrixReader() { commit_copies<0>(); }

  __device__ void read(int step, Real (&z)[kGramRows][kGramColumns]) {
    fetch(step + kStepsAhead);
    __syncwarp();
    const int lane = threadIdx.x;
    const double* entries =
        shared_.ring[(step - lane) & (kSlots - 1)] + in_order<kReversed>(lane, kWarpLanes) * kGramColumns;
#pragma unroll
    for (int row = 0; row < kGramRows; ++row) {
#pragma unroll
      for (int column = 0; column < kGramColumns; ++column) {
        z[row][column] = static_cast<Real>(entries[row * kWidth + column] * block_.gram_scale);
      }
    }
  }

 private:
  static __device__ int fetched_entry(int index) { return index * kWarpLanes + threadIdx.x; }

  __device__ void fetch(int step) {
#pragma unroll
    for (int index = 0; index < kGramColumns; ++index) {
      const int reader = in_order<kReversed>(fetched_entry(index) / kGramColumns, kWarpLanes);
      const int tile = step - reader / kTeamLanes * kTeamLanes;
#pragma unroll
      for (int offset = 0; offset < kGramRows; ++offset) {
        const int row = in_order<kReversed>(tile, steps_down_) * kRows + offset;
        const bool inside = static_cast<unsigned>(row) < static_cast<unsigned>(row_limits_[index]);
        copy_or_zero(&shared_.ring[tile & (kSlots - 1)][offset * kWidth + fetched_entry(index)],
                     columns_[index] + (inside ? row >> block_.row_shift : 0) * block_.gram.row_stride,
                     inside);
      }
    }
    commit_copies<kStepsAhead>();
  }

  const Block& block_;
  Shared& shared_;
  int steps_down_;
  const double* columns_[kGramColumns];
  int row_limits_[kGramColumns];
};

}  // namespace sigscope::detail::cuda
