// Everything that a formula can do, each defined once for the CPU and for CUDA.
#pragma once

#include <array>
#include <span>
#include <string_view>

namespace sigscope::detail {

inline constexpr int kMostOperands = 3;

struct Operation {
  using Operands = std::array<const double*, kMostOperands>;

  std::string_view name;  ///< A function's, or an operator's symbol.
  int arity;
  /// In C++, of the operands `a`, `b` and `c`.
  std::string_view source;
  /// The same, compiled, over `count` values. Operands beyond the arity must be readable too.
  void (*apply)(const Operands& operands, int count, double* results);
  /// As a formula in the operands, their derivatives `da`, `db` and `dc`, and the result `y`.
  std::string_view derivative;
};

std::span<const Operation> all_operations();

/// Null if there is none.
const Operation* find_operation(std::string_view name, int arity);

}  // namespace sigscope::detail
