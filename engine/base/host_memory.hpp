#pragma once

#include <cstddef>
#include <filesystem>

namespace sigscope::detail {

/// The memory that this process's control groups, of version 1 or 2, allow it, by the files under `root`.
std::size_t control_group_bytes(const std::filesystem::path& root);

/// The machine's memory, or this process's or its container's limit if that is lower.
std::size_t usable_host_bytes();

/// The bytes that a result may take, which leave half of the memory for everything else.
inline double memory_for_results() {
  return static_cast<double>(usable_host_bytes()) / 2;
}

}  // namespace sigscope::detail
