// The built-in static kernels as every kernel here evaluates them, so that all get the same bits.
#pragma once

#include "device/static_kernel.hpp"

namespace sigscope::detail::cuda {

/// `add_to_argument`, in either precision.
template <bool kRadial, class Scalar>
__device__ __forceinline__ Scalar with_channel(Scalar argument, Scalar x, Scalar y) {
  return kRadial ? fma(x - y, x - y, argument) : fma(x, y, argument);
}

/// Within an ulp, for x up to 0, and 0 below -708. The library's branches on its range, which keeps one
/// call's chain of multiply-adds from overlapping the next's.
__device__ __forceinline__ double exp_of_negative(double x) {
  // Chebyshev's approximation of (exp(r) - 1 - r) / r² for |r| <= log(2) / 2, from the highest power.
  constexpr double kTerms[] = {0x1.af38a9b0ec855p-26, 0x1.289185613a3d6p-22, 0x1.71de0dae63bb3p-19,
                               0x1.a019b90d2ae7ap-16, 0x1.a01a01a7c41d5p-13, 0x1.6c16c1788bd90p-10,
                               0x1.11111111109b3p-7,  0x1.5555555553d63p-5,  0x1.5555555555556p-3,
                               0x1.0000000000001p-1};
  constexpr double kRestOfLn2 = 0x1.abc9e3b39803fp-56;
  constexpr double kRounder = 0x1.8p52;  // A sum with it is whole, and has that in its low word.
  constexpr unsigned kHighWordOfLeast = 0xc0862000;
  const double rounded = fma(x, std::numbers::log2e, kRounder);
  const double doublings = rounded - kRounder;
  const double r = fma(doublings, -kRestOfLn2, fma(doublings, -std::numbers::ln2, x));
  double sum = 0;
#pragma unroll
  for (int index = 0; index < 10; ++index) {
    sum = index == 0 ? kTerms[0] : fma(sum, r, kTerms[index]);
  }
  sum = fma(fma(sum, r, 1), r, 1);
  const double scaled =
      __hiloint2double(__double2hiint(sum) + (__double2loint(rounded) << 20), __double2loint(sum));
  return static_cast<unsigned>(__double2hiint(x)) < kHighWordOfLeast ? scaled : 0;
}

/// The distance is always in float64, as points far from the origin would lose it in float32.
template <class Value>
__device__ __forceinline__ Value rbf_value(double squared_distance, double rate) {
  if constexpr (std::is_same_v<Value, float>) {
    return exp2f(static_cast<float>(squared_distance * (rate * std::numbers::log2e)));
  } else {
    return exp_of_negative(squared_distance * rate);
  }
}

// Called rather than inlined, or each would be compiled once per entry of a tile.
static __device__ __noinline__ double any_static_value(const StaticKernel& kernel, double argument) {
  return static_value(kernel, argument);
}
static __device__ __noinline__ double any_static_slope(const StaticKernel& kernel, double argument) {
  return static_slope(kernel, argument);
}

}  // namespace sigscope::detail::cuda
