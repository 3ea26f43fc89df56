#pragma once

#include <cstdint>

#include "sigscope/host_device.hpp"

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

}  // namespace sigscope::detail
