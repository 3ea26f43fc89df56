#include "formula/operations.hpp"

#include <algorithm>
#include <cmath>

#include "base/cpu_exponential.hpp"

namespace sigscope::detail {
namespace {

using std::isfinite;
using std::isnan;

template <class Function>
void apply_to_each(const Operation::Operands& operands, int count, double* results) {
  const auto [a, b, c] = operands;
  for (int index = 0; index < count; ++index) {
    results[index] = Function()(a[index], b[index], c[index]);
  }
}

template <class Function>
constexpr Operation operation_of(std::string_view name, int arity, std::string_view source, Function,
                                 std::string_view derivative) {
  return {name, arity, source, apply_to_each<Function>, derivative};
}

// A macro, as it needs the expression both as code and as text.
#define SIGSCOPE_OPERATION(name, arity, expression, derivative)                                              \
  operation_of(                                                                                              \
      name, arity, #expression,                                                                              \
      [](double a, [[maybe_unused]] double b, [[maybe_unused]] double c) -> double { return (expression); }, \
      derivative)

void exponentials(const Operation::Operands& operands, int count, double* results) {
  cpu::exponentiate(1, operands[0], count, results);
}

// Where a slope is infinite, an operand that stands still gives 0 and not NaN.
constexpr std::array kOperations{
    SIGSCOPE_OPERATION("+", 2, (a + b), "da + db"),
    SIGSCOPE_OPERATION("-", 2, (a - b), "da - db"),
    SIGSCOPE_OPERATION("-", 1, (-a), "-da"),
    SIGSCOPE_OPERATION("*", 2, (a * b), "da * b + a * db"),
    SIGSCOPE_OPERATION("/", 2, (a / b), "(da - y * db) / b"),
    SIGSCOPE_OPERATION("^", 2, (pow(a, b)),
                       "(da == 0 ? 0 : da * b * a^(b - 1)) + (y == 0 ? 0 : db * y * log(a))"),
    SIGSCOPE_OPERATION("<", 2, (a < b ? 1 : 0), "0"),
    SIGSCOPE_OPERATION("<=", 2, (a <= b ? 1 : 0), "0"),
    SIGSCOPE_OPERATION(">", 2, (a > b ? 1 : 0), "0"),
    SIGSCOPE_OPERATION(">=", 2, (a >= b ? 1 : 0), "0"),
    SIGSCOPE_OPERATION("==", 2, (a == b ? 1 : 0), "0"),
    SIGSCOPE_OPERATION("!=", 2, (a != b ? 1 : 0), "0"),
    SIGSCOPE_OPERATION("&&", 2, (a != 0 && b != 0 ? 1 : 0), "0"),
    SIGSCOPE_OPERATION("||", 2, (a != 0 || b != 0 ? 1 : 0), "0"),
    SIGSCOPE_OPERATION("!", 1, (a == 0 ? 1 : 0), "0"),
    SIGSCOPE_OPERATION("?", 3, (a != 0 ? b : c), "a ? db : dc"),
    SIGSCOPE_OPERATION("min", 2, (a < b || isnan(b) ? a : b), "y == a ? da : db"),
    SIGSCOPE_OPERATION("max", 2, (a > b || isnan(b) ? a : b), "y == a ? da : db"),
    SIGSCOPE_OPERATION("abs", 1, (fabs(a)), "da * sign(a)"),
    SIGSCOPE_OPERATION("sign", 1, (fabs(a) > 0 ? copysign(1.0, a) : a), "0"),
    SIGSCOPE_OPERATION("floor", 1, (floor(a)), "0"),
    SIGSCOPE_OPERATION("ceil", 1, (ceil(a)), "0"),
    SIGSCOPE_OPERATION("round", 1, (round(a)), "0"),
    SIGSCOPE_OPERATION("isnan", 1, (isnan(a) ? 1 : 0), "0"),
    SIGSCOPE_OPERATION("isfinite", 1, (isfinite(a) ? 1 : 0), "0"),
    SIGSCOPE_OPERATION("sqrt", 1, (sqrt(a)), "da == 0 ? 0 : da / (2 * y)"),
    SIGSCOPE_OPERATION("expm1", 1, (expm1(a)), "da * exp(a)"),
    SIGSCOPE_OPERATION("log", 1, (log(a)), "da / a"),
    SIGSCOPE_OPERATION("log1p", 1, (log1p(a)), "da / (1 + a)"),
    SIGSCOPE_OPERATION("log2", 1, (log2(a)), "da / (a * log(2))"),
    SIGSCOPE_OPERATION("log10", 1, (log10(a)), "da / (a * log(10))"),
    SIGSCOPE_OPERATION("sin", 1, (sin(a)), "da * cos(a)"),
    SIGSCOPE_OPERATION("cos", 1, (cos(a)), "-da * sin(a)"),
    SIGSCOPE_OPERATION("tan", 1, (tan(a)), "da * (1 + y * y)"),
    SIGSCOPE_OPERATION("asin", 1, (asin(a)), "da == 0 ? 0 : da / sqrt(1 - a * a)"),
    SIGSCOPE_OPERATION("acos", 1, (acos(a)), "da == 0 ? 0 : -da / sqrt(1 - a * a)"),
    SIGSCOPE_OPERATION("atan", 1, (atan(a)), "da / (1 + a * a)"),
    SIGSCOPE_OPERATION("atan2", 2, (atan2(a, b)), "(da * b - a * db) / (a * a + b * b)"),
    SIGSCOPE_OPERATION("sinh", 1, (sinh(a)), "da * cosh(a)"),
    SIGSCOPE_OPERATION("cosh", 1, (cosh(a)), "da * sinh(a)"),
    SIGSCOPE_OPERATION("tanh", 1, (tanh(a)), "da * (1 - y * y)"),
    SIGSCOPE_OPERATION("erf", 1, (erf(a)), "da * (2 / sqrt(pi)) * exp(-a * a)"),
    SIGSCOPE_OPERATION("logistic", 1, (exp(a < 0 ? a : 0.0) / (1 + exp(-fabs(a)))), "da * y * logistic(-a)"),
    Operation{"exp", 1, "exp(a)", exponentials, "da * y"}};

}  // namespace

std::span<const Operation> all_operations() {
  return kOperations;
}

const Operation* find_operation(std::string_view name, int arity) {
  const auto* found = std::ranges::find_if(kOperations, [&](const Operation& operation) {
    return operation.name == name && operation.arity == arity;
  });
  return found != kOperations.end() ? found : nullptr;
}

}  // namespace sigscope::detail
