#include "base/cpu_exponential.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "base/cpu_exponential.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

#include <hwy/contrib/math/math-inl.h>

#include <algorithm>
#include <array>

HWY_BEFORE_NAMESPACE();
namespace sigscope::detail::cpu::HWY_NAMESPACE {
namespace {

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kMostLanes = 8;
using Tag = hn::CappedTag<double, kMostLanes>;

HWY_INLINE void exponentiate_vector(double rate, const double* values, double* results) {
  // The result is infinite from 710 on, but the library's exponent would wrap round far beyond that.
  constexpr double kHighest = 1000;
  const Tag tag;
  const auto exponent = hn::LoadU(tag, values) * hn::Set(tag, rate);
  const auto result = hn::Exp(tag, hn::Min(exponent, hn::Set(tag, kHighest)));
  // It would also turn a NaN into 0, and hide an overflow.
  hn::StoreU(hn::IfThenElse(hn::IsNaN(exponent), exponent, result), tag, results);
}

void exponentials_in_lanes(double rate, const double* values, int count, double* results) {
  const auto lanes = static_cast<int>(hn::Lanes(Tag()));
  int first = 0;
  for (; first + lanes <= count; first += lanes) {
    exponentiate_vector(rate, values + first, results + first);
  }
  if (first < count) {
    std::array<double, kMostLanes> rest{};
    std::copy(values + first, values + count, rest.begin());
    exponentiate_vector(rate, rest.data(), rest.data());
    std::copy_n(rest.begin(), count - first, results + first);
  }
}

}  // namespace
}  // namespace sigscope::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigscope::detail::cpu {

HWY_EXPORT(exponentials_in_lanes);

void exponentiate(double rate, const double* values, int count, double* results) {
  HWY_DYNAMIC_DISPATCH(exponentials_in_lanes)(rate, values, count, results);
}

}  // namespace sigscope::detail::cpu
#endif
