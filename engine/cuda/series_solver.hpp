#pragma once

#include "cuda/cuda_queue.hpp"
#include "device/backend.hpp"

namespace sigscope::detail::cuda {

/// Above it, filling the gram is a small part of the work.
inline constexpr int kHighestFusedDegree = 8;

/// `solve_block`, for a series or a seeded gradient.
void solve_series_block(Backend& backend, Queue& queue, const Block& block);

}  // namespace sigscope::detail::cuda
