#pragma once

#include <cstddef>

namespace sigscope::detail {

/// The machine's memory, or this process's or its container's limit if that is lower.
std::size_t usable_host_bytes();

/// The bytes that a result may take, which leave half of the memory for everything else.
inline double memory_for_results() {
  return static_cast<double>(usable_host_bytes()) / 2;
}

}  // namespace sigscope::detail
