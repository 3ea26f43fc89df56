// Whole pairs on a GPU; team_work.hpp has the method.
#pragma once

#include "cuda/cuda_queue.hpp"
#include "device/backend.hpp"

namespace sigscope::detail::cuda {

/// See `Backend`.
bool suit_teams(const Gpu& gpu, const WholePairs& pairs);
void solve_in_teams(Backend& backend, Queue& queue, const WholePairs& pairs);

}  // namespace sigscope::detail::cuda
