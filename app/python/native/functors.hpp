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
