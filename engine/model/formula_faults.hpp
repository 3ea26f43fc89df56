// What can be wrong with a formula that parses, and shows only on the paths. Both look at a sample of the
// points, and find nothing in a built-in kernel.
#pragma once

#include <optional>
#include <span>

#include "sigscope/model.hpp"

namespace sigscope::detail {

std::optional<Warning> indefinite_formula(const Path& x, const Path& y, const Model& model);

/// Throws an `Error` that names two points' arguments for which the formula, or one of its slopes, has no
/// value.
void require_defined_formula(std::span<const Path> x, std::span<const Path> y, const Model& model);

}  // namespace sigscope::detail
