#include "base/host_memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>

namespace sigscope::detail {
namespace {

std::size_t container_bytes() {
  std::ifstream limit("/sys/fs/cgroup/memory.max");
  std::size_t bytes = 0;
  return limit >> bytes ? bytes : SIZE_MAX;
}

}  // namespace

std::size_t usable_host_bytes() {
  static const std::size_t installed =
      std::min(static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(getpagesize()),
               container_bytes());
  std::size_t usable = installed;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    usable = std::min<std::size_t>(usable, limit.rlim_cur);
  }
  return usable;
}

}  // namespace sigscope::detail
