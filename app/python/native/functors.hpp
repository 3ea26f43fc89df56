// The work that keeps results on their device, for `for_each`.
#pragma once

#include "device/chen.hpp"
#include "plan/path_functors.hpp"

namespace sigscope::python {

template <class From, class To>
struct Convert {
  const From* source;
  To* target;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    target[index] = static_cast<To>(source[index]);
  }
};

/// Adds to each sum `factor` times its column of a matrix, whose entries count less `centre`. An index for
/// each column.
struct AddColumns {
  const double* values;
  std::int64_t rows;
  std::int64_t row_stride;
  std::int64_t column_stride;
  double* sums;
  double factor = 1;
  double centre = 0;
  bool leaves_out_diagonal = false;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t column) const {
    double sum = 0;
    // A GPU's thread would otherwise wait for each load in turn.
#ifdef __CUDA_ARCH__
#pragma unroll 16
#endif
    for (std::int64_t row = 0; row < rows; ++row) {
      const double term = values[row * row_stride + column * column_stride] - centre;
      sum += leaves_out_diagonal && row == column ? 0 : term;
    }
    sums[column] += factor * sum;
  }
};

/// The matrices of several sets, one below the other, and how each goes into its set's sums.
struct SetMatrices {
  int rows;
  int columns;
  int sums;           ///< Of a set.
  bool is_by_column;  ///< Each column goes into its own sum, or else all into each.
  bool leaves_out_diagonal;
  double factor;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::int64_t entries() const { return std::int64_t{rows} * columns; }
};

/// An index for each entry.
struct WeighSets {
  SetMatrices matrices;
  const double* cotangent;  ///< Of the sums; null for ones.
  double* weights;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const std::int64_t first = index / matrices.entries() * matrices.sums;
    const std::int64_t column = index % matrices.columns;
    double weight = 0;
    for (int sum = 0; sum < matrices.sums; ++sum) {
      const double of_sum = cotangent != nullptr ? cotangent[first + sum] : 1;
      weight += matrices.is_by_column && sum != column ? 0 : of_sum;
    }
    const bool is_left_out =
        matrices.leaves_out_diagonal && index / matrices.columns % matrices.rows == column;
    weights[index] = is_left_out ? 0 : matrices.factor * weight;
  }
};

/// An index for each sum. The kernels count less 1, and a score's weights add up to -1.
struct AddSets {
  SetMatrices matrices;
  const double* kernels;
  double* sums;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const double* matrix = kernels + index / matrices.sums * matrices.entries();
    const int first = matrices.is_by_column ? static_cast<int>(index % matrices.sums) : 0;
    const int end = matrices.is_by_column ? first + 1 : matrices.columns;
    double sum = 0;
    for (int row = 0; row < matrices.rows; ++row) {
      for (int column = first; column < end; ++column) {
        const double term = matrix[row * matrices.columns + column] - 1;
        sum += matrices.leaves_out_diagonal && row == column ? 0 : term;
      }
    }
    sums[index] += matrices.factor * sum - (matrices.is_by_column ? 1 : 0);
  }
};

/// Makes square matrices symmetric from their upper halves. An index for each entry.
struct MirrorSquares {
  double* entries;
  std::int64_t side;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const std::int64_t below_diagonal = index / side % side - index % side;
    if (below_diagonal > 0) {
      entries[index] = entries[index - below_diagonal * (side - 1)];
    }
  }
};

/// The signatures of one group of a set, whose features are increments, and if there are adjoints the
/// gradient from those. An index for each path of the set; each array has a row for each.
struct SignPaths {
  detail::ChenProduct product;
  const detail::PathPlace* places;
  int number;
  detail::FeatureGroup group;
  double* signatures;
  double* scratch;
  double* adjoints;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t path) const {
    if (places[path].group != number) {
      return;
    }
    const std::int64_t row = path * product.size();
    const std::int64_t first = places[path].place * group.segments * group.channels;
    product.start(signatures + row);
    for (std::int64_t step = first; step < first + group.segments; ++step) {
      product.append(signatures + row, {group.data + step, group.segments}, scratch + row);
    }
    for (std::int64_t step = first + group.segments - 1; adjoints != nullptr && step >= first; --step) {
      product.retract(signatures + row, adjoints + row, {group.data + step, group.segments},
                      group.gradient + step, scratch + row);
    }
  }
};

}  // namespace sigscope::python
