#pragma once

#include <cstdint>
#include <map>
#include <optional>
#include <span>
#include <tuple>

#include "formula/program.hpp"

namespace sigscope::detail {

/// Expression trees in the making, whose equal branches are one node. Constants are folded as it grows.
class Graph {
 public:
  Term constant(double value);
  Term variable(int index);
  /// A variable that has one value for many evaluations, so that dividing by it can become a multiplication.
  Term parameter(int index);
  /// There must be such an operation.
  Term apply(std::string_view name, const std::vector<Term>& operands);
  /// The results of another program, with a term in place of each of its variables.
  std::vector<Term> insert(const Program& program, std::span<const Term> variables);

  /// From now on a product with 0 is 0, whatever the other factor. That suits a derivative, whose zeros stand
  /// for parts that are not there; in a user's formula it would hide a NaN.
  void drop_zeros() { drops_zeros_ = true; }

  [[nodiscard]] const Node& operator[](Term term) const { return nodes_[term]; }
  [[nodiscard]] bool equals(Term term, double value) const {
    return nodes_[term].is_constant() && nodes_[term].constant == value;
  }
  /// With only the nodes that the results need.
  [[nodiscard]] Program program_of(std::vector<Term> results) const;

 private:
  Term add(const Node& node, bool is_steady);
  Term combine(const Operation& operation, const std::vector<Term>& operands);
  std::optional<Term> power(Term base, double exponent);
  std::optional<Term> simplified(std::string_view name, const std::vector<Term>& operands);
  std::optional<Term> without_zeros(std::string_view name, Term left, Term right);

  std::vector<Node> nodes_;
  std::vector<bool> is_steady_;  ///< Made of constants and parameters alone.
  std::map<std::tuple<const Operation*, std::array<Term, kMostOperands>, int, std::uint64_t>, Term> known_;
  bool drops_zeros_ = false;
};

}  // namespace sigscope::detail
