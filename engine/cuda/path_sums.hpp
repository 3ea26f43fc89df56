#pragma once

#include <cuda_runtime_api.h>

#include "device/backend.hpp"

namespace sigscope::detail::cuda {

/// Each pair's gradient by the features of its path on one side, channel by channel.
struct PairSlopes {
  FeatureRun run;
  int pairs = 0;
  int channels = 0;
  const double* slopes = nullptr;
};

/// At most, of eight bytes per pair, for the sort.
inline constexpr int kPathSumWords = 6;

/// Adds those to `gradient`, which is laid out like the run's data, in a fixed order.
void add_to_paths(Backend& backend, cudaStream_t stream, const PairSlopes& slopes, double* gradient);

}  // namespace sigscope::detail::cuda
