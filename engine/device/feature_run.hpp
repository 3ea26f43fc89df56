#pragma once

#include <cstdint>

#include "sigscope/host_device.hpp"

namespace sigscope::detail {

/// A run of features in each of several paths. A feature is a point or, for the linear kernel unless it
/// accumulates, the increment between two points. They are stored path by path, and within a path channel by
/// channel.
struct FeatureRun {
  const double* data = nullptr;  ///< The run's first feature in channel 0 of path 0.
  std::int64_t channel_stride = 0;
  std::int64_t path_stride = 0;
  const int* path_of_pair = nullptr;
  int count = 0;
  int first = 0;  ///< The run's place in its path.
  /// Each path's segments without its padding, under `Levels::accumulate`, where a repeated point is a step.
  const int* own_segments = nullptr;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::int64_t offset_of(std::int64_t pair) const {
    return path_of_pair[pair] * path_stride;
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool accumulates() const { return own_segments != nullptr; }
  /// If it accumulates, how many of the run's segments are not padding.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int steps_of(std::int64_t pair) const {
    const int left = own_segments[path_of_pair[pair]] - first;
    const int in_run = left < count ? left : count - 1;
    return in_run > 0 ? in_run : 0;
  }
};

}  // namespace sigscope::detail
