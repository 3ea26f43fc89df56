#include "cuda/path_sums.hpp"

#include "cuda/cuda_sort.hpp"
#include "cuda/warp_size.hpp"
#include "device/cuda_check.hpp"

namespace sigscope::detail::cuda {
namespace {

constexpr int kSharers = 8;

/// The first place after `start` with another path.
__device__ int end_of_run(const std::uint32_t* paths, int pairs, int start) {
  int inside = start;
  for (int outside = pairs; outside - inside > 1;) {
    const int middle = inside + (outside - inside) / 2;
    (paths[middle] == paths[start] ? inside : outside) = middle;
  }
  return inside + 1;
}

/// A block takes the paths whose runs start in a warp's width of the sorted pairs. Its warps share out a
/// run's pairs, and its lanes the entries.
__global__ void add_runs(const PairSlopes source, const std::uint32_t* paths, const int* order,
                         double* gradient) {
  __shared__ double shares[kSharers][kWarpLanes];
  const FeatureRun& run = source.run;
  const std::int64_t entries = std::int64_t{source.channels} * run.count;
  const int place = blockIdx.x * kWarpLanes + threadIdx.x;
  const bool is_start = place < source.pairs && (place == 0 || paths[place] != paths[place - 1]);
  for (unsigned starts = __ballot_sync(kAllLanes, is_start); starts != 0; starts &= starts - 1) {
    const int start = blockIdx.x * kWarpLanes + __ffs(starts) - 1;
    const int end = end_of_run(paths, source.pairs, start);
    for (std::int64_t first = blockIdx.y * kWarpLanes; first < entries; first += gridDim.y * kWarpLanes) {
      const std::int64_t entry = first + threadIdx.x;
      double sum = 0;
      if (entry < entries) {
#pragma unroll 8
        for (int index = start + threadIdx.y; index < end; index += kSharers) {
          sum += source.slopes[order[index] * entries + entry];
        }
      }
      shares[threadIdx.y][threadIdx.x] = sum;
      __syncthreads();
      if (threadIdx.y == 0 && entry < entries) {
        for (int sharer = 1; sharer < kSharers; ++sharer) {
          sum += shares[sharer][threadIdx.x];
        }
        gradient[paths[start] * run.path_stride + entry / run.count * run.channel_stride +
                 entry % run.count] += sum;
      }
      __syncthreads();
    }
  }
}

}  // namespace

void add_to_paths(Backend& backend, cudaStream_t stream, const PairSlopes& slopes, double* gradient) {
  constexpr std::int64_t kMostBlocks = 1 << 15;
  const Buffer<std::uint32_t> paths = backend.allocate<std::uint32_t>(slopes.pairs);
  const Buffer<int> order = backend.allocate<int>(slopes.pairs);
  sort_numbers(backend, stream, reinterpret_cast<const std::uint32_t*>(slopes.run.path_of_pair), slopes.pairs,
               31, paths.get(), order.get());
  const int across = divide_up(slopes.pairs, kWarpLanes);
  const std::int64_t down =
      std::min(divide_up<std::int64_t>(std::int64_t{slopes.channels} * slopes.run.count, kWarpLanes),
               divide_up<std::int64_t>(kMostBlocks, across));
  add_runs<<<dim3(across, static_cast<unsigned>(down)), dim3(kWarpLanes, kSharers), 0, stream>>>(
      slopes, paths.get(), order.get(), gradient);
  check_launch();
}

}  // namespace sigscope::detail::cuda
