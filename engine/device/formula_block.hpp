// What the kernels of a formula are given. NVRTC compiles this too.
#pragma once

#include "base/batch_view.hpp"
#include "device/feature_run.hpp"
#include "formula/arguments.hpp"

namespace sigscope::detail {

// A warp takes a tile of the points.
inline constexpr int kFormulaTileRows = 32;
inline constexpr int kFormulaTileColumns = 128;
inline constexpr int kFormulaTilesPerBlock = 4;

struct FormulaBlock {
  FeatureRun x;
  FeatureRun y;
  int channels = 0;
  int pairs = 0;
  double sigma = 1;
  int tiles_down = 0;
  int tiles_across = 0;
  BatchView<const double> gram_gradient;
  BatchView<double> results;
};

}  // namespace sigscope::detail
