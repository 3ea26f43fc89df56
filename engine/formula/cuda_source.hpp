#pragma once

#include <string>

#include "formula/program.hpp"

namespace sigscope::detail {

/// The CUDA function `void name(const double* variables, double* results)`, whose results may overwrite its
/// variables. It is made of the operations' own texts and of numbers: nothing that a user wrote is in it.
std::string cuda_function(std::string_view name, const Program& program);

}  // namespace sigscope::detail
