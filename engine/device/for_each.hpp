// Runs one functor, which is written once, on the CPU's threads or on a GPU.
#pragma once

#include <atomic>
#include <cstdint>
#include <functional>

#include "sigscope/host_device.hpp"

namespace sigscope::detail {

struct Workers {
  bool on_gpu = false;
  void* stream = nullptr;
  int threads = 0;  ///< Of the CPU; 0 for all.
};

/// Calls `work(begin, end)` on runs of at least `grain` that cover 0 to `count` - 1.
void for_each_range(int threads, std::int64_t count, std::int64_t grain,
                    const std::function<void(std::int64_t, std::int64_t)>& work);

/// Defined in for_each.cuh. A .cu file instantiates it for each functor.
template <class Function>
void launch_for_each(void* stream, std::int64_t count, const Function& function);

/// `function(index)` for each index below `count`, in any order. A call costs about `steps_each` simple
/// steps.
template <class Function>
void for_each(const Workers& workers, std::int64_t count, const Function& function,
              std::int64_t steps_each = 1) {
#ifdef SIGSCOPE_WITH_CUDA
  if (workers.on_gpu) {
    launch_for_each(workers.stream, count, function);
    return;
  }
#endif
  // Fewer steps than this are done before another thread would have woken.
  constexpr std::int64_t kStepsPerTask = 8192;
  for_each_range(workers.threads, count, kStepsPerTask / (steps_each + 1) + 1,
                 [&](std::int64_t begin, std::int64_t end) {
                   for (std::int64_t index = begin; index < end; ++index) {
                     function(index);
                   }
                 });
}

/// An atomic maximum, of numbers from 0 up.
SIGSCOPE_HOST_DEVICE void raise_to(double& target, double value) {
#ifdef __CUDA_ARCH__
  if (value > *static_cast<volatile double*>(&target)) {
    atomicMax(reinterpret_cast<long long*>(&target), __double_as_longlong(value));
  }
#else
  const std::atomic_ref<double> shared(target);
  for (double held = shared.load(std::memory_order_relaxed);
       value > held && !shared.compare_exchange_weak(held, value);) {
  }
#endif
}

}  // namespace sigscope::detail
