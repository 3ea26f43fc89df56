#pragma once

#include "plan/level_tile_functors.hpp"
#include "plan/tile_work.hpp"

namespace sigscope::detail {

/// Solves one tile of a kernel that is cut at a level. Nothing is planned, as levels are exact; only their
/// rounding is judged, and it is measured if its bound is too high.
class LevelSolver final : public TileWork {
 public:
  LevelSolver(Job& job, const TileRules& rules, const Operand& x, const Operand& y, const TileShape& shape);

  void solve(const Weights& weights, double end) override;

  /// These are for a tile of paths with themselves. Their arrays are like those of `Operand`.
  void invert_norms(double* inverse_norms, double end);
  void add_gradient_of_norms(const double* own_level_weights, double end);

 private:
  [[nodiscard]] Buffer<double> allocate_rows() const;
  [[nodiscard]] Problem problem_of(const KeyRun& run) const;
  void sweep(const LevelRows& rows, double scale, double end);
  void find_levels(double end);
  void solve_and_judge(const std::function<void(const LevelErrors&)>& judge, double end);
  void sweep_for_gradient(double end);

  Scheme scheme_;
  std::vector<KeyRun> runs_;
  Buffer<double> level_weights_;
  Buffer<double> values_;
  Buffer<double> peaks_;
  Buffer<double> twins_;
  Buffer<int> places_;
  TileLevels levels_;
};

}  // namespace sigscope::detail
