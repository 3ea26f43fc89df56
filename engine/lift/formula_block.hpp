// What the kernels of a formula are given. NVRTC compiles this too.
#pragma once

#include "lift/feature_run.hpp"
#include "pde/batch_view.hpp"

namespace sigscope::detail {

/// What a static kernel knows of two points. With sigma, these are the numbers of a formula's variables.
enum Argument { kDot, kXx, kYy, kR2 };
inline constexpr int kArguments = 4;
inline constexpr int kSigma = kArguments;

// A warp takes a tile of the points. A few of Y's channels stay in its registers.
inline constexpr int kFormulaTileRows = 32;
inline constexpr int kFormulaTileColumns = 128;
inline constexpr int kFormulaTilesPerBlock = 4;
inline constexpr int kMostHeldChannels = 4;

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
