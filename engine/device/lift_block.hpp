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

  /// Whether the gram is the second difference of the static kernel over the features, and so one smaller
  /// each way, rather than their plain inner product.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool is_differenced() const {
    return kernel.kind != StaticKernelKind::kLinear;
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int rows() const { return is_differenced() ? x.count - 1 : x.count; }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int columns() const { return is_differenced() ? y.count - 1 : y.count; }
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
