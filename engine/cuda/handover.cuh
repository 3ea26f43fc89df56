// How a lane gets its sides from the lane before it.
#pragma once

#include "cuda/warp.cuh"

namespace sigscope::detail::cuda {

/// `pass` shuffles a side along, and `replace` gives the first lane one from another strip instead.
/// `complete` then makes it whole, row by row. `corner` is the top before the lane's first column; the first
/// lane learns it from its first side, through `restart`.
template <class Direction>
struct Handover {
  __device__ explicit Handover(const typename Direction::Top& /*corner*/) {}

  static __device__ __forceinline__ void pass(typename Direction::Side& side) {
    side = from_previous_lane(side);
  }
  static __device__ __forceinline__ void replace(typename Direction::Side& side,
                                                 const typename Direction::Side& incoming) {
    side = incoming;
  }
  __device__ __forceinline__ void restart(const typename Direction::Side& /*first*/) {}
  __device__ __forceinline__ void complete(typename Direction::Side& /*side*/) {}
};

/// Here a side's corner is the sum of the rises above it, to the bit, and an addition is cheaper than two
/// shuffles.
template <>
struct Handover<FiniteDifference<double>::Forward> {
  using Side = FiniteDifference<double>::Forward::Side;

  __device__ explicit Handover(const FiniteDifference<double>::Forward::Top& corner)
      : corner_(corner.node.value) {}

  static __device__ __forceinline__ void pass(Side& side) { side.rise = from_previous_lane(side.rise); }
  static __device__ __forceinline__ void replace(Side& side, const Side& incoming) {
    side.rise = incoming.rise;
  }
  __device__ __forceinline__ void restart(const Side& first) { corner_ = first.corner; }
  __device__ __forceinline__ void complete(Side& side) {
    side.corner = corner_;
    corner_ += side.rise;
  }

 private:
  double corner_;
};

}  // namespace sigscope::detail::cuda
