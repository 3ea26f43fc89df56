#pragma once

#include "solve/solver.hpp"

namespace sigscope::detail {

/// Solves many short pairs of paths with no blocks. Does nothing, and returns false, for any other problem.
/// Each output must be in the back end's memory.
bool solve_as_whole_pairs(Backend& backend, const Problem& problem, const GramSource& source,
                          const Outputs& outputs, const Progress& progress);

}  // namespace sigscope::detail
