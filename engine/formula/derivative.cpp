#include "formula/derivative.hpp"

#include "formula/parser.hpp"

namespace sigscope::detail {

Term derivative_of(Graph& graph, Term term, int variable) {
  graph.drop_zeros();
  // A node comes after its operands, so one pass finds the slopes of all.
  std::vector<Term> slopes;
  for (Term place = 0; place <= term; ++place) {
    const Node node = graph[place];
    const auto is_still = [&](Term operand) { return graph.equals(slopes[operand], 0); };
    if (node.operation == nullptr || std::ranges::all_of(node.operands, is_still)) {
      slopes.push_back(graph.constant(node.variable == variable ? 1 : 0));
    } else {
      const auto [a, b, c] = node.operands;
      const Names names{{"a", a},          {"b", b},          {"c", c},         {"y", place},
                        {"da", slopes[a]}, {"db", slopes[b]}, {"dc", slopes[c]}};
      slopes.push_back(parse_expression(node.operation->derivative, names, graph));
    }
  }
  return slopes.back();
}

}  // namespace sigscope::detail
