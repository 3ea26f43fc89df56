// Entrywise maps and their backprop, on matrices in host or device memory.
//
// Matrices in device memory need the calling file to be compiled by nvcc, and a functor that can run there.
// The work is then queued on the default stream. similarity.hpp has ready-made ones that any compiler can
// call.
#pragma once

#include <algorithm>
#include <cstdint>
#include <string>
#include <type_traits>

#include "sigscope/element_type.hpp"
#include "sigscope/error.hpp"
#include "sigscope/host_device.hpp"

namespace sigscope {

/// A matrix that is held elsewhere. Strides count elements.
template <class Value>
struct MatrixView {
  Value* data = nullptr;
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  std::int64_t row_stride = columns;
  std::int64_t column_stride = 1;
  Memory memory = Memory::kHost;

  SIGSCOPE_HOST_DEVICE Value& operator()(std::int64_t row, std::int64_t column) const {
    return data[row * row_stride + column * column_stride];
  }
  /// Whether it is row-major, with no gaps.
  [[nodiscard]] bool is_packed() const {
    return (columns <= 1 || column_stride == 1) && (rows <= 1 || row_stride == columns);
  }
};

// The templates differ between compilers, so they must not share their symbols.
#ifdef __CUDACC__
inline namespace with_cuda {
#else
inline namespace without_cuda {
#endif

#ifdef __CUDACC__
template <class Function, class First, class... Rest>
__global__ void each_entry_kernel(Function function, bool is_packed, First first, Rest... rest) {
  const std::int64_t entries = first.rows * first.columns;
  const std::int64_t threads = std::int64_t{gridDim.x} * blockDim.x;
  for (std::int64_t entry = std::int64_t{blockIdx.x} * blockDim.x + threadIdx.x; entry < entries;
       entry += threads) {
    // A division would cost as much as the memory traffic.
    if (is_packed) {
      function(first.data[entry], rest.data[entry]...);
    } else {
      const std::int64_t row = entry / first.columns;
      const std::int64_t column = entry - row * first.columns;
      function(first(row, column), rest(row, column)...);
    }
  }
}
#endif

/// Calls `function` with the entries at each place in all the matrices, which must agree in shape and memory.
template <class Function, class First, class... Rest>
void for_each_entry(Function function, const MatrixView<First>& first, const MatrixView<Rest>&... rest) {
  if (((rest.rows != first.rows || rest.columns != first.columns) || ...)) {
    const auto shape = [](const auto& view) {
      return std::to_string(view.rows) + " x " + std::to_string(view.columns);
    };
    throw Error(ErrorKind::kInvalidOption,
                "the matrices differ in shape: " + (shape(first) + ... + (", " + shape(rest))));
  }
  if (((rest.memory != first.memory) || ...)) {
    throw Error(ErrorKind::kInvalidOption, "the matrices are not all in host memory or all in device memory");
  }
  if (first.memory == Memory::kHost) {
    for (std::int64_t row = 0; row < first.rows; ++row) {
      for (std::int64_t column = 0; column < first.columns; ++column) {
        function(first(row, column), rest(row, column)...);
      }
    }
    return;
  }
#ifdef __CUDACC__
  constexpr std::int64_t kThreads = 256;
  const std::int64_t blocks =
      std::clamp<std::int64_t>((first.rows * first.columns + kThreads - 1) / kThreads, 1, 1 << 20);
  each_entry_kernel<<<static_cast<unsigned>(blocks), kThreads>>>(
      function, (first.is_packed() && ... && rest.is_packed()), first, rest...);
  if (const cudaError_t status = cudaGetLastError(); status != cudaSuccess) {
    throw CudaError(status, std::string("CUDA failed to launch a kernel: ") + cudaGetErrorString(status));
  }
#else
  throw CudaError(CudaError::kNoDevice, "an entrywise map of device memory must be compiled with CUDA");
#endif
}

template <class Function>
struct AssignResult {
  Function function;

  template <class Out, class... In>
  SIGSCOPE_HOST_DEVICE void operator()(Out& out, const In&... inputs) const {
    out = static_cast<Out>(function(inputs...));
  }
};

/// out = function(a, b)
template <class A, class B, class Out, class Function>
void zip(const MatrixView<A>& a, const MatrixView<B>& b, const MatrixView<Out>& out, Function function) {
  for_each_entry(AssignResult<Function>{function}, out, a, b);
}

/// out = function(a, b, c)
template <class A, class B, class C, class Out, class Function>
void zip(const MatrixView<A>& a, const MatrixView<B>& b, const MatrixView<C>& c, const MatrixView<Out>& out,
         Function function) {
  for_each_entry(AssignResult<Function>{function}, out, a, b, c);
}

/// `function(x1, x2, dy, dx1, dx2)` is given the inputs and dL/dy, and overwrites each dL/dx.
template <class X1, class X2, class Dy, class Dx1, class Dx2, class Function>
void binary_backprop(const MatrixView<X1>& x1, const MatrixView<X2>& x2, const MatrixView<Dy>& dy,
                     const MatrixView<Dx1>& dx1, const MatrixView<Dx2>& dx2, Function function) {
  for_each_entry(function, x1, x2, dy, dx1, dx2);
}

/// `function(x1, x2, x3, dy, dx1, dx2, dx3)`, likewise.
template <class X1, class X2, class X3, class Dy, class Dx1, class Dx2, class Dx3, class Function>
void ternary_backprop(const MatrixView<X1>& x1, const MatrixView<X2>& x2, const MatrixView<X3>& x3,
                      const MatrixView<Dy>& dy, const MatrixView<Dx1>& dx1, const MatrixView<Dx2>& dx2,
                      const MatrixView<Dx3>& dx3, Function function) {
  for_each_entry(function, x1, x2, x3, dy, dx1, dx2, dx3);
}

}  // namespace with_cuda or without_cuda
}  // namespace sigscope
