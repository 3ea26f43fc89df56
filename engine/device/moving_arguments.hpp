#pragma once

#include <algorithm>
#include <vector>

#include "device/static_kernel.hpp"
#include "formula/kernel_programs.hpp"

namespace sigscope::detail {

/// The arguments through which the points move a static kernel of any kind.
inline std::vector<Argument> moving_arguments(const StaticKernel& kernel) {
  if (kernel.kind != StaticKernelKind::kFormula) {
    return {sole_argument(kernel)};
  }
  std::vector<Argument> arguments;
  std::ranges::copy_if(kAllArguments, std::back_inserter(arguments), [&](Argument argument) {
    return !kernel.formula.programs().slopes[argument].results.empty();
  });
  return arguments;
}

/// The arguments whose slopes some of these gradients need.
inline std::vector<Argument> wanted_arguments(const StaticKernel& kernel, const FeatureGradients& gradients) {
  std::vector<Argument> arguments = moving_arguments(kernel);
  std::erase_if(arguments, [&](Argument argument) {
    return (argument == kYy || gradients.x == nullptr) && (argument == kXx || gradients.y == nullptr);
  });
  if (gradients.sigma != nullptr && !kernel.formula.programs().slopes[kSigma].results.empty()) {
    arguments.push_back(kSigma);
  }
  return arguments;
}

}  // namespace sigscope::detail
