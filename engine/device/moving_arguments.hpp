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

}  // namespace sigscope::detail
