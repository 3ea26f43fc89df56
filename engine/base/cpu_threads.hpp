#pragma once

#include <tbb/info.h>
#include <tbb/task_arena.h>

#include <algorithm>

namespace sigscope::detail::cpu {

/// Arenas are slow to start, so each calling thread keeps the one it used last.
inline tbb::task_arena& arena_of(int threads) {
  thread_local tbb::task_arena arena;
  if (!arena.is_active() || arena.max_concurrency() != threads) {
    arena.terminate();
    arena.initialize(threads);
  }
  return arena;
}

/// Runs `work`, whose parallel loops then use at most `threads` threads, or all with 0.
template <class Work>
void run_on(int threads, const Work& work) {
  if (threads > 0) {
    arena_of(std::min(threads, tbb::info::default_concurrency())).execute(work);
  } else {
    work();
  }
}

}  // namespace sigscope::detail::cpu
