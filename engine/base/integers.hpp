#pragma once

#include <cstdint>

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

/// Maps a double's bits to an integer with the same order, and back. NaN lands beyond either infinity, so
/// integer minima and maxima, which can be atomic and need no fixed order, never lose it.
SIGSCOPE_HOST_DEVICE constexpr std::int64_t ordered_key(std::int64_t bits) {
  return bits ^ ((bits >> 63) & INT64_MAX);
}

/// For orders up to 17.
SIGSCOPE_HOST_DEVICE constexpr double inverse_factorial_of(int order) {
  constexpr double kFactorials[] = {1,
                                    1,
                                    2,
                                    6,
                                    24,
                                    120,
                                    720,
                                    5040,
                                    40320,
                                    362880,
                                    3628800,
                                    39916800,
                                    479001600,
                                    6227020800,
                                    87178291200,
                                    1307674368000,
                                    20922789888000,
                                    355687428096000};
  return 1 / kFactorials[order];
}

}  // namespace sigscope::detail
