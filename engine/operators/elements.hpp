// Elements whose type is known only when the program runs. For the CPU, nvcc and NVRTC alike, and so without
// the standard library.
#pragma once

#include <cstdint>

#include "sigscope/element_type.hpp"
#include "sigscope/host_device.hpp"

namespace sigscope::detail {

/// Calls `visit` with a zero of the type.
#ifdef __NVCC__
#pragma nv_exec_check_disable
#endif
template <class Visit>
SIGSCOPE_HOST_DEVICE auto visit_type(ElementType type, const Visit& visit) {
  switch (type) {
    case ElementType::kFloat64:
      break;
    case ElementType::kFloat32:
      return visit(0.0F);
    case ElementType::kInt64:
      return visit(0L);
    case ElementType::kInt32:
      return visit(0);
    case ElementType::kInt16:
      return visit(static_cast<short>(0));
    case ElementType::kInt8:
      return visit(static_cast<signed char>(0));
    case ElementType::kUint64:
      return visit(0UL);
    case ElementType::kUint32:
      return visit(0U);
    case ElementType::kUint16:
      return visit(static_cast<unsigned short>(0));
    case ElementType::kUint8:
      return visit(static_cast<unsigned char>(0));
  }
  return visit(0.0);
}

template <class Value>
inline constexpr bool kIsReal = static_cast<Value>(1) / 2 > 0;
template <class Value>
inline constexpr bool kIsSigned = static_cast<Value>(-1) < 1;

/// In the source's kind of arithmetic, in which any integer limit is exact or rounds outwards.
template <class Source, class Limit>
SIGSCOPE_HOST_DEVICE auto comparable(Limit limit) {
  if constexpr (kIsReal<Source>) {
    return static_cast<double>(limit);
  } else {
    return limit;
  }
}

/// A plain cast would be undefined beyond an integer's range, and does differ between devices.
template <class Target, class Source>
SIGSCOPE_HOST_DEVICE Target converted(Source value) {
  if constexpr (kIsReal<Target>) {
    return static_cast<Target>(value);
  } else {
    constexpr unsigned long kHighest =
        ~0UL >> (64 - 8 * sizeof(Target) + static_cast<unsigned>(kIsSigned<Target>));
    constexpr long kLowest = kIsSigned<Target> ? -static_cast<long>(kHighest) - 1 : 0;
    const auto highest = comparable<Source>(kHighest);
    const auto lowest = comparable<Source>(kLowest);
    if (value > 0) {
      return static_cast<decltype(highest)>(value) >= highest ? static_cast<Target>(kHighest)
                                                              : static_cast<Target>(value);
    }
    // NaN passes neither test.
    if (static_cast<decltype(lowest)>(value) > lowest) {
      return static_cast<Target>(value);
    }
    return static_cast<decltype(lowest)>(value) <= lowest ? static_cast<Target>(kLowest) : 0;
  }
}

template <class Value = double>
SIGSCOPE_HOST_DEVICE Value load_element(const void* data, ElementType type, std::int64_t index) {
  return visit_type(
      type, [&](auto zero) { return converted<Value>(static_cast<const decltype(zero)*>(data)[index]); });
}

template <class Value>
SIGSCOPE_HOST_DEVICE void store_element(void* data, ElementType type, std::int64_t index, Value value) {
  visit_type(
      type, [&](auto zero) { static_cast<decltype(zero)*>(data)[index] = converted<decltype(zero)>(value); });
}

}  // namespace sigscope::detail
