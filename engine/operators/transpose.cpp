// nvcc compiles this, through utilities.cu, in a build with CUDA.
#include <algorithm>

#include "operators/each_index.hpp"
#include "sigscope/matrix_utilities.hpp"

namespace sigscope {
namespace {

/// Both devices take this many rows together, so that whole lines of the cache are read and written.
constexpr int kSide = 32;

#ifdef __CUDACC__
using detail::divide_up;

constexpr int kRowsAtOnce = 4;

template <class Value>
__global__ void transpose_squares(const Value* __restrict__ source, Value* __restrict__ target,
                                  std::int64_t rows, std::int64_t columns) {
  __shared__ Value square[kSide][kSide + 1];
  const auto across = static_cast<unsigned>(divide_up<std::int64_t>(columns, kSide));
  const std::int64_t top = std::int64_t{blockIdx.x / across} * kSide;
  const std::int64_t left = std::int64_t{blockIdx.x % across} * kSide;
#pragma unroll
  for (int step = 0; step < kSide; step += kRowsAtOnce) {
    const int row = step + threadIdx.y;
    if (top + row < rows && left + threadIdx.x < columns) {
      square[row][threadIdx.x] = source[(top + row) * columns + left + threadIdx.x];
    }
  }
  __syncthreads();
#pragma unroll
  for (int step = 0; step < kSide; step += kRowsAtOnce) {
    const int column = step + threadIdx.y;
    if (left + column < columns && top + threadIdx.x < rows) {
      target[(left + column) * rows + top + threadIdx.x] = square[threadIdx.x][column];
    }
  }
}
#endif

/// For a matrix too thin to fill a square, whose few rows or columns the cache gathers well enough.
template <class Value>
struct Gather {
  const Value* source;
  Value* target;
  std::int64_t rows;
  std::int64_t columns;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::int64_t read(std::int64_t index) const { return index; }
  /// The index runs along the longer axis.
  SIGSCOPE_HOST_DEVICE void write(std::int64_t index, std::int64_t) const {
    const bool is_tall = rows > columns;
    for (std::int64_t other = 0; other < (is_tall ? columns : rows); ++other) {
      const std::int64_t row = is_tall ? index : other;
      const std::int64_t column = is_tall ? other : index;
      target[column * rows + row] = source[row * columns + column];
    }
  }
};

template <class Value>
void transpose_into(const Value* source, Value* target, std::int64_t rows, std::int64_t columns,
                    Memory memory) {
  constexpr std::int64_t kThinnest = 8;
#ifdef __CUDACC__
  if (memory == Memory::kDevice && std::min(rows, columns) > kThinnest) {
    const std::int64_t squares =
        divide_up<std::int64_t>(rows, kSide) * divide_up<std::int64_t>(columns, kSide);
    transpose_squares<<<static_cast<unsigned>(squares), dim3(kSide, kRowsAtOnce)>>>(source, target, rows,
                                                                                    columns);
    detail::cuda::check_launch();
    return;
  }
#endif
  if (memory == Memory::kDevice || std::min(rows, columns) <= kThinnest) {
    detail::for_each_index(memory, std::max(rows, columns), Gather<Value>{source, target, rows, columns});
    return;
  }
  for (std::int64_t top = 0; top < rows; top += kSide) {
    for (std::int64_t column = 0; column < columns; ++column) {
      for (std::int64_t row = top; row < std::min(top + kSide, rows); ++row) {
        target[column * rows + row] = source[row * columns + column];
      }
    }
  }
}

}  // namespace

Tensor transpose(const Tensor& input) {
  const detail::MatrixShape shape = detail::matrix_shape(input.spec());
  Tensor output({{shape.columns, shape.rows}, input.type()}, input.memory());
  if (output.size() > 0) {
    detail::visit_type(input.type(), [&]<class Value>(Value) {
      transpose_into(static_cast<const Value*>(input.data()), static_cast<Value*>(output.writable_data()),
                     shape.rows, shape.columns, input.memory());
    });
  }
  return output;
}

}  // namespace sigscope
