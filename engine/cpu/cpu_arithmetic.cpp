#include <tbb/parallel_for.h>
#include <tbb/task_arena.h>

#include <array>
#include <atomic>

#include "device/arithmetic.hpp"

// Highway includes this file again for each instruction set.
#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "cpu/cpu_arithmetic.cpp"
#include <hwy/foreach_target.h>

#include <hwy/highway.h>

HWY_BEFORE_NAMESPACE();
namespace sigscope::detail::cpu::HWY_NAMESPACE {
namespace {

/// Returns how many multiply-adds it did. `observed` keeps the compiler from leaving them out.
double multiply_and_add(std::atomic<double>& observed) {
  namespace hn = hwy::HWY_NAMESPACE;
  constexpr int kChains = 12;
  constexpr int kRounds = 1 << 19;
  const hn::ScalableTag<double> tag;
  const auto factor = hn::Set(tag, 0.5);
  std::array<hn::Vec<decltype(tag)>, kChains> chains;
  for (auto& value : chains) {
    value = hn::Set(tag, observed.load());
  }
  for (int round = 0; round < kRounds; ++round) {
#pragma GCC unroll 12
    for (auto& value : chains) {
      value = hn::MulAdd(value, factor, factor);
    }
  }
  for (const auto& value : chains) {
    observed = hn::GetLane(value);
  }
  return static_cast<double>(hn::Lanes(tag)) * kChains * kRounds;
}

}  // namespace
}  // namespace sigscope::detail::cpu::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace sigscope::detail::cpu {

HWY_EXPORT(multiply_and_add);

double exercise_arithmetic() {
  std::atomic<double> observed = 0;
  std::atomic<double> count = 0;
  tbb::parallel_for(0, 8 * tbb::this_task_arena::max_concurrency(),
                    [&](int) { count += HWY_DYNAMIC_DISPATCH(multiply_and_add)(observed); });
  return count;
}

}  // namespace sigscope::detail::cpu
#endif
