#pragma once

#include <cuda_runtime_api.h>

#include "device/backend.hpp"

namespace sigscope::detail::cuda {

/// See `Backend`.
std::vector<KeyRun> sort_by_key(Backend& backend, cudaStream_t stream, const std::uint32_t* keys, int count,
                                int bits, int* order);

}  // namespace sigscope::detail::cuda
