#include "device/for_each.hpp"

#include <tbb/blocked_range.h>
#include <tbb/parallel_for.h>

#include "base/cpu_threads.hpp"

namespace sigscope::detail {

void for_each_range(int threads, std::int64_t count, std::int64_t grain,
                    const std::function<void(std::int64_t, std::int64_t)>& work) {
  if (count < 2 * grain) {
    work(0, count);
    return;
  }
  cpu::run_on(threads, [&] {
    tbb::parallel_for(tbb::blocked_range<std::int64_t>(0, count, static_cast<std::size_t>(2 * grain)),
                      [&](const auto& range) { work(range.begin(), range.end()); });
  });
}

}  // namespace sigscope::detail
