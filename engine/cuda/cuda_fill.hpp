#pragma once

#include <cuda_runtime_api.h>

#include <cstdint>

namespace sigscope::detail::cuda {

void fill_words(cudaStream_t stream, std::int64_t* target, std::int64_t word, std::int64_t count);

/// Fails if the build holds no code that the current GPU can run.
cudaError_t probe_kernels();

}  // namespace sigscope::detail::cuda
