#pragma once

#include <cstddef>
#include <optional>

#include "cuda/teams/team_work.hpp"

namespace sigscope::detail::cuda {

/// What a launch may use.
struct TeamRoom {
  int multiprocessors = 0;
  int warps = 0;                 ///< That a multiprocessor has the registers for.
  std::size_t shared_bytes = 0;  ///< Of a multiprocessor.
  std::size_t scratch_bytes = 0;
};

/// The shape that should be done soonest. Empty if the scratch would not hold one warp's.
std::optional<TeamShape> plan_teams(const TeamKernel& kernel, const LiftBlock& paths, const TeamRoom& room);

}  // namespace sigscope::detail::cuda
