// Small operators on tensors. Each runs where its input is, on a GPU in the order of the default stream, and
// throws `Error` for shapes that do not fit. A vector counts as a matrix of one column.
#pragma once

#include "sigscope/tensor.hpp"

namespace sigscope {

/// To an integer type it drops the fraction, clips to the type's range, and makes NaN 0.
Tensor cast(const Tensor& input, ElementType type);

Tensor transpose(const Tensor& input);

/// A `rows` x 3 matrix of segment ids, whose row i is (start + i, 0, feature_length - 1).
Tensor create_seq_ids(std::int64_t rows, std::int64_t feature_length, ElementType type,
                      std::int64_t start = 0, Memory memory = Memory::kHost);

/// Adds to the first column, in place.
void offset_seq_ids(const Tensor& ids, std::int64_t offset);

/// Each column's maximum over each segment of the rows, compared as float64. Row i belongs to the segment in
/// the first column of row `offset` + i of `seq_ids`. The result has the given shape, and its first row is
/// for the first row's segment. NaN is passed over, and a segment with no number gets the type's lowest.
Tensor reduce_max(const Tensor& input, const Tensor& seq_ids, std::int64_t offset,
                  const std::vector<std::int64_t>& shape);

/// The logistic function, 1 / (1 + e^-x), as float32 of float32 and else as float64.
Tensor logits(const Tensor& input);

/// As uint8, 1 where x >= value and else 0. By row it is a column, with 1 where any in the row is.
Tensor threshold(const Tensor& input, double value, bool by_row = false);

}  // namespace sigscope
