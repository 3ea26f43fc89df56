#pragma once

#include <array>
#include <optional>

#include "plan/pair_grid.hpp"
#include "plan/tile_work.hpp"

namespace sigscope::detail {

/// Takes a tile's values, row-major and in the back end's memory, by queueing work on them.
using ResidentSink = std::function<void(const TileShape&, const double* values)>;

struct ExecutorOptions {
  /// So many of the request's last pairs play no part in choosing the device, so that asking for more leaves
  /// a result's bits as they are.
  std::size_t extra_pairs = 0;
  bool times_phases = true;  ///< On a GPU that takes an event per phase, which slows a small call.
  /// A tile whose values stay on a GPU may be checked as late as `finish`, so that the next is queued
  /// meanwhile.
  bool defers_checks = false;
  /// Each side is so many equal subsets, and a path pairs only with those of the same number. Their matrices
  /// lie one below the other. If above 1, the pairing must be `kAll`, and nothing normalised.
  int subsets = 1;
};

/// Runs a batch request on one device, tile by tile. Its arguments must outlive it.
class Executor {
 public:
  /// The request's pairs choose the device and share out the progress, and may then be solved with other
  /// weights.
  Executor(const PathBatch& x, const PathBatch& y, const Options& options, const BatchRequest& request,
           const Context& context, const Progress& progress, const ExecutorOptions& own = {});

  [[nodiscard]] Job& job() { return job_; }
  [[nodiscard]] LiftedSet& paths(Side side) { return plain_operand(side).set; }
  /// The most that a kernel solved so far differs from 1.
  [[nodiscard]] double farthest_from_one() const { return fetched_findings_->farthest; }

  /// Offers `work` for this thread to do once, while a GPU is busy with a tile. A CPU never takes it.
  void meanwhile(std::function<void()> work) { meanwhile_ = std::move(work); }
  void solve(const Pairs& pairs, const ResidentSink& sink = {});
  /// Completes the work. Throws `Error` if the paths themselves are at fault, or a tile is.
  Findings checked_findings();
  /// Of the first path of each set.
  [[nodiscard]] PairGrid grid();
  /// For that grid. Levels take the norms that its pair needs anyway, and leave the check to that pair's
  /// solve.
  GridPlan plan_for(PairGrid& grid);
  /// Spares `solve` what that grid has done.
  void learn_from(const PairGrid& grid) { rules_.known = grid.known(); }
  /// Delivers the gradients.
  BatchResult finish();

 private:
  struct Set {
    std::optional<LiftedSet> paths;
    Buffer<double> own_kernels;
    Buffer<double> own_weights;
    Buffer<double> inverse_norms;
    Buffer<double> own_level_weights;
  };

  /// A tile, whose findings are on their way to the host.
  struct Check {
    TileShape shape;
    Side rows;
    Side columns;
    bool are_own_kernels;
  };
  static constexpr int kMostChecks = 4;

  [[nodiscard]] Set& set_of(Side side) { return sets_.at(static_cast<std::size_t>(side)); }
  Operand plain_operand(Side side);
  Operand levelled_operand(Side side);
  Operand operand(Side side);
  /// Calls `solve(shape, end)`, where `end` is the progress after that tile.
  void for_each_tile(const Operand& x, const Operand& y, const Pairs& pairs,
                     const std::function<void(const TileShape&, double)>& solve);
  void solve_tiles(const Operand& x, const Operand& y, const Pairs& pairs, bool are_own_kernels,
                   const ResidentSink& sink = {});
  [[nodiscard]] TileShape largest_tile(const Operand& x, const Operand& y, Pairing pairing) const;
  void deliver(TileWork& solver, const TileShape& shape, const Pairs& pairs, bool are_own_kernels,
               const ResidentSink& sink);
  void require_sound(const Findings& findings, const Check& check) const;
  void copy_out(const Tile& tile, const Pairs& pairs, std::int64_t row_stride);
  void add_own_gradients(Side side);
  ParameterGradients parameter_gradients();

  const Options& options_;
  const BatchRequest& request_;
  Job job_;
  Buffer<Findings> findings_;
  Findings* fetched_findings_;  ///< The latest, and then those of each check.
  std::vector<Check> checks_;
  bool defers_checks_;
  int subsets_;
  TileRules rules_;
  std::array<Set, 2> sets_;
  double total_work_ = 0;
  double work_done_ = 0;
  std::span<double> tile_values_;
  std::function<void()> meanwhile_;
};

}  // namespace sigscope::detail
