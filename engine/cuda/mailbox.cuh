// How one strip hands its side edge to the next while both are running.
//
// Each 64-bit word of a mailbox holds 32 bits of state and a tag that names the strip and the launch. Such a
// word is written atomically, so a reader that sees the tag has the data: there is no fence, no reserved
// value that input could imitate, and nothing to clear between launches. A strip reads a row before it writes
// it, so all the strips of a pair share one mailbox.
#pragma once

#include "cuda/warp.cuh"

namespace sigscope::detail::cuda {

/// Moves parcels of `kRows` sides between shared memory and a mailbox. The whole warp makes each call.
template <class Side, int kRows>
class Mailbox {
 public:
  static constexpr int kWords = kRows * kWordsIn<Side>;
  static constexpr int kWordsPerLane = divide_up(kWords, kWarpLanes);

  struct alignas(16) Parcel {
    Side sides[kRows];
  };

  /// `words` holds `kWords` per parcel.
  __device__ Mailbox(std::uint64_t* words, std::uint32_t own_tag)
      : words_(words + threadIdx.x), own_tag_(own_tag) {}

  /// Starts reading a parcel, so that it is there by the time it is needed.
  __device__ void prefetch(int parcel) {
#pragma unroll
    for (int index = 0; index < kWordsPerLane; ++index) {
      if (has_word(index)) {
        asm volatile("ld.relaxed.gpu.global.u64 %0, [%1];"
                     : "=l"(fetched_[index])
                     : "l"(word(parcel, index)));
      }
    }
  }

  /// Waits for the parcel given to `prefetch`.
  __device__ void receive(int parcel, Parcel& target) {
    while (!__all_sync(kAllLanes, has_arrived())) {
      prefetch(parcel);
    }
#pragma unroll
    for (int index = 0; index < kWordsPerLane; ++index) {
      if (has_word(index)) {
        payload(target, index) = static_cast<std::uint32_t>(fetched_[index]);
      }
    }
  }

  __device__ void send(int parcel, Parcel& source) {
#pragma unroll
    for (int index = 0; index < kWordsPerLane; ++index) {
      if (has_word(index)) {
        const std::uint64_t tagged = (std::uint64_t{own_tag_} << 32) | payload(source, index);
        asm volatile("st.relaxed.gpu.global.u64 [%0], %1;" ::"l"(word(parcel, index)), "l"(tagged));
      }
    }
  }

 private:
  static __device__ bool has_word(int index) {
    return (index + 1) * kWarpLanes <= kWords || index * kWarpLanes + static_cast<int>(threadIdx.x) < kWords;
  }
  static __device__ std::uint32_t& payload(Parcel& parcel, int index) {
    return reinterpret_cast<std::uint32_t*>(&parcel)[index * kWarpLanes + threadIdx.x];
  }
  __device__ std::uint64_t* word(int parcel, int index) const {
    return words_ + std::int64_t{parcel} * kWords + index * kWarpLanes;
  }
  __device__ bool has_arrived() const {
    bool arrived = true;
#pragma unroll
    for (int index = 0; index < kWordsPerLane; ++index) {
      arrived =
          arrived && (!has_word(index) || static_cast<std::uint32_t>(fetched_[index] >> 32) == own_tag_ - 1);
    }
    return arrived;
  }

  std::uint64_t* words_;
  std::uint32_t own_tag_;
  std::uint64_t fetched_[kWordsPerLane] = {};
};

}  // namespace sigscope::detail::cuda
