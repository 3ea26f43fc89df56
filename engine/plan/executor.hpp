#pragma once

#include <array>
#include <optional>

#include "plan/pair_grid.hpp"
#include "plan/tile_solver.hpp"

namespace sigscope::detail {

/// Runs a batch request on one device, tile by tile. Its arguments must outlive it.
class Executor {
 public:
  /// The request's pairs choose the device and share out the progress, and may then be solved with other
  /// weights. Only the first choose the device if `extra_pairs` counts the others, so that asking for more
  /// leaves a result's bits as they are.
  Executor(const PathBatch& x, const PathBatch& y, const Options& options, const BatchRequest& request,
           const Context& context, const Progress& progress, std::size_t extra_pairs = 0);

  [[nodiscard]] Job& job() { return job_; }
  [[nodiscard]] LiftedSet& paths(Side side) { return plain_operand(side).set; }
  /// The most that a kernel solved so far differs from 1.
  [[nodiscard]] double farthest_from_one() const { return fetched_findings_->farthest; }

  /// Offers `work` for this thread to do once, while a GPU is busy with a tile. A CPU never takes it.
  void meanwhile(std::function<void()> work) { meanwhile_ = std::move(work); }
  void solve(const Pairs& pairs);
  /// Completes the work. Throws `Error` if the paths themselves are at fault.
  Findings checked_findings();
  /// Of the first path of each set.
  [[nodiscard]] PairGrid grid();
  /// Delivers the gradients.
  BatchResult finish();

 private:
  struct Set {
    std::optional<LiftedSet> paths;
    Buffer<double> own_kernels;
    Buffer<double> own_weights;
  };

  [[nodiscard]] Set& set_of(Side side) { return sets_.at(static_cast<std::size_t>(side)); }
  Operand plain_operand(Side side);
  Operand operand(Side side);
  void solve_tiles(const Operand& x, const Operand& y, const Pairs& pairs, bool are_own_kernels);
  [[nodiscard]] TileShape largest_tile(const Operand& x, const Operand& y, Pairing pairing) const;
  void deliver(TileSolver& solver, const TileShape& shape, const Pairs& pairs, bool are_own_kernels);
  void copy_out(const Tile& tile, const Pairs& pairs, std::int64_t row_stride);
  ParameterGradients parameter_gradients();

  const Options& options_;
  const BatchRequest& request_;
  Job job_;
  Buffer<Findings> findings_;
  Findings* fetched_findings_;
  TileRules rules_;
  std::array<Set, 2> sets_;
  double total_work_ = 0;
  double work_done_ = 0;
  std::span<double> tile_values_;
  std::function<void()> meanwhile_;
};

}  // namespace sigscope::detail
