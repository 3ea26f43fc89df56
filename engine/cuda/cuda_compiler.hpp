// Kernels that are compiled while the program runs. NVRTC is loaded on first use, so that its absence costs
// only these.
#pragma once

#include <cuda_runtime_api.h>

#include <span>
#include <string>

namespace sigscope::detail::cuda {

struct Launch {
  dim3 blocks;
  dim3 threads;
  cudaStream_t stream;
};

/// Queues the source's `extern "C"` kernel `run`, which takes `*argument`, on the current GPU. A source is
/// compiled once, and kept until the process ends. Throws `CudaError`.
void launch_source(const std::string& source, const Launch& launch, const void* argument);

/// What can be loaded on a GPU of that compute capability, such as 90. It needs no GPU.
std::string compiled(const std::string& source, int capability);

/// A header that a source may include; cmake/Embed.cmake makes the list.
struct EmbeddedHeader {
  const char* name;
  const char* text;
};
std::span<const EmbeddedHeader> embedded_headers();

}  // namespace sigscope::detail::cuda
