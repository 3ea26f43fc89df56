#pragma once

#include "formula/graph.hpp"

namespace sigscope::detail {

/// The exact derivative of `term` with respect to a variable. The graph drops zeros from then on.
Term derivative_of(Graph& graph, Term term, int variable);

}  // namespace sigscope::detail
