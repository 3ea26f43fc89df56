// A formula as it is run: a list of arithmetic steps, with no text left in it.
#pragma once

#include <algorithm>
#include <array>
#include <vector>

#include "formula/operations.hpp"

namespace sigscope::detail {

/// A node's place in its list.
using Term = std::size_t;

/// An operation on earlier nodes, a variable, or else a constant.
struct Node {
  const Operation* operation = nullptr;
  std::array<Term, kMostOperands> operands{};  ///< Those beyond the arity repeat the first.
  int variable = -1;
  double constant = 0;

  [[nodiscard]] bool is_constant() const { return operation == nullptr && variable < 0; }
};

struct Program {
  std::vector<Node> nodes;
  std::vector<Term> results;

  [[nodiscard]] bool uses(int variable) const {
    return std::ranges::count(nodes, variable, &Node::variable) > 0;
  }
};

}  // namespace sigscope::detail
