#include "cuda/cuda_lift.hpp"

#include "cuda/cuda_formula.hpp"
#include "cuda/path_sums.hpp"
#include "device/cuda_check.hpp"
#include "device/moving_arguments.hpp"
#include "device/static_kernel.hpp"

namespace sigscope::detail::cuda {
namespace {

// A warp takes a patch of the features: a column per lane, and a few rows that share each load of Y.
constexpr int kWarp = 32;
constexpr int kPatchRows = 16;
constexpr int kPatchesPerBlock = 4;

struct Patch {
  std::int64_t pair;
  int first_row;
  int column;
};

/// Patches start every `rows_step` rows and `columns_step` columns.
struct Patches {
  int rows_step;
  int columns_step;
  int down;
  int across;

  [[nodiscard]] unsigned blocks(int pairs) const {
    return static_cast<unsigned>(
        divide_up<std::int64_t>(std::int64_t{pairs} * down * across, kPatchesPerBlock));
  }
  [[nodiscard]] __device__ Patch own() const {
    const unsigned index = blockIdx.x * kPatchesPerBlock + threadIdx.y;
    return {index / across / down, static_cast<int>(index / across % down) * rows_step,
            static_cast<int>(index % across * columns_step + threadIdx.x)};
  }
};

/// Features past the end of a run repeat its last one.
template <bool kRadial>
__device__ void sum_arguments(const LiftBlock& block, const Patch& patch, double (&arguments)[kPatchRows]) {
  const double* x = block.x.data + block.x.offset_of(patch.pair);
  const double* y = block.y.data + block.y.offset_of(patch.pair) + min(patch.column, block.y.count - 1);
  for (int channel = 0; channel < block.channels; ++channel) {
    const double y_value = __ldg(y + channel * block.y.channel_stride);
#pragma unroll
    for (int row = 0; row < kPatchRows; ++row) {
      const int index = min(patch.first_row + row, block.x.count - 1);
      arguments[row] = add_to_argument(arguments[row], kRadial,
                                       __ldg(x + channel * block.x.channel_stride + index), y_value);
    }
  }
}

__device__ void patch_arguments(const LiftBlock& block, const Patch& patch, double (&arguments)[kPatchRows]) {
  if (block.kernel.is_radial()) {
    sum_arguments<true>(block, patch, arguments);
  } else {
    sum_arguments<false>(block, patch, arguments);
  }
}

// Called rather than inlined, or each would be compiled once per row of a patch.
__device__ __noinline__ double value_at(const StaticKernel kernel, double argument) {
  return static_value(kernel, argument);
}
__device__ __noinline__ double slope_at(const StaticKernel kernel, double argument) {
  return static_slope(kernel, argument);
}

__global__ void fill(const LiftBlock block, const Patches patches, const BatchView<double> gram) {
  const Patch patch = patches.own();
  if (patch.pair >= block.pairs) {
    return;
  }
  double entries[kPatchRows] = {};
  patch_arguments(block, patch, entries);
  if (block.is_differenced()) {
    double left = value_at(block.kernel, entries[0]);
    double right = __shfl_down_sync(~0U, left, 1);
#pragma unroll
    for (int row = 0; row + 1 < kPatchRows; ++row) {
      const double next_left = value_at(block.kernel, entries[row + 1]);
      const double next_right = __shfl_down_sync(~0U, next_left, 1);
      entries[row] = second_difference(left, right, next_left, next_right);
      left = next_left;
      right = next_right;
    }
  }
  if (static_cast<int>(threadIdx.x) < patches.columns_step && patch.column < block.columns()) {
#pragma unroll
    for (int row = 0; row < kPatchRows; ++row) {
      if (row < patches.rows_step && patch.first_row + row < block.rows()) {
        gram.row(patch.pair, patch.first_row + row)[patch.column] = entries[row];
      }
    }
  }
}

/// The derivative with respect to the static kernel's argument, at each pair of points.
__global__ void weigh(const LiftBlock block, const Patches patches,
                      const BatchView<const double> gram_gradient, const BatchView<double> weights) {
  const Patch patch = patches.own();
  if (patch.pair >= block.pairs || patch.column >= block.y.count) {
    return;
  }
  double arguments[kPatchRows] = {};
  patch_arguments(block, patch, arguments);
#pragma unroll
  for (int offset = 0; offset < kPatchRows; ++offset) {
    const int row = patch.first_row + offset;
    if (row < block.x.count) {
      weights.row(patch.pair, row)[patch.column] =
          slope_at(block.kernel, arguments[offset]) *
          corner_gradient(block.rows(), block.columns(), gram_gradient, patch.pair, row, patch.column);
    }
  }
}

constexpr int kSquare = 16;
constexpr int kChannelsAtOnce = 4;

/// Sums the weights against the other path, for a few features and channels of one path in one pair. Threads
/// always run along the rows of `weights`; they share out the other path's features and add up in a fixed
/// order.
template <bool kForX>
__global__ void contract(const LiftBlock block, Argument argument, const BatchView<const double> weights,
                         const BatchView<double> sums) {
  __shared__ double shares[kChannelsAtOnce][kSquare][kSquare + 1];
  const FeatureRun& own = kForX ? block.x : block.y;
  const FeatureRun& other = kForX ? block.y : block.x;
  const int groups = divide_up(own.count, kSquare);
  const std::int64_t pair = blockIdx.x / groups;
  const int slot = kForX ? threadIdx.y : threadIdx.x;
  const int share = kForX ? threadIdx.x : threadIdx.y;
  const int feature = blockIdx.x % groups * kSquare + slot;
  const int clamped = min(feature, own.count - 1);

  for (int first = blockIdx.y * kChannelsAtOnce; first < block.channels;
       first += gridDim.y * kChannelsAtOnce) {
    double own_values[kChannelsAtOnce];
    const double* other_values[kChannelsAtOnce];
    double totals[kChannelsAtOnce] = {};
#pragma unroll
    for (int offset = 0; offset < kChannelsAtOnce; ++offset) {
      const int channel = min(first + offset, block.channels - 1);
      own_values[offset] = own.data[own.offset_of(pair) + channel * own.channel_stride + clamped];
      other_values[offset] = other.data + other.offset_of(pair) + channel * other.channel_stride;
    }
#pragma unroll 4
    for (int partner = share; partner < other.count; partner += kSquare) {
      const double weight = kForX ? weights.row(pair, clamped)[partner] : weights.row(pair, partner)[clamped];
#pragma unroll
      for (int offset = 0; offset < kChannelsAtOnce; ++offset) {
        totals[offset] +=
            weight * argument_slope(argument, own_values[offset], other_values[offset][partner]);
      }
    }
#pragma unroll
    for (int offset = 0; offset < kChannelsAtOnce; ++offset) {
      shares[offset][slot][share] = totals[offset];
    }
    __syncthreads();
    if (share < kChannelsAtOnce && first + share < block.channels && feature < own.count) {
      double total = 0;
      for (int index = 0; index < kSquare; ++index) {
        total += shares[share][slot][index];
      }
      sums.row(pair, first + share)[feature] = total;
    }
    __syncthreads();
  }
}

Patches cover(int rows, int columns, int overlap) {
  return {kPatchRows - overlap, kWarp - overlap, divide_up(rows, kPatchRows - overlap),
          divide_up(columns, kWarp - overlap)};
}

template <bool kForX>
void add_gradient(Backend& backend, cudaStream_t stream, const LiftBlock& block, Argument argument,
                  const BatchView<const double>& weights, double* gradient) {
  constexpr std::int64_t kTallestGrid = 1024;
  const FeatureRun& run = kForX ? block.x : block.y;
  const std::int64_t entries = std::int64_t{block.channels} * run.count;
  const Buffer<double> buffer = backend.allocate<double>(block.pairs * entries);
  const BatchView<double> sums{buffer.get(), run.count, entries};
  const auto height = [&](std::int64_t items, std::int64_t each) {
    return static_cast<unsigned>(std::min(divide_up(items, each), kTallestGrid));
  };
  const dim3 squares(block.pairs * divide_up(run.count, kSquare), height(block.channels, kChannelsAtOnce));
  contract<kForX><<<squares, dim3(kSquare, kSquare), 0, stream>>>(block, argument, weights, sums);
  check_launch();
  add_to_paths(backend, stream, {run, block.pairs, block.channels, buffer.get()}, gradient);
}

}  // namespace

void fill_gram(cudaStream_t stream, const LiftBlock& block, const BatchView<double>& gram) {
  if (block.kernel.kind == StaticKernelKind::kFormula) {
    fill_from_formula(stream, block, gram);
    return;
  }
  const Patches patches = cover(block.rows(), block.columns(), block.is_differenced() ? 1 : 0);
  fill<<<patches.blocks(block.pairs), dim3(kWarp, kPatchesPerBlock), 0, stream>>>(block, patches, gram);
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
      const Patches patches = cover(block.x.count, block.y.count, 0);
      weigh<<<patches.blocks(block.pairs), dim3(kWarp, kPatchesPerBlock), 0, stream>>>(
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
