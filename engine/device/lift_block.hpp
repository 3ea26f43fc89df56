// What the lift asks of a back end. Plain data, so that it can be passed to CUDA kernels.
#pragma once

#include <cstdint>

#include "device/feature_run.hpp"
#include "sigscope/host_device.hpp"
#include "sigscope/options.hpp"

namespace sigscope::detail {

/// A rectangle of the gram, for a batch of pairs.
struct LiftBlock {
  StaticKernel kernel;
  int channels = 0;
  int pairs = 0;
  FeatureRun x;
  FeatureRun y;
  /// A back end may take the linear kernel's products, or the RBF's exponentials, in float32.
  bool is_float32 = false;

  /// Whether the features are points, and so one more each way than the gram has entries. An entry is then
  /// the second difference of the static kernel or, if the paths accumulate, its value at the segments' ends.
  /// Otherwise it is the features' inner product.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool has_points() const {
    return kernel.kind != StaticKernelKind::kLinear || x.accumulates();
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int rows() const { return has_points() ? x.count - 1 : x.count; }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int columns() const { return has_points() ? y.count - 1 : y.count; }
};

/// Each is null if it is not wanted.
struct FeatureGradients {
  /// Laid out like `LiftBlock::x.data` and `LiftBlock::y.data`. They may be the same.
  double* x = nullptr;
  double* y = nullptr;
  /// Of a formula, each point's share of the derivative with respect to sigma, in the first channel of X's
  /// layout.
  double* sigma = nullptr;
};

}  // namespace sigscope::detail
