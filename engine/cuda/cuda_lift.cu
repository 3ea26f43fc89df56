#include "cuda/cuda_lift.hpp"

#include <cuda_pipeline_primitives.h>

#include "cuda/cuda_contract.hpp"
#include "cuda/cuda_formula.hpp"
#include "cuda/static_values.cuh"
#include "cuda/warp_size.hpp"
#include "device/cuda_check.hpp"
#include "device/moving_arguments.hpp"

namespace sigscope::detail::cuda {
namespace {

// A warp takes a square patch of features as a matrix product, with 8 rows and 4 columns of it in each lane.
constexpr int kSide = kWarpLanes;
constexpr int kLaneRows = 8;
constexpr int kLaneColumns = 4;
constexpr int kPatchesPerBlock = 4;

/// With one more row and column, for the second differences.
using Arguments = double[kSide + 1][kSide + 1];

struct Patch {
  std::int64_t pair;
  int first_row;
  int first_column;
};

struct Patches {
  int down;
  int across;

  Patches(int rows, int columns) : down(divide_up(rows, kSide)), across(divide_up(columns, kSide)) {}

  [[nodiscard]] unsigned blocks(int pairs) const {
    return static_cast<unsigned>(
        divide_up<std::int64_t>(std::int64_t{pairs} * down * across, kPatchesPerBlock));
  }
  [[nodiscard]] __device__ Patch own() const {
    const unsigned index = blockIdx.x * kPatchesPerBlock + threadIdx.y;
    return {index / across / down, static_cast<int>(index / across % down) * kSide,
            static_cast<int>(index % across) * kSide};
  }
};

/// Some channels of a patch's features. Two of these take turns in the memory of the arguments.
struct alignas(16) Features {
  static constexpr int kChannels = 8;
  double x[kChannels][kSide + 2];
  double y[kChannels][kSide + 2];
};

union PatchMemory {
  Features features[2];
  Arguments arguments;
};

/// Starts copying them. Those past the end of a run repeat its last one.
__device__ void request(const FeatureRun& run, const double* path, int first, int channels,
                        double (&target)[Features::kChannels][kSide + 2]) {
  const int lane = threadIdx.x;
  const double* source = path + min(first + lane, run.count - 1);
#pragma unroll
  for (int channel = 0; channel < Features::kChannels; ++channel, source += run.channel_stride) {
    if (channel < channels) {
      __pipeline_memcpy_async(&target[channel][lane], source, sizeof(double));
    }
  }
  if (lane < channels) {
    __pipeline_memcpy_async(&target[lane][kSide],
                            path + lane * run.channel_stride + min(first + kSide, run.count - 1),
                            sizeof(double));
  }
}

/// A lane's share of a patch's arguments.
template <class Scalar, bool kRadial, bool kWithRim>
struct LaneSums {
  Scalar inner[kLaneRows * kLaneColumns] = {};
  double bottom = 0;
  double right = 0;
  double corner = 0;

  static __device__ int row_of(int entry) {
    return threadIdx.x / kLaneRows * kLaneRows + entry / kLaneColumns;
  }
  static __device__ int column_of(int entry) {
    return threadIdx.x % kLaneRows + entry % kLaneColumns * kLaneRows;
  }

  __device__ __forceinline__ void add_channel(const double* x, const double* y) {
#pragma unroll
    for (int entry = 0; entry < kLaneRows * kLaneColumns; ++entry) {
      inner[entry] = with_channel<kRadial, Scalar>(inner[entry], x[row_of(entry)], y[column_of(entry)]);
    }
    if constexpr (kWithRim) {
      bottom = add_to_argument(bottom, kRadial, x[kSide], y[threadIdx.x]);
      right = add_to_argument(right, kRadial, x[threadIdx.x], y[kSide]);
      corner = add_to_argument(corner, kRadial, x[kSide], y[kSide]);
    }
  }

  __device__ __forceinline__ void store(Arguments& arguments) const {
#pragma unroll
    for (int entry = 0; entry < kLaneRows * kLaneColumns; ++entry) {
      arguments[row_of(entry)][column_of(entry)] = inner[entry];
    }
    arguments[kSide][threadIdx.x] = bottom;
    arguments[threadIdx.x][kSide] = right;
    if (threadIdx.x == 0) {
      arguments[kSide][kSide] = corner;
    }
  }
};

template <class Scalar, bool kRadial, bool kWithRim>
__device__ void sum_arguments(const LiftBlock& block, const Patch& patch, PatchMemory& memory) {
  const double* x = block.x.data + block.x.offset_of(patch.pair);
  const double* y = block.y.data + block.y.offset_of(patch.pair);
  const auto channels_from = [&](int first) { return min(block.channels - first, Features::kChannels); };
  const auto features_from = [&](int first) -> Features& {
    return memory.features[first / Features::kChannels % 2];
  };
  const auto request_from = [&](int first) {
    request(block.x, x + first * block.x.channel_stride, patch.first_row, channels_from(first),
            features_from(first).x);
    request(block.y, y + first * block.y.channel_stride, patch.first_column, channels_from(first),
            features_from(first).y);
    __pipeline_commit();
  };
  LaneSums<Scalar, kRadial, kWithRim> sums;
  request_from(0);
  for (int first = 0; first < block.channels; first += Features::kChannels) {
    __pipeline_wait_prior(0);
    __syncwarp();
    request_from(first + Features::kChannels);
    const Features& features = features_from(first);
#pragma unroll 1
    for (int channel = 0; channel < channels_from(first); ++channel) {
      sums.add_channel(features.x[channel], features.y[channel]);
    }
  }
  __syncwarp();
  sums.store(memory.arguments);
  __syncwarp();
}

/// Turns the arguments into the static kernel's values.
__device__ void evaluate(const LiftBlock& block, Arguments& arguments) {
  const double rate = rbf_rate(block.kernel);
  const auto each = [&](const auto& value_of) {
#pragma unroll 5
    for (int index = threadIdx.x; index < (kSide + 1) * (kSide + 1); index += kWarpLanes) {
      double& entry = (&arguments[0][0])[index];
      entry = value_of(entry);
    }
  };
  if (block.is_float32) {
    each([&](double argument) { return rbf_value<float>(argument, rate); });
  } else if (block.kernel.kind == StaticKernelKind::kRbf) {
    each([&](double argument) { return rbf_value<double>(argument, rate); });
  } else {
    each([&](double argument) { return any_static_value(block.kernel, argument); });
  }
  __syncwarp();
}

template <class Value>
__device__ double difference_at(const Arguments& values, int row, int column) {
  const auto along = [&](int line) {
    return static_cast<Value>(values[line][column + 1]) - static_cast<Value>(values[line][column]);
  };
  return along(row + 1) - along(row);
}

/// Of accumulating paths, an entry is the static kernel at its lower right corner, and 0 in the padding.
__device__ void store_ends(const LiftBlock& block, const Patch& patch, const Arguments& values, int rows,
                           const BatchView<double>& gram) {
  const int column = patch.first_column + threadIdx.x;
  const int own_rows =
      column < block.y.steps_of(patch.pair) ? block.x.steps_of(patch.pair) - patch.first_row : 0;
  for (int row = 0; row < rows; ++row) {
    gram.row(patch.pair, patch.first_row + row)[column] =
        row < own_rows ? values[row + 1][threadIdx.x + 1] : 0;
  }
}

template <bool kRadial, bool kOfPoints, class Scalar = double>
__global__ void __launch_bounds__(kWarpLanes* kPatchesPerBlock, 4)
    fill(const __grid_constant__ LiftBlock block, const Patches patches, const BatchView<double> gram) {
  __shared__ PatchMemory shared[kPatchesPerBlock];
  Arguments& arguments = shared[threadIdx.y].arguments;
  const Patch patch = patches.own();
  if (patch.pair >= block.pairs) {
    return;
  }
  sum_arguments<Scalar, kRadial, kOfPoints>(block, patch, shared[threadIdx.y]);
  if constexpr (kOfPoints) {
    evaluate(block, arguments);
  }
  const int lane = threadIdx.x;
  const int rows =
      patch.first_column + lane < block.columns() ? min(kSide, block.rows() - patch.first_row) : 0;
  if (kOfPoints && block.x.accumulates()) {
    store_ends(block, patch, arguments, rows, gram);
    return;
  }
#pragma unroll 4
  for (int row = 0; row < rows; ++row) {
    double entry = arguments[row][lane];
    if constexpr (kOfPoints) {
      entry = block.is_float32 ? difference_at<float>(arguments, row, lane)
                               : difference_at<double>(arguments, row, lane);
    }
    gram.row(patch.pair, patch.first_row + row)[patch.first_column + lane] = entry;
  }
}

/// A lane's column of `weigh` for accumulating paths.
__device__ void weigh_ends(const LiftBlock& block, const Patch& patch, const Arguments& arguments,
                           const BatchView<const double>& gram_gradient, const BatchView<double>& weights) {
  const int column = patch.first_column + threadIdx.x;
  const int own_rows = block.x.steps_of(patch.pair);
  const int own_columns = block.y.steps_of(patch.pair);
  for (int row = patch.first_row; row < min(patch.first_row + kSide, block.x.count); ++row) {
    weights.row(patch.pair, row)[column] =
        any_static_slope(block.kernel, arguments[row - patch.first_row][threadIdx.x]) *
        end_gradient(own_rows, own_columns, gram_gradient, patch.pair, row, column);
  }
}

/// The derivative with respect to the static kernel's argument, at each pair of points.
template <bool kRadial>
__global__ void __launch_bounds__(kWarpLanes* kPatchesPerBlock, 4)
    weigh(const __grid_constant__ LiftBlock block, const Patches patches,
          const BatchView<const double> gram_gradient, const BatchView<double> weights) {
  __shared__ PatchMemory shared[kPatchesPerBlock];
  Arguments& arguments = shared[threadIdx.y].arguments;
  const Patch patch = patches.own();
  if (patch.pair >= block.pairs) {
    return;
  }
  sum_arguments<double, kRadial, false>(block, patch, shared[threadIdx.y]);
  const int column = patch.first_column + threadIdx.x;
  if (column >= block.y.count) {
    return;
  }
  if (block.x.accumulates()) {
    weigh_ends(block, patch, arguments, gram_gradient, weights);
    return;
  }
  // `corner_gradient`, with all of a column's loads on their way at once.
  double differences[kSide + 1];
  const double* line = gram_gradient.row(patch.pair, patch.first_row - 1) + column;
#pragma unroll
  for (int offset = 0; offset <= kSide; ++offset, line += gram_gradient.row_stride) {
    const bool is_inside = static_cast<unsigned>(patch.first_row + offset - 1) < block.x.count - 1U;
    differences[offset] = (is_inside && column < block.y.count - 1 ? __ldg(line) : 0) -
                          (is_inside && column > 0 ? __ldg(line - 1) : 0);
  }
  const auto each = [&](const auto& slope_of) {
    double* weight = weights.row(patch.pair, patch.first_row) + column;
#pragma unroll
    for (int offset = 0; offset < kSide; ++offset, weight += weights.row_stride) {
      const double slope = slope_of(arguments[offset][threadIdx.x]);
      if (patch.first_row + offset < block.x.count) {
        *weight = slope * (differences[offset + 1] - differences[offset]);
      }
    }
  };
  if (block.kernel.kind == StaticKernelKind::kRbf) {
    each([rate = rbf_rate(block.kernel)](double argument) {
      return rate * rbf_value<double>(argument, rate);
    });
  } else {
    each([&](double argument) { return any_static_slope(block.kernel, argument); });
  }
}

const dim3 kThreads(kWarpLanes, kPatchesPerBlock);

}  // namespace

void fill_gram(cudaStream_t stream, const LiftBlock& block, const BatchView<double>& gram) {
  if (block.kernel.kind == StaticKernelKind::kFormula) {
    fill_from_formula(stream, block, gram);
    return;
  }
  const Patches patches(block.rows(), block.columns());
  const auto kernel = block.kernel.is_radial() ? fill<true, true>
                      : block.has_points()     ? fill<false, true>
                      : block.is_float32       ? fill<false, false, float>
                                               : fill<false, false>;
  kernel<<<patches.blocks(block.pairs), kThreads, 0, stream>>>(block, patches, gram);
  check_launch();
}

void chain_rule(Backend& backend, cudaStream_t stream, const LiftBlock& block,
                const BatchView<const double>& gram_gradient, const FeatureGradients& gradients) {
  const std::int64_t entries = block.has_points() ? std::int64_t{block.x.count} * block.y.count : 0;
  const Buffer<double> buffer = backend.allocate<double>(block.pairs * entries);
  const BatchView<double> scratch{buffer.get(), block.y.count, entries};
  const BatchView<const double> weights =
      block.has_points() ? BatchView<const double>{buffer.get(), block.y.count, entries} : gram_gradient;
  for (const Argument argument : wanted_arguments(block.kernel, gradients)) {
    if (block.kernel.kind == StaticKernelKind::kFormula) {
      weigh_by_formula(stream, block, argument, gram_gradient, scratch);
    } else if (block.has_points()) {
      const Patches patches(block.x.count, block.y.count);
      const auto kernel = block.kernel.is_radial() ? weigh<true> : weigh<false>;
      kernel<<<patches.blocks(block.pairs), kThreads, 0, stream>>>(block, patches, gram_gradient, scratch);
    }
    if (argument == kSigma) {
      LiftBlock one_channel = block;
      one_channel.channels = 1;
      add_gradient<true>(backend, stream, one_channel, argument, weights, gradients.sigma);
      continue;
    }
    if (argument != kYy && gradients.x != nullptr) {
      add_gradient<true>(backend, stream, block, argument, weights, gradients.x);
    }
    if (argument != kXx && gradients.y != nullptr) {
      add_gradient<false>(backend, stream, block, argument, weights, gradients.y);
    }
  }
}

}  // namespace sigscope::detail::cuda
