// What the launchers of both cells share.
#pragma once

#include <algorithm>

#include "cuda/cell_visitors.cuh"
#include "cuda/matrix_reader.cuh"
#include "cuda/path_readers.cuh"
#include "cuda/sweep.cuh"
#include "device/backend.hpp"
#include "device/cuda_check.hpp"

namespace sigscope::detail::cuda {

template <class Cell, class Source, class Direction, class Visitor = JustStep<Cell, Direction>>
void launch_sweep(Queue& queue, const Block& block, const SavedEdges<Direction>& edges,
                  const Visitor& visitor = {}) {
  const Strips& strips = edges.strips;
  const std::size_t rows = strips.count > 1 ? std::size_t{1} * block.pairs * strips.padded_rows : 0;
  const Mailboxes mailboxes = queue.mailboxes(rows * kWordsIn<typename Direction::Side>, strips.count);
  sweep<Cell, Direction, Source, Visitor>
      <<<block.pairs * strips.count, kWarpLanes, 0, queue.stream()>>>(block, edges, mailboxes, visitor);
  check_launch();
}

inline constexpr int kFoldThreads = 128;

/// Adds up the parts of each gram entry, with `lanes` neighbouring threads (a power of two up to a warp) for
/// each.
static __global__ void fold_gradient(const __grid_constant__ Block block,
                                     const __grid_constant__ PartialSums sums, int lanes) {
  const std::int64_t entry = (std::int64_t{blockIdx.x} * kFoldThreads + threadIdx.x) / lanes;
  const int column = static_cast<int>(entry % block.gram_columns());
  const int row = static_cast<int>(entry / block.gram_columns() % block.gram_rows());
  const std::int64_t pair = entry / block.gram_columns() / block.gram_rows();
  const int lane = threadIdx.x % lanes;
  double sum = pair < block.pairs ? sums.fold(block, static_cast<int>(pair), row, column, lane, lanes) : 0;
  for (int distance = lanes / 2; distance > 0; distance /= 2) {
    sum += __shfl_down_sync(kAllLanes, sum, distance);
  }
  if (pair < block.pairs && lane == 0) {
    store_folded(block, static_cast<int>(pair), row, column, sum);
  }
}

/// Has `write_parts(sums)` queue a kernel that stores a sum per 2^part_shift cells each way, and folds those.
template <class WriteParts>
void write_gradient(Backend& backend, Queue& queue, const Block& block, int part_shift,
                    const WriteParts& write_parts) {
  PartialSums sums(block, part_shift, part_shift);
  const Buffer<double> parts = backend.allocate<double>(sums.scratch_entries(block));
  if (sums.needs_folding) {
    sums.parts.data = parts.get();
  }
  write_parts(sums);
  if (sums.needs_folding) {
    const int lanes =
        1 << std::min(block.row_shift - sums.row_shift + block.column_shift - sums.column_shift, 5);
    const std::int64_t threads = std::int64_t{block.pairs} * block.gram_rows() * block.gram_columns() * lanes;
    fold_gradient<<<static_cast<unsigned>(divide_up<std::int64_t>(threads, kFoldThreads)), kFoldThreads, 0,
                    queue.stream()>>>(block, sums, lanes);
  }
  check_launch();
}

}  // namespace sigscope::detail::cuda
