#include "cuda/cuda_contract.hpp"

#include "cuda/path_sums.hpp"
#include "device/cuda_check.hpp"
#include "device/static_kernel.hpp"

namespace sigscope::detail::cuda {
namespace {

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

// For many channels a block takes a tile of the sums, with a square of it in each thread.
constexpr int kTileFeatures = 64;
constexpr int kTileChannels = 32;
constexpr int kTilePartners = 16;
constexpr int kThreadSide = 4;
constexpr int kTileThreads = kTileFeatures * kTileChannels / (kThreadSide * kThreadSide);

/// A row per partner. The odd lengths spread the stores down a column over the banks.
struct ProductOperands {
  double weights[kTilePartners][kTileFeatures + 1];
  double others[kTilePartners][kTileChannels + 1];
};

/// Beyond the block the weights are 0, and features repeat the last.
template <bool kForX>
__device__ void stage(const LiftBlock& block, const BatchView<const double>& weights, std::int64_t pair,
                      int first_feature, int first_channel, int first_partner, ProductOperands& operands) {
  const FeatureRun& own = kForX ? block.x : block.y;
  const FeatureRun& other = kForX ? block.y : block.x;
#pragma unroll
  for (int turn = 0; turn < kTilePartners * kTileFeatures / kTileThreads; ++turn) {
    const int index = turn * kTileThreads + threadIdx.x;
    const int partner = first_partner + (kForX ? index % kTilePartners : index / kTileFeatures);
    const int feature = first_feature + (kForX ? index / kTilePartners : index % kTileFeatures);
    const double* weight =
        kForX ? weights.row(pair, feature) + partner : weights.row(pair, partner) + feature;
    operands.weights[partner - first_partner][feature - first_feature] =
        partner < other.count && feature < own.count ? __ldg(weight) : 0;
  }
  const double* path = other.data + other.offset_of(pair);
#pragma unroll
  for (int turn = 0; turn < kTilePartners * kTileChannels / kTileThreads; ++turn) {
    const int index = turn * kTileThreads + threadIdx.x;
    const int channel = min(first_channel + index / kTilePartners, block.channels - 1);
    operands.others[index % kTilePartners][index / kTilePartners] = __ldg(
        path + channel * other.channel_stride + min(first_partner + index % kTilePartners, other.count - 1));
  }
}

/// `contract` as a tiled matrix product, for an inner product or a squared distance.
template <bool kForX, bool kRadial>
__global__ void __launch_bounds__(kTileThreads, 3)
    contract_tiles(const __grid_constant__ LiftBlock block, const BatchView<const double> weights,
                   const BatchView<double> sums) {
  constexpr int kThreadsAcross = kTileFeatures / kThreadSide;
  constexpr int kEntries = kThreadSide * kThreadSide;
  __shared__ ProductOperands operands;
  const FeatureRun& own = kForX ? block.x : block.y;
  const int channel_tiles = divide_up(block.channels, kTileChannels);
  const int feature_tiles = divide_up(own.count, kTileFeatures);
  const int first_channel = blockIdx.x % channel_tiles * kTileChannels;
  const int first_feature = blockIdx.x / channel_tiles % feature_tiles * kTileFeatures;
  const std::int64_t pair = blockIdx.x / channel_tiles / feature_tiles;
  const auto feature_of = [](int entry) {
    return int(threadIdx.x % kThreadsAcross) + entry % kThreadSide * kThreadsAcross;
  };
  const auto channel_of = [](int entry) {
    return int(threadIdx.x / kThreadsAcross) * kThreadSide + entry / kThreadSide;
  };

  const double* path = own.data + own.offset_of(pair);
  double own_values[kEntries];
  double totals[kEntries] = {};
#pragma unroll
  for (int entry = 0; entry < kEntries; ++entry) {
    own_values[entry] = path[min(first_channel + channel_of(entry), block.channels - 1) * own.channel_stride +
                             min(first_feature + feature_of(entry), own.count - 1)];
  }
  for (int first = 0; first < (kForX ? block.y : block.x).count; first += kTilePartners) {
    stage<kForX>(block, weights, pair, first_feature, first_channel, first, operands);
    __syncthreads();
#pragma unroll 4
    for (int partner = 0; partner < kTilePartners; ++partner) {
#pragma unroll
      for (int entry = 0; entry < kEntries; ++entry) {
        const double other = operands.others[partner][channel_of(entry)];
        totals[entry] = fma(operands.weights[partner][feature_of(entry)],
                            kRadial ? own_values[entry] - other : other, totals[entry]);
      }
    }
    __syncthreads();
  }
#pragma unroll
  for (int entry = 0; entry < kEntries; ++entry) {
    const int channel = first_channel + channel_of(entry);
    const int feature = first_feature + feature_of(entry);
    if (channel < block.channels && feature < own.count) {
      sums.row(pair, channel)[feature] = kRadial ? 2 * totals[entry] : totals[entry];
    }
  }
}

}  // namespace

template <bool kForX>
void add_gradient(Backend& backend, cudaStream_t stream, const LiftBlock& block, Argument argument,
                  const BatchView<const double>& weights, double* gradient) {
  constexpr int kTallestGrid = 1024;
  constexpr int kFewestChannelsForTiles = 13;
  const FeatureRun& run = kForX ? block.x : block.y;
  const std::int64_t entries = std::int64_t{block.channels} * run.count;
  const Buffer<double> buffer = backend.allocate<double>(block.pairs * entries);
  const BatchView<double> sums{buffer.get(), run.count, entries};
  if (block.channels >= kFewestChannelsForTiles && (argument == kDot || argument == kR2)) {
    const auto kernel = argument == kR2 ? contract_tiles<kForX, true> : contract_tiles<kForX, false>;
    kernel<<<block.pairs * divide_up(run.count, kTileFeatures) * divide_up(block.channels, kTileChannels),
             kTileThreads, 0, stream>>>(block, weights, sums);
  } else {
    const dim3 squares(block.pairs * divide_up(run.count, kSquare),
                       std::min(divide_up(block.channels, kChannelsAtOnce), kTallestGrid));
    contract<kForX><<<squares, dim3(kSquare, kSquare), 0, stream>>>(block, argument, weights, sums);
  }
  check_launch();
  add_to_paths(backend, stream, {run, block.pairs, block.channels, buffer.get()}, gradient);
}

template void add_gradient<false>(Backend&, cudaStream_t, const LiftBlock&, Argument,
                                  const BatchView<const double>&, double*);
template void add_gradient<true>(Backend&, cudaStream_t, const LiftBlock&, Argument,
                                 const BatchView<const double>&, double*);

}  // namespace sigscope::detail::cuda
