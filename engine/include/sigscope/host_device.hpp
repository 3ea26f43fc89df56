#pragma once

/// Marks a small function that is written once and inlined into both CPU and CUDA code.
#ifdef __CUDACC__
#define SIGSCOPE_HOST_DEVICE __host__ __device__ __forceinline__
#else
#define SIGSCOPE_HOST_DEVICE inline __attribute__((always_inline))
#endif
