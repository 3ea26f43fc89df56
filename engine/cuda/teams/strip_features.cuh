// A chunk's gram, and the chain rule through it. Both are small matrix products in registers, for any number
// of channels.
#pragma once

#include "cuda/static_values.cuh"
#include "cuda/teams/gram_tile.cuh"
#include "cuda/teams/team_lane.cuh"

namespace sigscope::detail::cuda {

/// The features of a lane's columns in one strip, against those of any chunk's rows. Beyond either end of a
/// path they repeat that end.
template <class Scalar, int kColumns>
class StripFeatures {
 public:
  using Entries = ChunkEntries<Scalar, kColumns>;

  /// It copies the columns, with the lanes side by side: as a path lies, each load would touch a dozen cache
  /// lines. Increments are scaled to give z, and are 0 beyond the path.
  __device__ StripFeatures(const TeamWork& work, const TeamLane& lane, int strip, const WarpMemory& memory)
      : work_(work),
        lane_(lane),
        first_column_((strip * work.shape.lanes + lane.rank) * kColumns),
        window_(memory.windows() + lane.team * work.shape.window),
        windows_stride_(kWarpLanes / work.shape.lanes * work.shape.window),
        columns_(reinterpret_cast<Scalar*>(memory.columns()) + threadIdx.x),
        sums_(reinterpret_cast<Scalar*>(memory.sums()) + threadIdx.x) {
    const FeatureRun& run = work.paths.y;
#pragma unroll 2
    for (int channel = 0; channel < work.paths.channels; ++channel) {
#pragma unroll
      for (int column = 0; column < kColumns; ++column) {
        const int index = first_column_ + column;
        const double scale = work.paths.has_points() ? 1 : (index < run.count ? work.gram_scale : 0);
        columns_[place_of(channel, column)] = static_cast<Scalar>(
            scale * __ldg(lane.columns + channel * run.channel_stride + min(index, run.count - 1)));
      }
    }
  }

  [[nodiscard]] __device__ int first_column() const { return first_column_; }

  /// Starts copying a chunk's rows to shared memory, for `await_rows`.
  __device__ __forceinline__ void request_rows(int first_step) const {
    const FeatureRun& run = work_.paths.x;
    const int lanes = work_.shape.lanes;
    __syncwarp();
#pragma unroll 1
    for (int place = lane_.rank; place < lanes - 1 + kChunkSteps; place += lanes) {
      const double* source = lane_.rows + min(max(first_step + place - (lanes - 1), 0), run.count - 1);
      double* target = window_ + place;
#pragma unroll 2
      for (int channel = 0; channel < work_.paths.channels; ++channel) {
        __pipeline_memcpy_async(target, source, sizeof(double));
        source += run.channel_stride;
        target += windows_stride_;
      }
    }
  }

  /// Completes all the warp's copies. The calls that follow use those rows.
  __device__ __forceinline__ void await_rows() const {
    await_copies();
    if constexpr (std::is_same_v<Scalar, float>) {
      // The windows' gaps are rounded too, which does no harm.
      double* windows = window_ - lane_.team * work_.shape.window;
#pragma unroll 4
      for (int place = threadIdx.x; place < work_.shape.windows; place += kWarpLanes) {
        windows[place] = __hiloint2double(0, __float_as_int(static_cast<float>(windows[place])));
      }
      __syncwarp();
    }
  }

  /// The static kernel's, as `fill_gram` rounds them.
  template <bool kRadial>
  [[nodiscard]] __device__ __forceinline__ Entries arguments() const {
    Entries sums{};
    for_each_channel<false>([&](const Operands& operands, Scalar* /*sums*/) {
#pragma unroll
      for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
        sums.of[entry] =
            with_channel<kRadial>(sums.of[entry], operands.x[entry / kColumns], operands.y[entry % kColumns]);
      }
    });
    return sums;
  }

  template <class Value>
  __device__ __forceinline__ void clear_outside_grid(int first_step,
                                                     ChunkEntries<Value, kColumns>& entries) const {
    const int rows = work_.paths.x.count;
    if (first_step < work_.shape.lanes - 1 || first_step + kChunkSteps > rows) {
#pragma unroll
      for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
        const int row = first_step + entry / kColumns - lane_.rank;
        entries.of[entry] = row >= 0 && row < rows ? entries.of[entry] : 0;
      }
    }
  }

  /// For accumulating paths, whose entries are of their points.
  __device__ __forceinline__ void clear_padding(int first_step, Entries& entries) const {
    const int last_step = work_.paths.x.steps_of(lane_.pair) + lane_.rank - first_step;
    const int last_column = work_.paths.y.steps_of(lane_.pair) - first_column_;
#pragma unroll
    for (int entry = 0; entry < kChunkSteps * kColumns; ++entry) {
      entries.of[entry] =
          entry / kColumns <= last_step && entry % kColumns <= last_column ? entries.of[entry] : 0;
    }
  }

  __device__ void clear_sums() const {
    for (int place = 0; place < work_.paths.channels * kColumns; ++place) {
      sums_[place * kWarpLanes] = 0;
    }
  }

  /// Adds to the sums what follows for the columns' features from the derivatives by the arguments, but for a
  /// radial kernel's factor of 2.
  template <bool kRadial>
  __device__ __forceinline__ void chain(const Entries& slopes) const {
    for_each_channel<true>([&](const Operands& operands, Scalar* sums) {
#pragma unroll
      for (int column = 0; column < kColumns; ++column) {
        Scalar sum = operands.sums[column];
#pragma unroll
        for (int step = 0; step < kChunkSteps; ++step) {
          const Scalar x = operands.x[step];
          sum = fma(slopes.of[step * kColumns + column], kRadial ? operands.y[column] - x : x, sum);
        }
        sums[place_of(0, column)] = sum;
      }
    });
  }

  __device__ void deliver_sums(double factor) const {
    const int count = work_.paths.y.count;
    double* slopes = work_.slopes + std::int64_t{lane_.number} * work_.paths.channels * count + first_column_;
    for (int channel = 0; channel < work_.paths.channels && !lane_.is_spare; ++channel, slopes += count) {
      Scalar sums[kColumns];
#pragma unroll
      for (int column = 0; column < kColumns; ++column) {
        sums[column] = sums_[place_of(channel, column)];
      }
#pragma unroll
      for (int column = 0; column < kColumns; ++column) {
        if (first_column_ + column < count) {
          slopes[column] = factor * sums[column];
        }
      }
    }
  }

 private:
  struct Operands {
    Scalar x[kChunkSteps];
    Scalar y[kColumns];
    Scalar sums[kColumns];
  };

  [[nodiscard]] static __device__ int place_of(int channel, int column) {
    return (channel * kColumns + column) * kWarpLanes;
  }

  /// A float is rounded in place, into a double's low word.
  [[nodiscard]] static __device__ Scalar from_window(double feature) {
    if constexpr (std::is_same_v<Scalar, float>) {
      return __int_as_float(__double2loint(feature));
    } else {
      return feature;
    }
  }

  /// Loads a few channels' operands before it visits any, so that the waits overlap.
  template <bool kWithSums, int kAtOnce = 2, class Visit>
  __device__ __forceinline__ void for_each_channel(const Visit& visit, int first = 0) const {
    const double* rows = window_ + work_.shape.lanes - 1 - lane_.rank + first * windows_stride_;
    const Scalar* columns = columns_ + place_of(first, 0);
    Scalar* sums = sums_ + place_of(first, 0);
#pragma unroll 1
    for (; first + kAtOnce <= work_.paths.channels; first += kAtOnce) {
      Operands operands[kAtOnce];
#pragma unroll
      for (int offset = 0; offset < kAtOnce; ++offset, rows += windows_stride_) {
#pragma unroll
        for (int column = 0; column < kColumns; ++column) {
          operands[offset].y[column] = columns[place_of(offset, column)];
          operands[offset].sums[column] = kWithSums ? sums[place_of(offset, column)] : 0;
        }
#pragma unroll
        for (int step = 0; step < kChunkSteps; ++step) {
          operands[offset].x[step] = from_window(rows[step]);
        }
      }
#pragma unroll
      for (int offset = 0; offset < kAtOnce; ++offset) {
        visit(operands[offset], sums + place_of(offset, 0));
      }
      columns += place_of(kAtOnce, 0);
      sums += place_of(kAtOnce, 0);
    }
    if constexpr (kAtOnce > 1) {
      for_each_channel<kWithSums, 1>(visit, first);
    }
  }

  const TeamWork& work_;
  const TeamLane& lane_;
  int first_column_;
  double* window_;
  int windows_stride_;
  Scalar* columns_;
  Scalar* sums_;
};

}  // namespace sigscope::detail::cuda
