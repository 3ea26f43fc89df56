// The GPU's sweep and replay.
//
// The sweep (sweep.cuh) carries the solution across the grid and keeps only the edges of tiles. Given its
// edges each tile is independent, so the replay (replay.cuh) rebuilds just the tiles that are wanted, all at
// once.
#pragma once

#include "cuda/cuda_queue.hpp"
#include "device/backend.hpp"
#include "device/block.hpp"

namespace sigscope::detail::cuda {

void solve_block(Backend& backend, Queue& queue, const Block& block);
bool fuses(const StaticKernel& kernel, int channels, const Scheme& scheme, bool refined);
EdgeSizes edge_sizes(const Scheme& scheme);
double scratch_bytes(const Scheme& scheme, double rows, double columns, bool nodes, bool gradient);

}  // namespace sigscope::detail::cuda
