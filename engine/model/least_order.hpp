#pragma once

#include <span>

#include "sigscope/model.hpp"

namespace sigscope::detail {

/// For finite differences with a tolerance: raises the model's orders until every pair of the two sets
/// together meets it against the planner's values and, for two single paths, the gradient and the grid's
/// knots do too. Throws `Error` if no affordable order does.
void raise_orders(std::span<const Path> x, std::span<const Path> y, Model& model, const Progress& progress);

}  // namespace sigscope::detail
