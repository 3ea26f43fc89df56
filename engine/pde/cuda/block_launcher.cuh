// Chooses the tiles for a block and launches its kernels.
#pragma once

#include <algorithm>

#include "backend/backend.hpp"
#include "backend/cuda_check.hpp"
#include "pde/cuda/replay.cuh"
#include "pde/cuda/sweep.cuh"

namespace sigscope::detail::cuda {

template <class Real, bool kUniform>
class BlockLauncher {
  using Cell = FiniteDifference<Real>;
  using Forward = typename Cell::Forward;
  using Adjoint = typename Cell::Adjoint;

  /// Edges, with the memory that holds them.
  template <class Direction>
  struct Swept {
    SavedEdges<Direction> edges;
    Buffer<typename Direction::Top> tops{};
    Buffer<typename Direction::Side> sides{};
  };

 public:
  BlockLauncher(Backend& backend, Queue& queue, const Block& block)
      : backend_(backend), queue_(queue), block_(block), strips_(block, kStripColumns) {}

  void run() {
    backend_.begin_phase(Phase::kForward);
    const bool replays = block_.wants_nodes() || block_.wants_gradient();
    const auto forward =
        sweep_block<Forward>(block_.wants_gradient() ? kBandShift : replay_tile_shift(), replays);
    if (block_.wants_nodes()) {
      backend_.begin_phase(Phase::kView);
      write_nodes(forward.edges);
    }
    if (block_.wants_gradient()) {
      backend_.begin_phase(Phase::kBackward);
      write_gradient(forward.edges, sweep_block<Adjoint>(replay_tile_shift(), true).edges);
    }
  }

 private:
  /// The tallest tiles, and so the fewest edges, that still give every multiprocessor many warps.
  [[nodiscard]] int replay_tile_shift() const {
    const std::int64_t warps_wanted = 64 * queue_.gpu().multiprocessors;
    int shift = kBandShift;
    while (strips_.padded_rows > 1 << shift &&
           std::int64_t{block_.pairs} * strips_.count * groups_covering(strips_.padded_rows, shift + 1) >=
               warps_wanted) {
      ++shift;
    }
    return shift;
  }

  template <class Direction>
  Swept<Direction> sweep_block(int tile_shift, bool saves) {
    Swept<Direction> swept{SavedEdges<Direction>(block_, strips_, tile_shift)};
    SavedEdges<Direction>& edges = swept.edges;
    if (saves) {
      swept.tops = backend_.allocate<typename Direction::Top>(block_.pairs * edges.tops_per_pair());
      swept.sides = backend_.allocate<typename Direction::Side>(block_.pairs * edges.sides_per_pair());
      edges.tops = swept.tops.get();
      edges.sides = swept.sides.get();
    }
    const bool gives_values = !Direction::kReversed && block_.values != nullptr;
    if (gives_values || swept.tops || swept.sides || edges.block_edges.has_outputs()) {
      // Where each cell has its own z, a lower tile halves the ring that holds them.
      using Source = MatrixReader<Real, Direction::kReversed, kUniform, kUniform ? 4 : 2, kLaneColumns>;
      const std::size_t rows = strips_.count > 1 ? std::size_t{1} * block_.pairs * strips_.padded_rows : 0;
      const Mailboxes mailboxes = queue_.mailboxes(rows * kWordsIn<typename Direction::Side>, strips_.count);
      sweep<Cell, Direction, Source>
          <<<block_.pairs * strips_.count, kWarpLanes, 0, queue_.stream()>>>(block_, edges, mailboxes);
      check_launch();
    }
    return swept;
  }

  void write_nodes(const SavedEdges<Forward>& edges) {
    const TileRectangle tiles{
        tiles_under(block_.nodes.rows, block_.first_row, block_.rows, 1 << edges.tile_shift),
        tiles_under(block_.nodes.columns, block_.first_column, block_.columns, kStripColumns)};
    const auto kernel = block_.nodes.is_pooled() ? replay_nodes<Real, kUniform, PoolingWriter>
                                                 : replay_nodes<Real, kUniform, DenseWriter>;
    kernel<<<tiles.blocks(block_.pairs), kWarpLanes, 0, queue_.stream()>>>(block_, edges, tiles);
    check_launch();
  }

  void write_gradient(const SavedEdges<Forward>& forward, const SavedEdges<Adjoint>& adjoint) {
    PartialSums sums(block_, kBandShift, kBandShift);
    const Buffer<double> parts = backend_.allocate<double>(sums.scratch_entries(block_));
    if (sums.needs_folding) {
      sums.parts.data = parts.get();
    }
    const TileRectangle tiles{{0, adjoint.tiles_down}, {0, strips_.count}};
    replay_gradient<Real, kUniform><<<tiles.blocks(block_.pairs), kWarpLanes, 0, queue_.stream()>>>(
        block_, forward, adjoint, sums, tiles);
    if (sums.needs_folding) {
      const int parts_shift = block_.row_shift - sums.row_shift + block_.column_shift - sums.column_shift;
      const int lanes = 1 << std::min(parts_shift, 5);
      const std::int64_t threads =
          std::int64_t{block_.pairs} * block_.gram_rows() * block_.gram_columns() * lanes;
      fold_gradient<<<static_cast<unsigned>(divide_up<std::int64_t>(threads, kFoldThreads)), kFoldThreads, 0,
                      queue_.stream()>>>(block_, sums, lanes);
    }
    check_launch();
  }

  Backend& backend_;
  Queue& queue_;
  const Block& block_;
  Strips strips_;
};

}  // namespace sigscope::detail::cuda
