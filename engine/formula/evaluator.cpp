#include "formula/evaluator.hpp"

namespace sigscope::detail {

Evaluator::Evaluator(const Program& program, int block)
    : program_(program), block_(block), values_(program.nodes.size() * static_cast<std::size_t>(block)) {
  for (Term term = 0; term < program.nodes.size(); ++term) {
    const Node& node = program.nodes[term];
    if (node.is_constant()) {
      std::fill_n(values_of(term), block, node.constant);
    } else if (node.operation == nullptr) {
      const auto variable = static_cast<std::size_t>(node.variable);
      inputs_.resize(std::max(inputs_.size(), variable + 1));
      inputs_[variable] = values_of(term);
    }
  }
}

double* Evaluator::input(int variable) {
  return variable < std::ssize(inputs_) ? inputs_[static_cast<std::size_t>(variable)] : nullptr;
}

void Evaluator::set(int variable, double value) {
  if (double* values = input(variable)) {
    std::fill_n(values, block_, value);
  }
}

void Evaluator::run(int count) {
  for (Term term = 0; term < program_.nodes.size(); ++term) {
    if (const Node& node = program_.nodes[term]; node.operation != nullptr) {
      const auto [a, b, c] = node.operands;
      node.operation->apply({values_of(a), values_of(b), values_of(c)}, count, values_of(term));
    }
  }
}

void Evaluator::run(std::span<const double* const> variables, std::int64_t count, double* results) {
  for (std::int64_t first = 0; first < count; first += block_) {
    const auto size = static_cast<int>(std::min<std::int64_t>(block_, count - first));
    for (int variable = 0; const double* values : variables) {
      if (double* target = input(variable++); target != nullptr && values != nullptr) {
        std::copy_n(values + first, size, target);
      }
    }
    run(size);
    std::copy_n(result(0), size, results + first);
  }
}

std::vector<double> evaluate(const Program& program, std::span<const double> variables) {
  Evaluator evaluator(program, 1);
  for (int variable = 0; const double value : variables) {
    evaluator.set(variable++, value);
  }
  evaluator.run(1);
  std::vector<double> results(program.results.size());
  for (std::size_t index = 0; index < results.size(); ++index) {
    results[index] = *evaluator.result(index);
  }
  return results;
}

}  // namespace sigscope::detail
