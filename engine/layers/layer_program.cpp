#include "layers/layer_program.hpp"

#include "formula/parser.hpp"

namespace sigscope::detail {

Program layer_program(std::string_view formula) {
  Graph graph;
  const Term grid = graph.variable(kOwnGrid);
  const Term pinned = graph.variable(kPinnedGrid);
  const Term factors = graph.apply("*", {graph.variable(kRowFactor), graph.variable(kColumnFactor)});
  const Names names{{"k", grid},
                    {"k_grid", grid},
                    {"gram", graph.variable(kGramEntry)},
                    {"sensitivity", graph.variable(kSensitivityEntry)},
                    {"similarity", graph.apply("*", {grid, factors})},
                    {"error", graph.apply("-", {grid, graph.variable(kExactGrid)})},
                    {"pinned", pinned},
                    {"difference", graph.apply("-", {grid, pinned})},
                    {"row", graph.variable(kRowNumber)},
                    {"column", graph.variable(kColumnNumber)}};
  return graph.program_of({parse_expression(formula, names, graph)});
}

}  // namespace sigscope::detail
