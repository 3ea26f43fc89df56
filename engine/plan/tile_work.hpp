#pragma once

#include "plan/failure.hpp"
#include "plan/job.hpp"
#include "plan/lifted_set.hpp"
#include "plan/pair_grid.hpp"
#include "plan/tile_functors.hpp"

namespace sigscope::detail {

/// The set on one side of some pairs. Its arrays are in the back end's memory.
struct Operand {
  LiftedSet& set;
  Side side;
  int order;
  const double* own_kernels = nullptr;  ///< One per path, if normalising.
  double* own_weights = nullptr;        ///< Likewise, where the gradient's weights of those add up.
  /// The same two for normalised levels, with a row per path from level 0.
  const double* inverse_norms = nullptr;
  double* own_level_weights = nullptr;
};

/// What all the tiles of a job share.
struct TileRules {
  StaticKernel kernel;
  Levels levels;
  Method method;
  Demand demand;
  bool is_lenient = false;
  Findings* findings = nullptr;  ///< In the back end's memory.
  KnownSolves known{};           ///< Of the first path of X with the first of Y.
};

/// One tile's pairs, with their queue, weights and values, however they are solved.
class TileWork {
 public:
  virtual ~TileWork() = default;

  /// Finds the kernels and, if there are weights, adds to the sets' gradients. It takes the progress on to
  /// `end`.
  virtual void solve(const Weights& weights, double end) = 0;
  /// The same where only the gradient is wanted, after which there may be no values to write.
  virtual void add_gradient(const Weights& weights, double end) { solve(weights, end); }
  /// Queues the writing of the values, to the back end's memory.
  void write(double* values, std::int64_t row_stride, double* mirrored, bool must_be_positive);

  [[nodiscard]] std::pair<PathNumber, PathNumber> paths_of(int pair) const;

 protected:
  /// Pairs get their keys as `solver` needs them. Finite differences need only their lengths.
  TileWork(Job& job, const TileRules& rules, const Operand& x, const Operand& y, const TileShape& shape,
           Solver solver);

  [[nodiscard]] bool has_single_paths() const { return x_.set.size() == 1 && y_.set.size() == 1; }
  /// Whether the tile is just the pair that `TileRules::known` is of.
  [[nodiscard]] bool is_known_pair() const {
    return x_.side == Side::kX && y_.side == Side::kY && has_single_paths();
  }
  [[nodiscard]] bool wants_gradient(const Weights& weights) const;
  /// Fills `weights_` with those of the values.
  void weigh(const Weights& weights);
  /// Once the values are known, turns those into the kernels', and adds to the operands' `own_weights`.
  void weigh_kernels();
  std::vector<KeyRun> sorted_runs();
  [[nodiscard]] PathSource source_of(Backend& backend, const KeyRun& run) const;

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
  TilePairs tile_;
  Queue queue_;
};

}  // namespace sigscope::detail
