#pragma once

#include "base/integers.hpp"
#include "device/cuda_check.hpp"
#include "device/for_each.hpp"

namespace sigscope::detail {

inline constexpr std::int64_t kForEachThreads = 128;

template <class Function>
__global__ void for_each_kernel(const __grid_constant__ Function function, std::int64_t count) {
  const std::int64_t index = blockIdx.x * kForEachThreads + threadIdx.x;
  if (index < count) {
    function(index);
  }
}

template <class Function>
void launch_for_each(void* stream, std::int64_t count, const Function& function) {
  if (count > 0) {
    for_each_kernel<<<static_cast<unsigned>(divide_up(count, kForEachThreads)), kForEachThreads, 0,
                      static_cast<cudaStream_t>(stream)>>>(function, count);
    cuda::check_launch();
  }
}

}  // namespace sigscope::detail
