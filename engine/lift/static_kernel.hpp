// The static kernels, written once for host and device. Each is a function of one number, the `argument`: the
// squared distance between two points for a radial kernel, else their inner product.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "lift/lift_block.hpp"
#include "pde/block.hpp"

namespace sigscope::detail {

inline constexpr double kRootOfThree = std::numbers::sqrt3;
inline constexpr double kRootOfFive = 2.2360679774997896964;

/// The argument with one more channel added. The rounding is spelled out, so that it is the same wherever
/// this is inlined.
SIGSCOPE_HOST_DEVICE double add_to_argument(double argument, bool radial, double x, double y) {
  return radial ? std::fma(x - y, x - y, argument) : std::fma(x, y, argument);
}

/// What the RBF kernel multiplies its argument by.
SIGSCOPE_HOST_DEVICE double rbf_rate(const StaticKernel& kernel) {
  return -1 / kernel.sigma;
}

/// The derivative of one channel's share of the argument with respect to `own`.
SIGSCOPE_HOST_DEVICE double argument_slope(bool radial, double own, double other) {
  return radial ? 2 * (own - other) : other;
}

SIGSCOPE_HOST_DEVICE double integer_power(double base, int exponent) {
  double result = 1;
  for (; exponent > 0; exponent /= 2) {
    result = exponent % 2 == 1 ? result * base : result;
    base *= base;
  }
  return result;
}

SIGSCOPE_HOST_DEVICE double static_value(const StaticKernel& kernel, double argument) {
  switch (kernel.kind) {
    case StaticKernelKind::kLinear:
      break;
    case StaticKernelKind::kRbf:
      return std::exp(argument * rbf_rate(kernel));
    case StaticKernelKind::kMatern12:
      return std::exp(-std::sqrt(argument) / kernel.sigma);
    case StaticKernelKind::kMatern32: {
      const double u = kRootOfThree * std::sqrt(argument) / kernel.sigma;
      return (1 + u) * std::exp(-u);
    }
    case StaticKernelKind::kMatern52: {
      const double u = kRootOfFive * std::sqrt(argument) / kernel.sigma;
      return (1 + u + u * u / 3) * std::exp(-u);
    }
    case StaticKernelKind::kRationalQuadratic:
      return std::exp(-kernel.alpha *
                      std::log1p(argument / (2 * kernel.alpha * kernel.sigma * kernel.sigma)));
    case StaticKernelKind::kPolynomial:
      return integer_power(argument + kernel.gamma, kernel.power);
  }
  return argument;
}

/// The derivative of `static_value` with respect to the argument.
SIGSCOPE_HOST_DEVICE double static_slope(const StaticKernel& kernel, double argument) {
  const double variance = kernel.sigma * kernel.sigma;
  switch (kernel.kind) {
    case StaticKernelKind::kLinear:
      break;
    case StaticKernelKind::kRbf:
      return -static_value(kernel, argument) / kernel.sigma;
    case StaticKernelKind::kMatern12:
      // The kernel has a kink where the points meet; 0 is the middle of its slopes there.
      return argument == 0 ? 0 : -static_value(kernel, argument) / (2 * kernel.sigma * std::sqrt(argument));
    case StaticKernelKind::kMatern32:
      return -1.5 / variance * std::exp(-kRootOfThree * std::sqrt(argument) / kernel.sigma);
    case StaticKernelKind::kMatern52: {
      const double u = kRootOfFive * std::sqrt(argument) / kernel.sigma;
      return -5 / (6 * variance) * (1 + u) * std::exp(-u);
    }
    case StaticKernelKind::kRationalQuadratic:
      return -static_value(kernel, argument) / (2 * variance + argument / kernel.alpha);
    case StaticKernelKind::kPolynomial:
      return kernel.power * integer_power(argument + kernel.gamma, kernel.power - 1);
  }
  return 1;
}

/// A gram entry from the static kernel at its four corners. Grouped so that a repeated point on either path
/// gives exactly 0.
SIGSCOPE_HOST_DEVICE double second_difference(double top_left, double top_right, double bottom_left,
                                              double bottom_right) {
  return (bottom_right - bottom_left) - (top_right - top_left);
}

/// The adjoint of `second_difference`: the derivative with respect to the static kernel at points (row,
/// column).
SIGSCOPE_HOST_DEVICE double corner_gradient(const LiftBlock& block,
                                            const BatchView<const double>& gram_gradient, std::int64_t pair,
                                            int row, int column) {
  const auto entry = [&](int i, int j) {
    return i >= 0 && j >= 0 && i < block.rows() && j < block.columns() ? gram_gradient.row(pair, i)[j] : 0.0;
  };
  return second_difference(entry(row - 1, column - 1), entry(row - 1, column), entry(row, column - 1),
                           entry(row, column));
}

}  // namespace sigscope::detail
