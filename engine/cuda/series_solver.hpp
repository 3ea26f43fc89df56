#pragma once

#include "cuda/cuda_queue.hpp"
#include "device/backend.hpp"

namespace sigscope::detail::cuda {

/// `solve_block`, for a scheme with a degree.
/// Above it, filling the gram is a small part of the work.
inline constexpr int kHighestFusedDegree = 8;

void solve_series_block(Backend& backend, Queue& queue, const Block& block);

}  // namespace sigscope::detail::cuda
