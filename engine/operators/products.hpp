// A matrix times a vector, in host or device memory, with each sum in a fixed order.
#pragma once

#include <cstdint>

#include "sigscope/entrywise.hpp"

namespace sigscope::detail {

/// Held column by column, with no gaps.
struct Columns {
  const double* data = nullptr;
  std::int64_t rows = 0;
  std::int64_t count = 0;
  Memory memory = Memory::kHost;
};

/// result = matrix * weights
void weigh_columns(const Columns& matrix, const double* weights, double* result);
/// result = transpose(matrix) * vector, which is the adjoint of that.
void dot_columns(const Columns& matrix, const double* vector, double* result);

}  // namespace sigscope::detail
