// A lane's share of the gram for one chunk of steps, and the chain rule through it. Both are small matrix
// products in registers, for any number of channels.
#pragma once

#include "cuda/teams/team_lane.cuh"
#include "device/static_kernel.hpp"

namespace sigscope::detail::cuda {

/// An entry per step and column, in shared memory. Features beyond either end of a path repeat that end.
template <int kColumns>
class GramTile {
 public:
  static constexpr int kWords = kChunkSteps * kColumns * kWarpLanes;

  __device__ GramTile(const TeamWork& work, const TeamLane& lane, int strip, TeamWord* shared)
      : work_(work),
        lane_(lane),
        entries_(reinterpret_cast<double*>(shared) + threadIdx.x),
        first_column_((strip * work.shape.lanes + lane.rank) * kColumns) {}

  [[nodiscard]] __device__ int first_column() const { return first_column_; }
  [[nodiscard]] __device__ double& at(int step, int column) const {
    return entries_[(step * kColumns + column) * kWarpLanes];
  }

  /// With z, from increments.
  __device__ __forceinline__ void fill_scaled(int first_row) const { fill<false, true>(first_row); }
  /// With the static kernel's arguments, from points, as `fill_gram` rounds them.
  __device__ __forceinline__ void fill_arguments(int first_row) const {
    work_.paths.kernel.is_radial() ? fill<true, false>(first_row) : fill<false, false>(first_row);
  }

  /// Takes the entries for derivatives by the arguments, or for a radial kernel by half of them, and adds what
  /// follows for the columns' features to `sums`. The strip's first chunk, which comes last, stores those.
  template <bool kRadial>
  __device__ __forceinline__ void chain(int first_row, double* sums, bool starts, bool ends) const {
    double weights[kChunkSteps][kColumns];
#pragma unroll
    for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
      weights[entry / kColumns][entry % kColumns] = at(entry / kColumns, column_of(entry % kColumns));
    }
    const int count = work_.paths.y.count;
    double* slopes = work_.slopes + std::int64_t{lane_.number} * work_.paths.channels * count + first_column_;
    sums += threadIdx.x;
    for_each_channel(first_row, [&](const double(&x)[kChunkSteps], const double(&y)[kColumns]) {
      double totals[kColumns];
#pragma unroll
      for (int turn = 0; turn < kColumns; ++turn) {
        const double earlier = starts ? 0 : sums[turn * kWarpLanes];
        double sum = 0;
#pragma unroll
        for (int step = 0; step < kChunkSteps; ++step) {
          sum = fma(weights[step][turn], kRadial ? y[turn] - x[step] : x[step], sum);
        }
        totals[turn] = earlier + sum;
      }
#pragma unroll
      for (int turn = 0; turn < kColumns; ++turn) {
        if (!ends) {
          sums[turn * kWarpLanes] = totals[turn];
        } else if (!lane_.is_spare && first_column_ + column_of(turn) < count) {
          slopes[column_of(turn)] = totals[turn];
        }
      }
      sums += kColumns * kWarpLanes;
      slopes += count;
    });
  }

 private:
  /// Neighbouring lanes start at different columns, so that their loads fall in different banks.
  [[nodiscard]] __device__ static int column_of(int turn) {
    return (turn + threadIdx.x * kColumns / 16) % kColumns;
  }

  template <class Visit>
  __device__ __forceinline__ void for_each_channel(int first_row, const Visit& visit) const {
    const LiftBlock& paths = work_.paths;
    unsigned rows[kChunkSteps];
    unsigned columns[kColumns];
#pragma unroll
    for (int step = 0; step < kChunkSteps; ++step) {
      rows[step] = min(max(first_row + step, 0), paths.x.count - 1);
    }
#pragma unroll
    for (int turn = 0; turn < kColumns; ++turn) {
      columns[turn] = min(first_column_ + column_of(turn), paths.y.count - 1);
    }
    const double* of_rows = lane_.rows;
    const double* of_columns = lane_.columns;
#pragma unroll 2
    for (int channel = 0; channel < paths.channels; ++channel) {
      double x[kChunkSteps];
      double y[kColumns];
#pragma unroll
      for (int turn = 0; turn < kColumns; ++turn) {
        y[turn] = __ldg(of_columns + columns[turn]);
      }
#pragma unroll
      for (int step = 0; step < kChunkSteps; ++step) {
        x[step] = __ldg(of_rows + rows[step]);
      }
      visit(x, y);
      of_rows += paths.x.channel_stride;
      of_columns += paths.y.channel_stride;
    }
  }

  template <bool kRadial, bool kScaled>
  __device__ __forceinline__ void fill(int first_row) const {
    double scales[kColumns];
#pragma unroll
    for (int turn = 0; turn < kColumns; ++turn) {
      scales[turn] = first_column_ + column_of(turn) < work_.paths.y.count ? work_.gram_scale : 0;
    }
    double sums[kChunkSteps][kColumns] = {};
    for_each_channel(first_row, [&](const double(&x)[kChunkSteps], const double(&y)[kColumns]) {
#pragma unroll
      for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
        const int turn = entry % kColumns;
        double& sum = sums[entry / kColumns][turn];
        sum = add_to_argument(sum, kRadial, x[entry / kColumns], kScaled ? y[turn] * scales[turn] : y[turn]);
      }
    });
#pragma unroll
    for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
      at(entry / kColumns, column_of(entry % kColumns)) = sums[entry / kColumns][entry % kColumns];
    }
  }

  const TeamWork& work_;
  const TeamLane& lane_;
  double* entries_;
  int first_column_;
};

}  // namespace sigscope::detail::cuda
