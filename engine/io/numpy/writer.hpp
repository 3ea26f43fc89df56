#pragma once

#include <cstdint>
#include <span>
#include <vector>

#include "sigscope/output.hpp"

namespace sigscope::detail {

/// Starts a version 1 .npy file of row-major doubles.
void write_npy_header(Output& output, const std::vector<std::int64_t>& shape);
void write_npy_values(Output& output, std::span<const double> values);

}  // namespace sigscope::detail
