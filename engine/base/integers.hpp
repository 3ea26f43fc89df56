#pragma once

#include "sigscope/host_device.hpp"

namespace sigscope::detail {

template <class Integer>
SIGSCOPE_HOST_DEVICE constexpr Integer divide_up(Integer value, Integer divisor) {
  return (value + divisor - 1) / divisor;
}

template <class Integer>
SIGSCOPE_HOST_DEVICE constexpr Integer round_up(Integer value, Integer multiple) {
  return divide_up(value, multiple) * multiple;
}

/// How many groups of 2^shift it takes to cover `count` >= 1 items.
template <class Integer>
SIGSCOPE_HOST_DEVICE constexpr Integer groups_covering(Integer count, int shift) {
  return ((count - 1) >> shift) + 1;
}

}  // namespace sigscope::detail
