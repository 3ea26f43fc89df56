#pragma once

#include "cuda/teams/team_lane.cuh"

namespace sigscope::detail::cuda {

/// Hands each lane's state to its neighbour. What leaves a strip goes to a line in global memory, which has a
/// state per row and team, and is the next strip's input. A chunk's share of that passes through slots in
/// shared memory. They belong to the lane at the strip's exit, which sends the input round to its entrance.
template <class Link, bool kReversed>
class Relay {
 public:
  /// A null line stands for the grid's border. The two may be the same.
  __device__ Relay(const TeamShape& shape, const TeamLane& lane, int rows, const Link& border,
                   TeamWord* slots, const TeamWord* input, TeamWord* output)
      : slots_(slots + kWords),
        input_(input),
        output_(output),
        border_slot_(static_cast<unsigned>(__cvta_generic_to_shared(slots))),
        own_slots_(border_slot_ + (1 + lane.team) * sizeof(Link)),
        input_rows_(input != nullptr ? rows : 0),
        teams_(kWarpLanes / shape.lanes),
        skew_(shape.lanes - 1),
        sender_(threadIdx.x - lane.rank + ((lane.rank + (kReversed ? 1 : -1)) & skew_)),
        is_exit_(lane.rank == (kReversed ? 0 : skew_)) {
    if (threadIdx.x == 0) {
      *reinterpret_cast<Link*>(slots) = border;
    }
  }

  /// Starts copying a chunk's input, for `await_copies`.
  __device__ __forceinline__ void request(int first_step) const {
    if (input_ != nullptr) {
      const TeamWord* words = input_ + words_in(first_step + (kReversed ? 0 : skew_));
#pragma unroll 1
      for (int word = threadIdx.x; word < words_in(kChunkSteps); word += kWarpLanes) {
        __pipeline_memcpy_async(slots_ + word, words + word, sizeof(TeamWord));
      }
    }
  }

  // These two are predicated by hand, as the compiler would branch round the exit's part at every step.

  /// Before each step, which counts from the chunk's first. Rows outside the grid get the border.
  __device__ __forceinline__ void receive(int first_step, int step, Link& link) const {
    const bool has_input = static_cast<unsigned>(first_step + step - (kReversed ? skew_ : 0)) < input_rows_;
    const unsigned slot = has_input ? slot_of(step) : border_slot_;
    TeamWord words[kWords];
    memcpy(words, &link, sizeof(Link));
#pragma unroll
    for (int word = 0; word < kWords; ++word) {
      asm volatile("{.reg .pred p; setp.ne.b32 p, %2, 0; @p ld.shared.b64 %0, [%1];}"
                   : "+l"(words[word])
                   : "r"(slot + word * unsigned{sizeof(TeamWord)}), "r"(int{is_exit_}));
    }
    memcpy(&link, words, sizeof(Link));
    link = from_lane(link, sender_);
  }
  __device__ __forceinline__ void send(int step, const Link& link) const {
    TeamWord words[kWords];
    memcpy(words, &link, sizeof(Link));
#pragma unroll
    for (int word = 0; word < kWords; ++word) {
      asm volatile("{.reg .pred p; setp.ne.b32 p, %2, 0; @p st.shared.b64 [%1], %0;}" ::"l"(words[word]),
                   "r"(slot_of(step) + word * unsigned{sizeof(TeamWord)}),
                   "r"(int{is_exit_ && output_ != nullptr}));
    }
  }

  /// After each chunk.
  __device__ __forceinline__ void flush(int first_step) const {
    __syncwarp();
    if (output_ != nullptr) {
      TeamWord* words = output_ + words_in(first_step + (kReversed ? skew_ : 0));
#pragma unroll 1
      for (int word = threadIdx.x; word < words_in(kChunkSteps); word += kWarpLanes) {
        words[word] = slots_[word];
      }
      __syncwarp();
    }
  }

 private:
  static constexpr int kWords = kTeamWordsIn<Link>;

  [[nodiscard]] __device__ int words_in(int rows) const { return rows * teams_ * kWords; }
  [[nodiscard]] __device__ unsigned slot_of(int step) const {
    return own_slots_ + words_in(step) * sizeof(TeamWord);
  }

  TeamWord* slots_;
  const TeamWord* input_;
  TeamWord* output_;
  unsigned border_slot_;
  unsigned own_slots_;
  unsigned input_rows_;
  int teams_;
  int skew_;
  int sender_;
  bool is_exit_;
};

}  // namespace sigscope::detail::cuda
