#pragma once

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstddef>

namespace sigscope::detail {

/// The machine's memory, or this process's limit if that is lower.
inline std::size_t usable_host_bytes() {
  const auto installed =
      static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(getpagesize());
  rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
  getrlimit(RLIMIT_AS, &limit);
  return std::min<std::size_t>(installed, limit.rlim_cur);
}

}  // namespace sigscope::detail
