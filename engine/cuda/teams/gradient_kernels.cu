#include <bit>

#include "cuda/teams/team_choice.cuh"
#include "cuda/teams/team_gradient.cuh"
#include "cuda/teams/team_kernels.hpp"

namespace sigscope::detail::cuda {

template <std::size_t kMemoBytesPerLane>
std::optional<TeamKernel> gradient_kernel_with(const Block& block) {
  return choose_kernel<false>(block, []<class Entry>(Entry*) {
    constexpr int kEntries = std::min<int>(std::bit_floor(kMemoBytesPerLane / sizeof(typename Entry::Memo)), 32);
    constexpr int kColumns = kEntries == 32 ? 4 : (kEntries >= 8 ? 2 : 1);
    return gradient_kernel_of<Entry, kColumns, kEntries / kColumns>();
  });
}
std::optional<TeamKernel> gradient_kernel(const Block& block) {
  return gradient_kernel_with<850>(block);
}

}  // namespace sigscope::detail::cuda
