#pragma once

#include "base/batch_view.hpp"

namespace sigscope::detail {

/// A gram entry from the static kernel at its four corners. Grouped so that a repeated point on either path
/// gives exactly 0.
SIGSCOPE_HOST_DEVICE double second_difference(double top_left, double top_right, double bottom_left,
                                              double bottom_right) {
  return (bottom_right - bottom_left) - (top_right - top_left);
}

/// The adjoint of `second_difference`: the derivative with respect to the static kernel at points (row,
/// column), for a gram of `rows` x `columns`.
SIGSCOPE_HOST_DEVICE double corner_gradient(int rows, int columns,
                                            const BatchView<const double>& gram_gradient, std::int64_t pair,
                                            int row, int column) {
  const auto entry = [&](int i, int j) {
    return i >= 0 && j >= 0 && i < rows && j < columns ? gram_gradient.row(pair, i)[j] : 0.0;
  };
  return second_difference(entry(row - 1, column - 1), entry(row - 1, column), entry(row, column - 1),
                           entry(row, column));
}

/// The same if the paths accumulate, so that an entry is its lower right corner alone. Padding lies beyond
/// `rows` x `columns`.
SIGSCOPE_HOST_DEVICE double end_gradient(int rows, int columns, const BatchView<const double>& gram_gradient,
                                         std::int64_t pair, int row, int column) {
  return row > 0 && column > 0 && row <= rows && column <= columns
             ? gram_gradient.row(pair, row - 1)[column - 1]
             : 0;
}

}  // namespace sigscope::detail
