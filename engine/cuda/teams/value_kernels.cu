#include "cuda/teams/team_choice.cuh"
#include "cuda/teams/team_kernels.hpp"
#include "cuda/teams/team_sweep.cuh"

namespace sigscope::detail::cuda {

std::optional<TeamKernel> value_kernel(const Block& block) {
  return choose_kernel<true>(block, []<class Entry>(Entry*) {
    // Larger states would crowd the tile's sums out of the registers.
    constexpr std::size_t kLargestOfFourTops = 80;
    return value_kernel_of<Entry, sizeof(typename Entry::Top) <= kLargestOfFourTops ? 4 : 2>();
  });
}

}  // namespace sigscope::detail::cuda
