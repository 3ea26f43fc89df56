#pragma once

#include "plan/failure.hpp"
#include "plan/job.hpp"
#include "plan/lifted_set.hpp"
#include "plan/tile_functors.hpp"

namespace sigscope::detail {

/// The set on one side of some pairs.
struct Operand {
  LiftedSet& set;
  Side side;
  int order;
  const double* own_kernels = nullptr;  ///< One per path, in the back end's memory, if normalising.
  double* own_weights = nullptr;        ///< Likewise, where the gradient's weights of those add up.
};

/// What all the tiles of a job share.
struct TileRules {
  StaticKernel kernel;
  Method method;
  Demand demand;
  bool is_lenient = false;
  Findings* findings = nullptr;  ///< In the back end's memory.
};

/// Solves one tile. Its pairs are sorted by how they are to be solved, and each run of them is one batch.
/// Under `Solver::kAuto`, those that fail are sorted and solved again. The host sees only the runs, and the
/// rare pair whose segments are cut or whose rounding must be measured.
class TileSolver {
 public:
  TileSolver(Job& job, const TileRules& rules, const Operand& x, const Operand& y, const TileShape& shape);

  /// Finds the kernels and, if there are weights, adds to the sets' gradients. It takes the progress on to
  /// `end`.
  void solve(const Weights& weights, double end);
  /// Queues the writing of the values, to the back end's memory.
  void write(double* values, std::int64_t row_stride, double* mirrored, bool must_be_positive);

  [[nodiscard]] std::pair<PathNumber, PathNumber> paths_of(int pair) const;

 private:
  enum class Pass { kValues, kGradient, kBoth };

  void solve_values(Pass pass, double end);
  void solve_gradient(double end);
  void weigh(const Weights& weights);
  std::vector<KeyRun> sorted_runs();
  void solve_runs(const std::vector<KeyRun>& runs, Pass pass, double end);
  void solve_run(const KeyRun& run, Pass pass);
  void solve_cut_run(const KeyRun& run, Pass pass);
  void measure_rounding(const KeyRun& run);
  [[nodiscard]] Problem problem_of(const KeyRun& run, Pass pass) const;
  [[nodiscard]] Outputs outputs_of(int first, Pass pass, ResultSink& gradient) const;
  [[nodiscard]] PairPlanner planner_of(int pair) const;

  Job& job_;
  const TileRules& rules_;
  Operand x_;
  Operand y_;
  int count_;
  /// All pairs have one key, so that nothing need be sorted or waited for.
  bool is_uniform_;
  Buffer<std::uint32_t> keys_;
  Buffer<std::uint8_t> rungs_;
  Buffer<double> kernels_;
  Buffer<double> weights_;
  Buffer<int> queued_numbers_;
  Buffer<double> queued_kernels_;
  Buffer<double> queued_weights_;
  Buffer<ErrorEstimate> estimates_;
  TilePairs tile_;
  Queue queue_;
};

}  // namespace sigscope::detail
