#include "base/host_memory.hpp"

#include <sys/resource.h>
#include <unistd.h>

#include <algorithm>
#include <cstdint>
#include <fstream>

namespace sigscope::detail {
namespace {

/// A group is bound by every group above it too.
std::size_t least_limit(const std::filesystem::path& mount, const std::filesystem::path& group,
                        const char* file) {
  std::size_t least = SIZE_MAX;
  std::filesystem::path folder = mount;
  for (const std::filesystem::path& name : group) {
    folder /= name.relative_path();
    if (std::size_t bytes = 0; std::ifstream(folder / file) >> bytes) {
      least = std::min(least, bytes);
    }
  }
  return least;
}

}  // namespace

std::size_t control_group_bytes(const std::filesystem::path& root) {
  const std::filesystem::path mount = root / "sys/fs/cgroup";
  std::size_t least = SIZE_MAX;
  std::ifstream groups(root / "proc/self/cgroup");
  // A line is number:controllers:group, and in version 2 has no controllers.
  for (std::string number, controllers, group; std::getline(groups, number, ':') &&
                                               std::getline(groups, controllers, ':') &&
                                               std::getline(groups, group);) {
    if (controllers.empty()) {
      least = std::min(least, least_limit(mount, group, "memory.max"));
    } else if (controllers.find("memory") != std::string::npos) {
      least = std::min(least, least_limit(mount / controllers, group, "memory.limit_in_bytes"));
    }
  }
  return least;
}

std::size_t usable_host_bytes() {
  static const std::size_t installed =
      std::min(static_cast<std::size_t>(sysconf(_SC_PHYS_PAGES)) * static_cast<std::size_t>(getpagesize()),
               control_group_bytes("/"));
  std::size_t usable = installed;
  for (const auto resource : {RLIMIT_AS, RLIMIT_DATA}) {
    rlimit limit{RLIM_INFINITY, RLIM_INFINITY};
    getrlimit(resource, &limit);
    usable = std::min<std::size_t>(usable, limit.rlim_cur);
  }
  return usable;
}

}  // namespace sigscope::detail
