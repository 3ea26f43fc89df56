#pragma once

#include <cuda_runtime_api.h>

#include "device/backend.hpp"
#include "device/lift_block.hpp"

namespace sigscope::detail::cuda {

/// See `Backend`.
void fill_gram(cudaStream_t stream, const LiftBlock& block, const BatchView<double>& gram);
void chain_rule(Backend& backend, cudaStream_t stream, const LiftBlock& block,
                const BatchView<const double>& gram_gradient, const FeatureGradients& gradients);

}  // namespace sigscope::detail::cuda
