// nvcc compiles this, through utilities.cu, in a build with CUDA.
#include "operators/products.hpp"

#include <algorithm>
#include <array>
#include <numeric>

#include "operators/each_index.hpp"

#ifdef __CUDACC__
#include <cub/block/block_reduce.cuh>
#endif

namespace sigscope::detail {
namespace {

struct WeighRow {
  Columns matrix;
  const double* weights;
  double* result;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE double read(std::int64_t row) const {
    double sum = 0;
    for (std::int64_t column = 0; column < matrix.count; ++column) {
      sum += matrix.data[column * matrix.rows + row] * weights[column];
    }
    return sum;
  }
  SIGSCOPE_HOST_DEVICE void write(std::int64_t row, double sum) const { result[row] = sum; }
};

#ifdef __CUDACC__
constexpr int kDotThreads = 256;

/// A block for each part of each column.
__global__ void dot_parts(const Columns matrix, const double* vector, double* sums) {
  using Reduce = cub::BlockReduce<double, kDotThreads>;
  __shared__ Reduce::TempStorage storage;
  double sum = 0;
#pragma unroll 4
  for (std::int64_t row = blockIdx.y * kDotThreads + threadIdx.x; row < matrix.rows;
       row += gridDim.y * kDotThreads) {
    sum += matrix.data[blockIdx.x * matrix.rows + row] * (vector != nullptr ? vector[row] : 1);
  }
  sum = Reduce(storage).Sum(sum);
  if (threadIdx.x == 0) {
    sums[std::int64_t{blockIdx.x} * gridDim.y + blockIdx.y] = sum;
  }
}

void dot_on_device(const Columns& matrix, const double* vector, double* result) {
  constexpr std::int64_t kRowsPerPart = 16 * kDotThreads;
  const std::int64_t parts = std::clamp<std::int64_t>(matrix.rows / kRowsPerPart, 1, 256);
  const Tensor partial = parts > 1 ? Tensor({{parts * matrix.count}}, Memory::kDevice) : Tensor();
  auto* sums = static_cast<double*>(partial.writable_data());
  const auto columns = static_cast<unsigned>(matrix.count);
  dot_parts<<<dim3(columns, static_cast<unsigned>(parts)), kDotThreads>>>(matrix, vector,
                                                                          parts > 1 ? sums : result);
  if (parts > 1) {
    dot_parts<<<columns, kDotThreads>>>({sums, parts, matrix.count}, nullptr, result);
  }
  cuda::check_launch();
}
#endif

}  // namespace

void weigh_columns(const Columns& matrix, const double* weights, double* result) {
  if (matrix.memory == Memory::kDevice) {
    for_each_index(matrix.memory, matrix.rows, WeighRow{matrix, weights, result});
    return;
  }
  // Column by column, which goes in vectors.
  std::fill_n(result, matrix.rows, 0);
  for (std::int64_t column = 0; column < matrix.count; ++column) {
    const double* entries = matrix.data + column * matrix.rows;
    std::transform(entries, entries + matrix.rows, result, result,
                   [weight = weights[column]](double entry, double sum) { return sum + weight * entry; });
  }
}

void dot_columns(const Columns& matrix, const double* vector, double* result) {
#ifdef __CUDACC__
  if (matrix.memory == Memory::kDevice && matrix.count > 0) {
    dot_on_device(matrix, vector, result);
    return;
  }
#endif
  constexpr std::int64_t kLanes = 8;
  const std::int64_t whole = matrix.rows / kLanes * kLanes;
  for (std::int64_t column = 0; column < matrix.count; ++column) {
    const double* entries = matrix.data + column * matrix.rows;
    std::array<double, kLanes> sums{};
    for (std::int64_t row = 0; row < whole; row += kLanes) {
      for (std::int64_t lane = 0; lane < kLanes; ++lane) {
        sums[static_cast<std::size_t>(lane)] += entries[row + lane] * vector[row + lane];
      }
    }
    result[column] = std::inner_product(entries + whole, entries + matrix.rows, vector + whole,
                                        std::accumulate(sums.begin(), sums.end(), 0.0));
  }
}

}  // namespace sigscope::detail
