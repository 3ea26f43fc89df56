// The gram source of a matrix.
#pragma once

#include "cuda/strip_place.cuh"

namespace sigscope::detail::cuda {

/// `global` need not be valid unless `copies` is set. The cache is also asked for `kPrefetchBytes` around it.
template <int kPrefetchBytes>
__device__ __forceinline__ void copy_or_zero(double* shared, const void* global, bool copies) {
#if __CUDA_ARCH__ >= 800
  asm volatile("cp.async.ca.shared.global.L2::%3B [%0], [%1], 8, %2;" ::"r"(
                   static_cast<unsigned>(__cvta_generic_to_shared(shared))),
               "l"(global), "r"(copies ? 8 : 0), "n"(kPrefetchBytes)
               : "memory");
#else
  *shared = copies ? *static_cast<const double*>(global) : 0;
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
/// a ring in shared memory. With `kUniform` each 4 x 4 cells lie within one gram entry.
template <class Real, bool kReversed, bool kUniform, int kTileRows, int kTileColumns>
class MatrixReader {
 public:
  static constexpr int kRows = kTileRows;
  static constexpr int kColumns = kTileColumns;
  static constexpr int kGramRows = kUniform ? 1 : kRows;
  static constexpr int kGramColumns = kUniform ? kColumns / 4 : kColumns;

 private:
  static constexpr int kTeamLanes = kGramColumns == 1 ? 8 : 4;
  /// Enough to cover the latency of device memory.
  static constexpr int kStepsAhead = 7;
  /// One more than are in use, so that a fetch needs no barrier after the previous step's reads.
  static constexpr int kSlots = kStepsAhead + kTeamLanes + 1;
  static constexpr int kWidth = kWarpLanes * kGramColumns;
  /// The padding shifts each slot's banks, as neighbouring lanes read from neighbouring slots.
  static constexpr int kSlotEntries = kGramRows * kWidth + (kGramColumns < 4 ? 0 : 2);
  static constexpr int kRingEntries = kSlots * kSlotEntries;

 public:
  struct alignas(16) Shared {
    double ring[kRingEntries];
  };

  __device__ MatrixReader(const Block& block, const StripPlace& place, Shared& shared)
      : block_(block),
        ring_(shared.ring),
        read_slot_((kSlots - static_cast<int>(threadIdx.x) % kTeamLanes) % kSlots * kSlotEntries) {
#pragma unroll
    for (int index = 0; index < kGramColumns; ++index) {
      const int column = place.first_column + fetched_entry(index) * (kColumns / kGramColumns);
      const int leader =
          in_order<kReversed>(fetched_entry(index) / kGramColumns, kWarpLanes) / kTeamLanes * kTeamLanes;
      columns_[index] =
          reinterpret_cast<const char*>(block.gram.row(place.pair, 0) + (column >> block.column_shift));
      // Columns past the end get rows that are always out of range.
      first_rows_[index] =
          column < block.columns ? in_order<kReversed>(-leader, place.steps_down) * kRows : -(1 << 30);
    }
    // Lanes that start late read the slots before the first.
    for (int step = 1 - kTeamLanes; step < kStepsAhead; ++step) {
      fetch(step);
    }
  }
  __device__ ~MatrixReader() { commit_copies<0>(); }

  __device__ __forceinline__ void read(int step, Real (&z)[kGramRows][kGramColumns]) {
    fetch(step + kStepsAhead);
    __syncwarp();
    const double* entries = ring_ + read_slot_ + in_order<kReversed>(threadIdx.x, kWarpLanes) * kGramColumns;
    struct alignas(kGramColumns == 1 ? 8 : 16) Run {
      double of[kGramColumns];
    };
#pragma unroll
    for (int row = 0; row < kGramRows; ++row) {
      const Run run = *reinterpret_cast<const Run*>(entries + row * kWidth);
#pragma unroll
      for (int column = 0; column < kGramColumns; ++column) {
        z[row][column] = static_cast<Real>(run.of[column] * block_.gram_scale);
      }
    }
    read_slot_ = next(read_slot_);
  }

 private:
  static __device__ int fetched_entry(int index) { return index * kWarpLanes + threadIdx.x; }
  static __device__ int next(int slot) {
    return slot == kRingEntries - kSlotEntries ? 0 : slot + kSlotEntries;
  }

  __device__ __forceinline__ void fetch(int step) {
#pragma unroll
    for (int index = 0; index < kGramColumns; ++index) {
#pragma unroll
      for (int offset = 0; offset < kGramRows; ++offset) {
        const unsigned row = first_rows_[index] + (kReversed ? -step : step) * kRows + offset;
        // Twice a team's segment: device memory is faster in long runs, but longer ones are evicted before
        // use.
        copy_or_zero<kUniform ? 128 : 256>(ring_ + write_slot_ + offset * kWidth + fetched_entry(index),
                                           columns_[index] + block_.gram_row_bytes(row),
                                           row < static_cast<unsigned>(block_.rows));
      }
    }
    commit_copies<kStepsAhead>();
    write_slot_ = next(write_slot_);
  }

  const Block& block_;
  double* ring_;
  int read_slot_;
  int write_slot_ = (kSlots + 1 - kTeamLanes) * kSlotEntries;
  const char* columns_[kGramColumns];
  int first_rows_[kGramColumns];  ///< What each of this lane's copies fetches at step 0.
};

}  // namespace sigscope::detail::cuda
