// Runs one functor on the CPU or, in a file that nvcc compiles, on the GPU.
#pragma once

#include <cstdint>

#include "base/integers.hpp"
#include "operators/elements.hpp"
#include "sigscope/tensor.hpp"

#ifdef __CUDACC__
#include "device/cuda_check.hpp"
#endif

namespace sigscope::detail {

#ifdef __CUDACC__
inline constexpr int kIndexThreads = 256;
inline constexpr int kIndicesPerThread = 4;

template <class Function>
__global__ void each_index_kernel(const Function function, std::int64_t count) {
  const std::int64_t first = std::int64_t{blockIdx.x} * kIndexThreads * kIndicesPerThread + threadIdx.x;
  // All the reads first, so that they are in flight together.
  decltype(function.read(0)) values[kIndicesPerThread];
#pragma unroll
  for (int step = 0; step < kIndicesPerThread; ++step) {
    if (first + step * kIndexThreads < count) {
      values[step] = function.read(first + step * kIndexThreads);
    }
  }
#pragma unroll
  for (int step = 0; step < kIndicesPerThread; ++step) {
    if (first + step * kIndexThreads < count) {
      function.write(first + step * kIndexThreads, values[step]);
    }
  }
}
#endif

/// `function.write(index, function.read(index))` for each index below `count`, in any order.
template <class Function>
void for_each_index(Memory memory, std::int64_t count, const Function function) {
  if (memory == Memory::kHost) {
    for (std::int64_t index = 0; index < count; ++index) {
      function.write(index, function.read(index));
    }
  } else if (count > 0) {
#ifdef __CUDACC__
    const std::int64_t blocks = divide_up<std::int64_t>(count, kIndexThreads * kIndicesPerThread);
    each_index_kernel<<<static_cast<unsigned>(blocks), kIndexThreads>>>(function, count);
    cuda::check_launch();
#else
    throw CudaError(CudaError::kNoDevice, "this build has no CUDA support");
#endif
  }
}

/// A tensor's elements, for a functor.
template <class Data>
struct Elements {
  Data* data;
  ElementType type;

  template <class Value = double>
  [[nodiscard]] SIGSCOPE_HOST_DEVICE Value at(std::int64_t index) const {
    return load_element<Value>(data, type, index);
  }
  template <class Value>
  SIGSCOPE_HOST_DEVICE void put(std::int64_t index, Value value) const {
    store_element(data, type, index, value);
  }
};

inline Elements<const void> elements_of(const Tensor& tensor) {
  return {tensor.data(), tensor.type()};
}

inline Elements<void> writable_elements_of(const Tensor& tensor) {
  return {tensor.writable_data(), tensor.type()};
}

struct MatrixShape {
  std::int64_t rows;
  std::int64_t columns;
};

/// A vector is a column. Throws `Error` for any other rank.
inline MatrixShape matrix_shape(const TensorSpec& spec) {
  if (spec.shape.size() != 1 && spec.shape.size() != 2) {
    throw Error(ErrorKind::kInvalidOption, "a matrix or a vector is needed, not " + spec.text());
  }
  return {spec.shape.front(), spec.shape.size() == 2 ? spec.shape.back() : 1};
}

}  // namespace sigscope::detail
