// The cells on scalars, and moving their states between lanes.
#pragma once

#include <cstdint>
#include <cstring>

#include "cuda/warp_size.hpp"
#include "device/block.hpp"

namespace sigscope::detail::cuda {

template <class Real>
using ScalarOf = Real;

template <class Real>
SIGSCOPE_HOST_DEVICE constexpr Real constant(double value) {
  return static_cast<Real>(value);
}

template <class Real>
SIGSCOPE_HOST_DEVICE Real multiply_add(Real a, Real b, Real c) {
  return fma(a, b, c);
}

template <class Real>
SIGSCOPE_HOST_DEVICE Real magnitude(Real a) {
  return fabs(a);
}

template <class Real>
SIGSCOPE_HOST_DEVICE Real larger(Real a, Real b) {
  return fmax(a, b);
}

#ifdef __CUDA_ARCH__
#define SIGSCOPE_UNROLL _Pragma("unroll")
#else
#define SIGSCOPE_UNROLL
#endif
#define SIGSCOPE_HEAVY_STEP SIGSCOPE_HOST_DEVICE
#include "device/cells.inc"

template <class State>
inline constexpr int kWordsIn = sizeof(State) / sizeof(std::uint32_t);

/// The state held by the lane `distance` before this one, or after it with `kReversed`. A lane with no such
/// neighbour gets its own.
template <bool kReversed = false, class State>
__device__ __forceinline__ State from_previous_lane(State state, int distance = 1) {
  std::uint32_t words[kWordsIn<State>];
  memcpy(words, &state, sizeof(State));
#pragma unroll
  for (std::uint32_t& word : words) {
    word =
        kReversed ? __shfl_down_sync(kAllLanes, word, distance) : __shfl_up_sync(kAllLanes, word, distance);
  }
  memcpy(&state, words, sizeof(State));
  return state;
}

template <class State>
__device__ __forceinline__ State from_lane(State state, int lane) {
  std::uint32_t words[kWordsIn<State>];
  memcpy(words, &state, sizeof(State));
#pragma unroll
  for (std::uint32_t& word : words) {
    word = __shfl_sync(kAllLanes, word, lane);
  }
  memcpy(&state, words, sizeof(State));
  return state;
}

/// Hides where a shared variable's address came from. The compiler would otherwise work it out again, from a
/// slow special register, at every use in a loop.
template <class Shared>
__device__ __forceinline__ Shared& held_in_register(Shared& shared) {
  const auto address = static_cast<unsigned>(__cvta_generic_to_shared(&shared));
  return *static_cast<Shared*>(__cvta_shared_to_generic(__shfl_sync(kAllLanes, address, 0)));
}

/// Counts up, or with `kReversed` down, through 0 to `count` - 1.
template <bool kReversed>
SIGSCOPE_HOST_DEVICE constexpr int in_order(int index, int count) {
  return kReversed ? count - 1 - index : index;
}

}  // namespace sigscope::detail::cuda
