#include <algorithm>
#include <bit>

#include "cuda/teams/team_choice.cuh"
#include "cuda/teams/team_gradient.cuh"
#include "cuda/teams/team_kernels.hpp"

namespace sigscope::detail::cuda {

std::optional<TeamKernel> gradient_kernel(const Block& block) {
  return choose_kernel<false>(block, [&]<class Entry>(Entry*) {
    // A replay has as many entries as leave a multiprocessor the shared memory for about 8 warps.
    constexpr std::size_t kMemoBytesOfLane = 850;
    constexpr int kEntries = std::bit_floor(kMemoBytesOfLane / sizeof(typename Entry::Memo));
    constexpr int kColumns = std::clamp(kEntries / 4, 1, 4);
    if constexpr (Entry::Cell::kIsLight) {
      // With more channels their features need that memory.
      constexpr int kMostChannelsForWholeChunks = 8;
      if (block.paths.channels <= kMostChannelsForWholeChunks) {
        return gradient_kernel_of<Entry, kColumns, kChunkSteps>();
      }
    }
    return gradient_kernel_of<Entry, kColumns, kChunkSteps / 2>();
  });
}

}  // namespace sigscope::detail::cuda
