// Chooses the tiles for a block of finite-difference cells, and launches its kernels.
#pragma once

#include "pde/cuda/launch.cuh"
#include "pde/cuda/replay.cuh"

namespace sigscope::detail::cuda {

template <class Real, bool kUniform>
class DifferenceLauncher {
  using Cell = FiniteDifference<Real>;
  using Forward = typename Cell::Forward;
  using Adjoint = typename Cell::Adjoint;

  /// Where each cell has its own z, a lower register tile shortens the ramp and the ring that holds them.
  static constexpr int kTileRows = kUniform ? 4 : 2;

  /// Per multiprocessor: enough that those which finish last leave little of it idle.
  static constexpr int kBusyWarps = 48;

  /// Edges, with the memory that holds them.
  template <class Direction>
  struct Swept {
    SavedEdges<Direction> edges;
    Buffer<typename Direction::Top> tops{};
    Buffer<typename Direction::Side> sides{};
  };

 public:
  DifferenceLauncher(Backend& backend, Queue& queue, const Block& block)
      : backend_(backend), queue_(queue), block_(block), strips_(block, kStripColumns) {}

  void run() {
    backend_.begin_phase(Phase::kForward);
    const bool replays = block_.wants_nodes() || block_.wants_gradient();
    if (!replays) {
      solve_values();
      return;
    }
    const auto forward = sweep_block<Forward>(block_.wants_gradient() ? kBandShift : node_tile_shift());
    if (block_.wants_nodes()) {
      backend_.begin_phase(Phase::kView);
      write_nodes(forward.edges);
    }
    if (block_.wants_gradient()) {
      backend_.begin_phase(Phase::kBackward);
      replay_for_gradient(forward.edges, sweep_block<Adjoint>(replay_tile_shift()).edges);
    }
  }

 private:
  /// The tallest tiles, and so the fewest edges, that still give every multiprocessor many warps.
  [[nodiscard]] int replay_tile_shift() const {
    const std::int64_t warps_wanted = kBusyWarps * queue_.gpu().multiprocessors;
    int shift = kBandShift;
    while (strips_.padded_rows > 1 << shift &&
           std::int64_t{block_.pairs} * strips_.count * groups_covering(strips_.padded_rows, shift + 1) >=
               warps_wanted) {
      ++shift;
    }
    return shift;
  }

  /// Strips that stay level store whole rows of the grid between them, which memory takes faster than pieces.
  [[nodiscard]] int node_tile_shift() const {
    constexpr int kLevelShift = 5;
    return strips_.count > 1 ? std::min(replay_tile_shift(), kLevelShift) : replay_tile_shift();
  }

  template <class Direction>
  Swept<Direction> sweep_block(int tile_shift) {
    Swept<Direction> swept{SavedEdges<Direction>(block_, strips_, tile_shift)};
    SavedEdges<Direction>& edges = swept.edges;

    swept.tops = backend_.allocate<typename Direction::Top>(block_.pairs * edges.tops_per_pair());
    swept.sides = backend_.allocate<typename Direction::Side>(block_.pairs * edges.sides_per_pair());
    edges.tops = swept.tops.get();
    edges.sides = swept.sides.get();
    const bool gives_values = !Direction::kReversed && block_.values != nullptr;
    if (gives_values || swept.tops || swept.sides || edges.block_edges.has_outputs()) {
      launch_sweep<Cell, MatrixReader<Real, Direction::kReversed, kUniform, kTileRows, kLaneColumns>>(
          queue_, block_, edges, JustStep<Cell, Direction, true>());
    }
    return swept;
  }

  /// Many pairs of a single tile are bound by reading the gram, which a replay does in whole rows.
  [[nodiscard]] bool replay_is_quicker() const {
    return !kUniform && strips_.count == 1 && strips_.padded_rows <= 1 << replay_tile_shift() &&
           block_.pairs >= kBusyWarps * queue_.gpu().multiprocessors;
  }

  /// Wide strips spend half as much on handing sides on, where the grid fills them and ends on their edge.
  [[nodiscard]] bool suits_wide_strips() const {
    return strips_.count % 2 == 0 || (strips_.count > 8 && block_.forward.side_out == nullptr);
  }

  void solve_values() {
    if (block_.is_fused() && block_.paths.kernel.kind == StaticKernelKind::kRbf) {
      sweep_values<RbfReader<Real, kLaneColumns>>();
    } else if (!block_.is_fused() && replay_is_quicker()) {
      replay<ValueWriter>({block_, strips_, replay_tile_shift()}, {{0, 1}, {0, 1}});
    } else if (kUniform && suits_wide_strips()) {
      sweep_values_in<kUniform ? 2 * kLaneColumns : kLaneColumns>();
    } else {
      sweep_values_in<kLaneColumns>();
    }
  }

  template <int kColumns>
  void sweep_values_in() {
    if (block_.is_fused()) {
      sweep_values<LinearReader<Real, kUniform, kTileRows, kColumns>>();
    } else {
      sweep_values<MatrixReader<Real, false, kUniform, kTileRows, kColumns>>();
    }
  }

  template <class Source>
  void sweep_values() {
    launch_sweep<Cell, Source>(
        queue_, block_, SavedEdges<Forward>(block_, {block_, kWarpLanes * Source::kColumns}, kBandShift));
  }

  template <class Writer>
  void replay(const SavedEdges<Forward>& edges, const TileRectangle& tiles) {
    const unsigned blocks = divide_up<unsigned>(tiles.count(block_.pairs), kNodeWarps);
    replay_nodes<Real, kUniform, Writer>
        <<<blocks, dim3(kWarpLanes, kNodeWarps), 0, queue_.stream()>>>(block_, edges, tiles);
    check_launch();
  }

  void write_nodes(const SavedEdges<Forward>& edges) {
    const TileRectangle tiles{
        tiles_under(block_.nodes.rows, block_.first_row, block_.rows, 1 << edges.tile_shift),
        tiles_under(block_.nodes.columns, block_.first_column, block_.columns, kStripColumns)};
    if (block_.nodes.is_pooled()) {
      replay<PoolingWriter>(edges, tiles);
    } else {
      replay<DenseWriter>(edges, tiles);
    }
  }

  void replay_for_gradient(const SavedEdges<Forward>& forward, const SavedEdges<Adjoint>& adjoint) {
    const TileRectangle tiles{{0, adjoint.tiles_down}, {0, strips_.count}};
    write_gradient(backend_, queue_, block_, kBandShift, [&](const PartialSums& sums) {
      replay_gradient<Real, kUniform><<<tiles.count(block_.pairs), kWarpLanes, 0, queue_.stream()>>>(
          block_, forward, adjoint, sums, tiles);
    });
  }

  Backend& backend_;
  Queue& queue_;
  const Block& block_;
  Strips strips_;
};

}  // namespace sigscope::detail::cuda
