#pragma once

#include <cuda_runtime_api.h>

#include "device/backend.hpp"
#include "formula/arguments.hpp"

namespace sigscope::detail::cuda {

/// The last step of the chain rule. `weights` are the derivatives by `argument` at each pair of features. It
/// adds what follows for one side's features to `gradient`.
template <bool kForX>
void add_gradient(Backend& backend, cudaStream_t stream, const LiftBlock& block, Argument argument,
                  const BatchView<const double>& weights, double* gradient);

}  // namespace sigscope::detail::cuda
