#include "formula/graph.hpp"

#include <bit>
#include <cmath>

namespace sigscope::detail {
namespace {

const Operation& binary(std::string_view name) {
  return *find_operation(name, 2);
}

}  // namespace

Term Graph::add(const Node& node, bool is_steady) {
  const auto [place, is_new] = known_.try_emplace(
      {node.operation, node.operands, node.variable, std::bit_cast<std::uint64_t>(node.constant)},
      nodes_.size());
  if (is_new) {
    nodes_.push_back(node);
    is_steady_.push_back(is_steady);
  }
  return place->second;
}

Term Graph::constant(double value) {
  return add({.constant = value}, true);
}

Term Graph::variable(int index) {
  return add({.variable = index}, false);
}

Term Graph::parameter(int index) {
  return add({.variable = index}, true);
}

Term Graph::apply(std::string_view name, const std::vector<Term>& operands) {
  const std::optional<Term> simpler = simplified(name, operands);
  return simpler ? *simpler : combine(*find_operation(name, static_cast<int>(operands.size())), operands);
}

Term Graph::combine(const Operation& operation, const std::vector<Term>& operands) {
  Node node{&operation};
  node.operands.fill(operands.front());
  std::ranges::copy(operands, node.operands.begin());
  if (std::ranges::all_of(operands, [&](Term term) { return nodes_[term].is_constant(); })) {
    const auto [a, b, c] = node.operands;
    double result = 0;
    operation.apply({&nodes_[a].constant, &nodes_[b].constant, &nodes_[c].constant}, 1, &result);
    return constant(result);
  }
  return add(node, std::ranges::all_of(operands, [&](Term term) -> bool { return is_steady_[term]; }));
}

/// By multiplications, which take a small part of the time of `pow`.
std::optional<Term> Graph::power(Term base, double exponent) {
  constexpr double kHighest = 64;
  if (exponent == 0.5) {
    return combine(*find_operation("sqrt", 1), {base});
  }
  if (exponent != std::round(exponent) || std::abs(exponent) > kHighest) {
    return std::nullopt;
  }
  Term result = constant(1);
  for (auto rest = static_cast<int>(std::abs(exponent)); rest > 0; rest /= 2) {
    if (rest % 2 == 1) {
      result = equals(result, 1) ? base : combine(binary("*"), {result, base});
    }
    base = combine(binary("*"), {base, base});
  }
  return exponent < 0 ? combine(binary("/"), {constant(1), result}) : result;
}

std::optional<Term> Graph::simplified(std::string_view name, const std::vector<Term>& operands) {
  const Term first = operands.front();
  const Term last = operands.back();
  if (name == "?") {
    if (nodes_[first].is_constant() || operands[1] == last) {
      return equals(first, 0) ? last : operands[1];
    }
  } else if (operands.size() == 2) {
    if (const std::optional<Term> rest = drops_zeros_ ? without_zeros(name, first, last) : std::nullopt) {
      return rest;
    }
    if (name == "*" && (equals(first, 1) || equals(last, 1))) {
      return equals(first, 1) ? last : first;
    }
    if (name == "/" && is_steady_[last] && !nodes_[last].is_constant() && !is_steady_[first]) {
      return combine(binary("*"), {first, combine(binary("/"), {constant(1), last})});
    }
    if (name == "^" && nodes_[last].is_constant() && !nodes_[first].is_constant()) {
      return power(first, nodes_[last].constant);
    }
  }
  return std::nullopt;
}

std::optional<Term> Graph::without_zeros(std::string_view name, Term left, Term right) {
  if ((name == "*" && equals(right, 0)) || ((name == "*" || name == "/") && equals(left, 0))) {
    return constant(0);
  }
  if ((name == "+" || name == "-") && equals(right, 0)) {
    return left;
  }
  return name == "+" && equals(left, 0) ? std::optional(right) : std::nullopt;
}

std::vector<Term> Graph::insert(const Program& program, std::span<const Term> variables) {
  std::vector<Term> terms;
  const auto own = [&](Term term) { return terms[term]; };
  for (const Node& node : program.nodes) {
    if (node.operation != nullptr) {
      std::vector<Term> operands(node.operands.begin(), node.operands.begin() + node.operation->arity);
      std::ranges::transform(operands, operands.begin(), own);
      terms.push_back(combine(*node.operation, operands));
    } else {
      terms.push_back(node.is_constant() ? constant(node.constant)
                                         : variables[static_cast<std::size_t>(node.variable)]);
    }
  }
  std::vector<Term> results = program.results;
  std::ranges::transform(results, results.begin(), own);
  return results;
}

Program Graph::program_of(std::vector<Term> results) const {
  std::vector<bool> is_needed(nodes_.size());
  for (const Term result : results) {
    is_needed[result] = true;
  }
  for (Term term = nodes_.size(); term-- > 0;) {
    for (const Term operand : nodes_[term].operands) {
      is_needed[operand] = is_needed[operand] || (is_needed[term] && nodes_[term].operation != nullptr);
    }
  }
  Program program;
  std::vector<Term> places(nodes_.size());
  const auto renumbered = [&](Term term) { return places[term]; };
  for (Term term = 0; term < nodes_.size(); ++term) {
    if (is_needed[term]) {
      places[term] = program.nodes.size();
      Node& node = program.nodes.emplace_back(nodes_[term]);
      std::ranges::transform(node.operands, node.operands.begin(), renumbered);
    }
  }
  std::ranges::transform(results, results.begin(), renumbered);
  program.results = std::move(results);
  return program;
}

}  // namespace sigscope::detail
