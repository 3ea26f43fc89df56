#pragma once

#include <cuda_runtime_api.h>

#include "device/backend.hpp"

namespace sigscope::detail::cuda {

/// Queues a stable sort of the numbers from 0 into `order`, by keys of `bits` bits, and of those into
/// `sorted`.
void sort_numbers(Backend& backend, cudaStream_t stream, const std::uint32_t* keys, int count, int bits,
                  std::uint32_t* sorted, int* order);

/// See `Backend`.
std::vector<KeyRun> sort_by_key(Backend& backend, cudaStream_t stream, const std::uint32_t* keys, int count,
                                int bits, int* order);

}  // namespace sigscope::detail::cuda
