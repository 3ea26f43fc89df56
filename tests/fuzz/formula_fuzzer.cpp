// A text may be refused, at a place within it. One that is taken must run, and be made of nothing but the
// known operations.
#include <cstdint>
#include <cstdlib>

#include "formula/evaluator.hpp"
#include "formula/kernel_programs.hpp"
#include "sigscope/broadcast_reduce.hpp"
#include "sigscope/layers.hpp"

namespace {

using namespace sigscope;

void require(bool holds) {
  if (!holds) {
    std::abort();
  }
}

void check_kernel(std::string_view text) {
  // Not a `KernelFormula`, which would keep every text.
  const detail::KernelPrograms programs(text);
  for (const detail::Program& program :
       {programs.value, programs.slopes[detail::kR2], programs.slopes[detail::kDot]}) {
    const auto is_known = [](const detail::Node& node) {
      return node.operation == nullptr
                 ? node.variable <= detail::kSigma
                 : node.operation == detail::find_operation(node.operation->name, node.operation->arity);
    };
    require(std::ranges::all_of(program.nodes, is_known));
    require(evaluate(with_sigma(program, 2), std::array{0.5, 1.0, 2.0, 2.0}).size() ==
            program.results.size());
    const std::string source = formula_kernel_source(program, 2, false);
    require(std::ranges::count(source, '#') == 1 && std::ranges::count(source, '"') == 2);
  }
}

void check_assignments(std::string_view text) {
  const std::array entries{1.0, -2.0, 3.0};
  const Tensor input(entries.data(), {3});
  require(BroadcastReduce::create({}, {input.spec()}, {{{}, ElementType::kInt8}}, 1, ElementType::kFloat32,
                                  text, "reduce_y0 = 0", "reduce_y0 += y0")({input}, {2})
              .size() == 1);
}

}  // namespace

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const std::string_view text(reinterpret_cast<const char*>(data), size);
  for (const auto check : {check_kernel, check_layer_formula, check_assignments}) {
    try {
      check(text);
    } catch (const FormulaError& error) {
      require(error.position() + error.length() <= size && !error.reason().empty());
    } catch (const Error& error) {
      require(error.kind() == ErrorKind::kInvalidOption);
    }
  }
  return 0;
}
