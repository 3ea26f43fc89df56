// The built-in static kernels, written once for host and device. Each is a function of one number, the
// `argument`: the squared distance between two points for a radial kernel, else their inner product.
#pragma once

#include <cmath>
#include <cstdint>
#include <numbers>

#include "device/block.hpp"
#include "device/formula_block.hpp"
#include "device/lift_block.hpp"
#include "device/second_difference.hpp"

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

SIGSCOPE_HOST_DEVICE Argument sole_argument(const StaticKernel& kernel) {
  return kernel.is_radial() ? kR2 : kDot;
}

/// The derivative of one channel's share of an argument with respect to `own`, for one that it is a part of.
SIGSCOPE_HOST_DEVICE double argument_slope(Argument argument, double own, double other) {
  if (argument == kSigma) {
    return 1;
  }
  return argument == kDot ? other : 2 * (own - (argument == kR2 ? other : 0));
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
    case StaticKernelKind::kFormula:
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
    case StaticKernelKind::kFormula:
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

}  // namespace sigscope::detail
