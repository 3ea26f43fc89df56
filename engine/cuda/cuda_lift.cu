#include "cuda/cuda_lift.hpp"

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
    return static_cast<unsigned>(divide_up<std::int64_t>(std::int64_t{pairs} * down * across, kPatchesPerBlock));
  }
  [[nodiscard]] __device__ Patch own() const {
    const unsigned index = blockIdx.x * kPatchesPerBlock + threadIdx.y;
    return {index / across / down, static_cast<int>(index / across % down) * kSide,
            static_cast<int>(index % across) * kSide};
  }
};

/// Features past the end of a run repeat its last one.
template <bool kRadial, bool kWithRim>
__device__ void sum_arguments(const LiftBlock& block, const Patch& patch, Arguments& arguments) {
  const int lane = threadIdx.x;
  const auto row_of = [&](int index) { return lane / kLaneRows + index * kLaneColumns; };
  const auto column_of = [&](int index) { return lane % kLaneRows + index * kLaneRows; };
  const double* x = block.x.data + block.x.offset_of(patch.pair);
  const double* y = block.y.data + block.y.offset_of(patch.pair);
  const auto x_at = [&](int row) { return __ldg(x + unsigned(min(patch.first_row + row, block.x.count - 1))); };
  const auto y_at = [&](int column) { return __ldg(y + unsigned(min(patch.first_column + column, block.y.count - 1))); };
  double sums[kLaneRows * kLaneColumns] = {};
  double bottom = 0;
  double right = 0;
  double corner = 0;
  for (int channel = 0; channel < block.channels; ++channel) {
#pragma unroll
    for (int entry = 0; entry < kLaneRows * kLaneColumns; ++entry) {
      sums[entry] = add_to_argument(sums[entry], kRadial, x_at(row_of(entry / kLaneColumns)),
                                    y_at(column_of(entry % kLaneColumns)));
    }
    if constexpr (kWithRim) {
      bottom = add_to_argument(bottom, kRadial, x_at(kSide), y_at(lane));
      right = add_to_argument(right, kRadial, x_at(lane), y_at(kSide));
      corner = add_to_argument(corner, kRadial, x_at(kSide), y_at(kSide));
    }
    x += block.x.channel_stride;
    y += block.y.channel_stride;
  }
#pragma unroll
  for (int entry = 0; entry < kLaneRows * kLaneColumns; ++entry) {
    arguments[row_of(entry / kLaneColumns)][column_of(entry % kLaneColumns)] = sums[entry];
  }
  arguments[kSide][lane] = bottom;
  arguments[lane][kSide] = right;
  if (lane == 0) {
    arguments[kSide][kSide] = corner;
  }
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
  if (block.has_float32_values) {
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

template <bool kRadial, bool kDifferenced>
__global__ void __launch_bounds__(kWarpLanes* kPatchesPerBlock, 4)
    fill(const __grid_constant__ LiftBlock block, const Patches patches, const BatchView<double> gram) {
  __shared__ Arguments shared[kPatchesPerBlock];
  Arguments& arguments = shared[threadIdx.y];
  const Patch patch = patches.own();
  if (patch.pair >= block.pairs) {
    return;
  }
  sum_arguments<kRadial, kDifferenced>(block, patch, arguments);
  if constexpr (kDifferenced) {
    evaluate(block, arguments);
  }
  const int lane = threadIdx.x;
  const int rows = patch.first_column + lane < block.columns() ? min(kSide, block.rows() - patch.first_row) : 0;
#pragma unroll 4
  for (int row = 0; row < rows; ++row) {
    double entry = arguments[row][lane];
    if constexpr (kDifferenced) {
      entry = block.has_float32_values ? difference_at<float>(arguments, row, lane)
                                       : difference_at<double>(arguments, row, lane);
    }
    gram.row(patch.pair, patch.first_row + row)[patch.first_column + lane] = entry;
  }
}

/// The derivative with respect to the static kernel's argument, at each pair of points.
template <bool kRadial>
__global__ void __launch_bounds__(kWarpLanes* kPatchesPerBlock, 4)
    weigh(const __grid_constant__ LiftBlock block, const Patches patches,
          const BatchView<const double> gram_gradient, const BatchView<double> weights) {
  __shared__ Arguments shared[kPatchesPerBlock];
  Arguments& arguments = shared[threadIdx.y];
  const Patch patch = patches.own();
  if (patch.pair >= block.pairs) {
    return;
  }
  sum_arguments<kRadial, false>(block, patch, arguments);
  const int column = patch.first_column + threadIdx.x;
  const int rows = column < block.y.count ? min(kSide, block.x.count - patch.first_row) : 0;
  const auto entry_at = [&](int i, int j) {
    return i >= 0 && j >= 0 && i < block.rows() && j < block.columns() ? __ldg(gram_gradient.row(patch.pair, i) + j)
                                                                       : 0.0;
  };
  const auto each = [&](const auto& slope_of) {
    double above = entry_at(patch.first_row - 1, column) - entry_at(patch.first_row - 1, column - 1);
#pragma unroll 8
    for (int offset = 0; offset < rows; ++offset) {
      const int row = patch.first_row + offset;
      const double here = entry_at(row, column) - entry_at(row, column - 1);
      weights.row(patch.pair, row)[column] = slope_of(arguments[offset][threadIdx.x]) * (here - above);
      above = here;
    }
  };
  if (block.kernel.kind == StaticKernelKind::kRbf) {
    each([rate = rbf_rate(block.kernel)](double argument) { return rate * rbf_value<double>(argument, rate); });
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
                      : block.is_differenced() ? fill<false, true>
                                               : fill<false, false>;
  kernel<<<patches.blocks(block.pairs), kThreads, 0, stream>>>(block, patches, gram);
  check_launch();
}

void chain_rule(Backend& backend, cudaStream_t stream, const LiftBlock& block,
                const BatchView<const double>& gram_gradient, const FeatureGradients& gradients) {
  const std::int64_t entries = block.is_differenced() ? std::int64_t{block.x.count} * block.y.count : 0;
  const Buffer<double> buffer = backend.allocate<double>(block.pairs * entries);
  const BatchView<double> scratch{buffer.get(), block.y.count, entries};
  const BatchView<const double> weights =
      block.is_differenced() ? BatchView<const double>{buffer.get(), block.y.count, entries} : gram_gradient;
  for (const Argument argument : wanted_arguments(block.kernel, gradients)) {
    if (block.kernel.kind == StaticKernelKind::kFormula) {
      weigh_by_formula(stream, block, argument, gram_gradient, scratch);
    } else if (block.is_differenced()) {
      const Patches patches(block.x.count, block.y.count);
      const auto kernel = block.kernel.is_radial() ? weigh<true> : weigh<false>;
      kernel<<<patches.blocks(block.pairs), kThreads, 0, stream>>>(
          block, patches, gram_gradient, scratch);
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
