#pragma once

#include "plan/tile_work.hpp"

namespace sigscope::detail {

/// Solves the PDE for one tile. Its pairs are sorted by how they are to be solved, and each run of them is
/// one batch. Under `Solver::kAuto`, those that fail are sorted and solved again. The host sees only the
/// runs, and the rare pair whose segments are cut or whose rounding must be measured.
class TileSolver final : public TileWork {
 public:
  TileSolver(Job& job, const TileRules& rules, const Operand& x, const Operand& y, const TileShape& shape);

  void solve(const Weights& weights, double end) override;
  void add_gradient(const Weights& weights, double end) override;

 private:
  enum class Pass { kValues, kGradient, kBoth };

  [[nodiscard]] bool gradient_needs_values() const;
  void prepare_weights(const Weights& weights);
  void solve_values(Pass pass, double end);
  void solve_runs(const std::vector<KeyRun>& runs, Pass pass, double end);
  void share_out(const std::vector<KeyRun>& runs, Pass pass);
  [[nodiscard]] bool suits_a_branch(const KeyRun& run, Pass pass) const;
  [[nodiscard]] const CheckedSolve* known_solve(const Scheme& scheme) const;
  void solve_run(Backend& backend, const KeyRun& run, Pass pass);
  void solve_cut_run(const KeyRun& run, Pass pass);
  void measure_rounding(const KeyRun& run);
  [[nodiscard]] Problem problem_of(const KeyRun& run, Pass pass) const;
  [[nodiscard]] Outputs outputs_of(int first, Pass pass, ResultSink& gradient) const;
  [[nodiscard]] PairPlanner planner_of(int pair) const;

  Buffer<double> first_passed_;
  Buffer<double> queued_kernels_;
  Buffer<double> queued_weights_;
  Buffer<ErrorEstimate> estimates_;
};

}  // namespace sigscope::detail
