#pragma once

#include <array>
#include <string>

#include "formula/arguments.hpp"
#include "formula/program.hpp"
#include "sigscope/formula.hpp"

namespace sigscope::detail {

inline constexpr std::array kAllArguments{kDot, kXx, kYy, kR2};

/// What a `KernelFormula` stands for.
struct KernelPrograms {
  std::string text;
  Program value;
  /// The derivative with respect to each argument and sigma; without results where that is 0.
  std::array<Program, kArguments + 1> slopes{};

  /// Throws `FormulaError`.
  explicit KernelPrograms(std::string_view formula);
};

/// The program with sigma folded in.
Program with_sigma(const Program& program, double sigma);

/// The kernel that fills the gram from a formula's value or, if `weighs`, that multiplies one of its slopes
/// by the gradient with respect to the static kernel.
std::string formula_kernel_source(const Program& program, int channels, bool weighs);

}  // namespace sigscope::detail
