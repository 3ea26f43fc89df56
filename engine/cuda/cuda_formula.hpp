// The steps of the lift that depend on the static kernel, where that is a formula.
#pragma once

#include <cuda_runtime_api.h>

#include "device/formula_block.hpp"
#include "device/lift_block.hpp"

namespace sigscope::detail::cuda {

void fill_from_formula(cudaStream_t stream, const LiftBlock& block, const BatchView<double>& gram);

/// The derivative with respect to one of the formula's arguments, at each pair of points.
void weigh_by_formula(cudaStream_t stream, const LiftBlock& block, Argument argument,
                      const BatchView<const double>& gram_gradient, const BatchView<double>& weights);

}  // namespace sigscope::detail::cuda
