#pragma once

#include <cstdint>

#include "sigscope/host_device.hpp"

namespace sigscope::detail {

/// A row-major matrix per pair.
template <class Value>
struct BatchView {
  Value* data = nullptr;
  std::int64_t row_stride = 0;
  std::int64_t pair_stride = 0;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE Value* row(std::int64_t pair, std::int64_t index) const {
    return data + pair * pair_stride + index * row_stride;
  }
};

}  // namespace sigscope::detail
