// From text to terms of a graph. Both functions throw `FormulaError`.
#pragma once

#include <string>
#include <utility>

#include "formula/graph.hpp"

namespace sigscope::detail {

/// What the names in a text stand for, in the order in which a message lists them.
using Names = std::vector<std::pair<std::string, Term>>;

/// Null if it is not there.
const Term* find_name(const Names& names, std::string_view name);

Term parse_expression(std::string_view text, const Names& names, Graph& graph);

/// Statements such as `a = b + 1; a *= 2`, which change the names or add to them.
void parse_assignments(std::string_view text, Names& names, Graph& graph);

}  // namespace sigscope::detail
