// Chooses the tiles for a block of finite-difference cells, and launches its kernels.
#pragma once

#include "cuda/launch.cuh"
#include "cuda/pair_scan.cuh"
#include "cuda/replay.cuh"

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
  /// Likewise for the gradient, whose tiles take several times as long.
  static constexpr int kBusyGradientWarps = 192;

  /// Edges, with the memory that holds them.
  template <class Direction>
  struct OwnedEdges {
    SavedEdges<Direction> edges;
    Buffer<typename Direction::Top> tops{};
    Buffer<typename Direction::Side> sides{};
  };

 public:
  DifferenceLauncher(Backend& backend, Queue& queue, const Block& block)
      : backend_(backend), queue_(queue), block_(block), strips_(block, kStripColumns) {}

  void run() {
    backend_.begin_phase(Phase::kForward);
    if (block_.wants_gradient()) {
      solve_gradient();
    } else if (!block_.wants_nodes()) {
      solve_values();
    } else if (suits_scan()) {
      scan<DenseWriter>(no_edges());
    } else {
      solve_nodes(allocate_edges<Forward>(node_tile_shift()).edges);
    }
  }

 private:
  [[nodiscard]] std::int64_t multiprocessors() const { return queue_.gpu().multiprocessors; }

  /// The tallest tiles, and so the fewest edges, that still give every multiprocessor this many warps.
  [[nodiscard]] int tile_shift_for(int warps) const {
    int shift = kBandShift;
    while (strips_.padded_rows > 1 << shift &&
           std::int64_t{block_.pairs} * strips_.count * groups_covering(strips_.padded_rows, shift + 1) >=
               warps * multiprocessors()) {
      ++shift;
    }
    return shift;
  }

  /// Strips that stay level store whole rows of the grid between them, which memory takes faster than pieces.
  [[nodiscard]] int node_tile_shift() const {
    constexpr int kLevelShift = 5;
    const int shift = tile_shift_for(kBusyWarps);
    return strips_.count > 1 ? std::min(shift, kLevelShift) : shift;
  }

  /// A pair that is a single tile has no adjoint edges to find, which is worth some idleness.
  [[nodiscard]] int adjoint_tile_shift() const {
    const int shift = tile_shift_for(kBusyWarps);
    return strips_.count == 1 && strips_.padded_rows <= 1 << shift ? shift
                                                                   : tile_shift_for(kBusyGradientWarps);
  }

  /// A scan needs a pair for most multiprocessors, and enough warps on each to hide its shuffles.
  [[nodiscard]] bool suits_scan() const {
    constexpr int kLeastWarps = 6;
    return block_.pairs > 1 && strips_.count <= kMostScannedStrips &&
           4 * block_.pairs >= 3 * multiprocessors() &&
           block_.pairs * strips_.count >= kLeastWarps * multiprocessors();
  }

  /// With no nodes to write, only a gram with an entry per cell makes memory the bound. A scan rounds
  /// differently, and a kernel of two paths must have the same bits in a batch of any size.
  [[nodiscard]] bool scan_beats_sweep(bool gives_values) const {
    const bool is_of_paths = block_.paths.pairs > 0;
    return !(gives_values && is_of_paths) && block_.row_shift == 0 && block_.column_shift == 0 &&
           suits_scan();
  }

  [[nodiscard]] SavedEdges<Forward> no_edges() const { return {block_, strips_, kBandShift}; }

  template <class Direction>
  OwnedEdges<Direction> allocate_edges(int tile_shift) {
    OwnedEdges<Direction> owned{SavedEdges<Direction>(block_, strips_, tile_shift)};
    owned.tops = backend_.allocate<typename Direction::Top>(block_.pairs * owned.edges.tops_per_pair());
    owned.sides = backend_.allocate<typename Direction::Side>(block_.pairs * owned.edges.sides_per_pair());
    owned.edges.tops = owned.tops.get();
    owned.edges.sides = owned.sides.get();
    return owned;
  }

  /// Also gives the values, going forward.
  template <class Direction>
  void find_edges(const SavedEdges<Direction>& edges) {
    const bool gives_values = !Direction::kReversed && block_.values != nullptr;
    if (!gives_values && edges.tops == nullptr && edges.sides == nullptr &&
        !edges.block_edges.has_outputs()) {
      return;
    }
    if (scan_beats_sweep(gives_values)) {
      scan_unrefined(edges);
    } else {
      launch_sweep<Cell, MatrixReader<Real, Direction::kReversed, kUniform, kTileRows, kLaneColumns>>(
          queue_, block_, edges, JustStep<Cell, Direction, true>());
    }
  }

  template <class Writer, class Direction>
  void scan(const SavedEdges<Direction>& edges) {
    using Scan = PairScan<Real, kUniform, Direction, Writer>;
    scan_pairs<Scan><<<block_.pairs, dim3(kWarpLanes, strips_.count),
                       strips_.count * sizeof(typename Scan::Shared), queue_.stream()>>>(block_, edges);
    check_launch();
  }

  /// Spares the compiler the kernels that `scan_beats_sweep` rules out.
  template <class Direction>
  void scan_unrefined(const SavedEdges<Direction>& edges) {
    if constexpr (!kUniform) {
      scan<NoWriter>(edges);
    }
  }

  void solve_nodes(const SavedEdges<Forward>& edges) {
    find_edges(edges);
    backend_.begin_phase(Phase::kView);
    const TileRectangle tiles{
        tiles_under(block_.nodes.rows, block_.first_row, block_.rows, 1 << edges.tile_shift),
        tiles_under(block_.nodes.columns, block_.first_column, block_.columns, kStripColumns)};
    if (block_.nodes.is_pooled()) {
      replay<PoolingWriter>(edges, tiles);
    } else {
      replay<DenseWriter>(edges, tiles);
    }
  }

  void solve_gradient() {
    const auto forward = allocate_edges<Forward>(kBandShift);
    if (block_.wants_nodes()) {
      solve_nodes(forward.edges);
    } else {
      find_edges(forward.edges);
    }
    backend_.begin_phase(Phase::kBackward);
    const auto adjoint = allocate_edges<Adjoint>(adjoint_tile_shift());
    find_edges(adjoint.edges);
    const TileRectangle tiles{{0, adjoint.edges.tiles_down}, {0, strips_.count}};
    write_gradient(backend_, queue_, block_, kBandShift, [&](const PartialSums& sums) {
      replay_gradient<Real, kUniform><<<tiles.count(block_.pairs), kWarpLanes, 0, queue_.stream()>>>(
          block_, forward.edges, adjoint.edges, sums, tiles);
    });
  }

  /// Wide strips spend half as much on handing sides on, where the grid fills them and ends on their edge.
  [[nodiscard]] bool suits_wide_strips() const {
    return strips_.count % 2 == 0 || (strips_.count > 8 && block_.forward.side_out == nullptr);
  }

  void solve_values() {
    if constexpr (std::is_same_v<Real, double>) {
      if (block_.is_fused() && block_.paths.kernel.kind == StaticKernelKind::kRbf) {
        sweep_values<RbfReader<Real, kLaneColumns>>();
        return;
      }
    }
    if (scan_beats_sweep(true)) {
      scan_unrefined(no_edges());
    } else if (kUniform && suits_wide_strips()) {
      sweep_values_in<kUniform ? 2 * kLaneColumns : kLaneColumns>();
    } else {
      sweep_values_in<kLaneColumns>();
    }
  }

  template <int kColumns>
  void sweep_values_in() {
    if (block_.is_fused()) {
      sweep_values<LinearReader<Real, kUniform, kTileRows, kColumns, Real>>();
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

  Backend& backend_;
  Queue& queue_;
  const Block& block_;
  Strips strips_;
};

}  // namespace sigscope::detail::cuda
