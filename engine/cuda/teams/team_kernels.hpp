#pragma once

#include <optional>

#include "cuda/teams/team_work.hpp"

namespace sigscope::detail::cuda {

/// Each is empty if teams do not solve the block's scheme, orders or static kernel.
std::optional<TeamKernel> value_kernel(const Block& block);
std::optional<TeamKernel> gradient_kernel(const Block& block);

}  // namespace sigscope::detail::cuda
