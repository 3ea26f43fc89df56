#pragma once

#include <cuda_runtime_api.h>

#include <string>

#include "sigscope/error.hpp"

namespace sigscope::detail::cuda {

/// Throws `CudaError` unless `status` is success. `action` completes "CUDA failed to ...".
inline void check(cudaError_t status, const char* action) {
  if (status != cudaSuccess) {
    cudaGetLastError();  // Or the next launch would report this error again.
    throw CudaError(status, std::string("CUDA failed to ") + action + ": " + cudaGetErrorString(status));
  }
}

inline void check_launch() {
  check(cudaGetLastError(), "launch a kernel");
}

}  // namespace sigscope::detail::cuda
