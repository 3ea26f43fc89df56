// What the lift asks of a back end. Plain data, so that it can be passed to CUDA kernels.
#pragma once

#include <cstdint>

#include "sigscope/host_device.hpp"
#include "sigscope/options.hpp"

namespace sigscope::detail {

/// A run of features in each of several paths. A feature is a point or, for the linear kernel, the increment
/// between two points. They are stored path by path, and within a path channel by channel.
struct FeatureRun {
  const double* data = nullptr;  ///< The run's first feature in channel 0 of path 0.
  std::int64_t channel_stride = 0;
  std::int64_t path_stride = 0;
  const int* path_of_pair = nullptr;
  int count = 0;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::int64_t offset_of(std::int64_t pair) const {
    return path_of_pair[pair] * path_stride;
  }
};

/// A rectangle of the gram, for a batch of pairs.
struct LiftBlock {
  StaticKernel kernel;
  int channels = 0;
  int pairs = 0;
  FeatureRun x;
  FeatureRun y;

  /// Whether the gram is the second difference of the static kernel over the features, and so one smaller
  /// each way, rather than their plain inner product.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool is_differenced() const {
    return kernel.kind != StaticKernelKind::kLinear;
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int rows() const { return is_differenced() ? x.count - 1 : x.count; }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int columns() const { return is_differenced() ? y.count - 1 : y.count; }
};

/// Laid out like `LiftBlock::x.data` and `LiftBlock::y.data`; the two never overlap.
struct FeatureGradients {
  double* x = nullptr;
  double* y = nullptr;
};

}  // namespace sigscope::detail
