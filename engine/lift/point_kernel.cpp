#include "lift/point_kernel.hpp"

#include <fmt/format.h>

#include "lift/kernel_programs.hpp"
#include "lift/static_kernel.hpp"
#include "ops/formula/evaluator.hpp"

namespace sigscope::detail {

std::array<double, kArguments + 1> variables_of(const StaticKernel& kernel, const Point& x, const Point& y) {
  return {x.dot(y), x.dot(x), y.dot(y), (x - y).squaredNorm(), kernel.sigma};
}

double kernel_between(const StaticKernel& kernel, const Point& x, const Point& y) {
  const auto variables = variables_of(kernel, x, y);
  if (kernel.kind != StaticKernelKind::kFormula) {
    return static_value(kernel, variables[sole_argument(kernel)]);
  }
  const Program& program = kernel.formula.programs().value;
  const double value = evaluate(program, variables).front();
  if (!std::isfinite(value)) {
    throw undefined_at(program, "the formula", value, variables);
  }
  return value;
}

Error undefined_at(const Program& program, const char* what, double value,
                   std::span<const double> variables) {
  constexpr std::array kNames{"dot", "xx", "yy", "r2"};
  std::vector<std::string> places;
  for (std::size_t argument = 0; argument < kNames.size(); ++argument) {
    if (program.uses(static_cast<int>(argument))) {
      places.push_back(fmt::format("{} = {:.3g}", kNames[argument], variables[argument]));
    }
  }
  return {ErrorKind::kNumerical,
          fmt::format("{} is {}{}{}", what, std::isnan(value) ? "not a number" : "infinite",
                      places.empty() ? "" : " for two points with ", fmt::join(places, ", "))};
}

double sigma_for(const StaticKernel& kernel, double squared_width) {
  return kernel.kind == StaticKernelKind::kRbf || kernel.kind == StaticKernelKind::kFormula
             ? squared_width
             : std::sqrt(squared_width);
}

}  // namespace sigscope::detail
