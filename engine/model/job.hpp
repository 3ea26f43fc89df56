#pragma once

#include <Eigen/Core>
#include <chrono>
#include <memory>

#include "base/host_memory.hpp"
#include "device/backend.hpp"
#include "sigscope/grid.hpp"
#include "solve/fallback.hpp"
#include "solve/path_source.hpp"
#include "solve/solver.hpp"
#include "spec/stages.hpp"

namespace sigscope::detail {

/// One call of the C++ API: its back end, its clock, and its progress over several solves.
class Job {
 public:
  /// `cells` is the total over the solves that are the job's purpose, and `side_cells` over any others. Only
  /// the former choose the device, so that asking for more leaves the main result's bits as they are.
  /// Throws `Error` if the work is beyond the limit.
  Job(const Options& options, double cells, Progress progress, double side_cells = 0);

  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] const Options& options() const { return options_; }
  /// Returns when the results are complete.
  void solve(const Problem& problem, GramSource& source, const Outputs& outputs);
  [[nodiscard]] Summary summary(std::vector<Warning> warnings = {}) const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  Options options_;
  double total_cells_;
  double solved_cells_ = 0;
  Progress progress_;
  std::unique_ptr<Backend> backend_;
};

/// A transformed path, with the order that it is solved at.
struct Refined {
  Eigen::MatrixXd points;
  int order = 0;

  [[nodiscard]] std::int64_t steps() const { return (points.rows() - 1) << order; }
};

inline double cells_between(const Refined& x, const Refined& y) {
  return static_cast<double>(x.steps()) * static_cast<double>(y.steps());
}

struct RefinedPair {
  Refined x;
  Refined y;

  /// Checks the options, and that the paths can be compared.
  RefinedPair(const Path& x_path, const Path& y_path, const Model& model);
  [[nodiscard]] double cells() const { return cells_between(x, y); }
};

/// Throws `Error` unless the two have as many channels.
void require_same_channels(const Path& first, const Path& second);

/// Clips a window to an axis of `nodes`. Throws `Error` if nothing is left.
ImageAxis binned(const WindowAxis& window, std::int64_t nodes);

/// Throws `Error`, under `name`, if it would not fit.
void require_room_for_matrix(std::string_view name, std::int64_t rows, std::int64_t columns);
/// Likewise. The matrix is uninitialised.
RowMatrix allocate_matrix(std::string_view name, std::int64_t rows, std::int64_t columns);

Scheme scheme_of(const Options& options);

/// One cell with this entry already has a kernel of 1e440.
inline constexpr double kLargestSeriesEntry = 1 << 18;

/// How many more times the series must halve its cells each way, beyond `orders` halvings in all, to bring
/// every z down to 1. Throws `Error` if the paths are too large for that to be worth starting.
int series_split(double largest_entry, int orders);

/// One pair from `source`, whose gram has no entry above `largest_entry`.
Problem problem_of(const Options& options, const PathSource& source, int row_order, int column_order,
                   double largest_entry);

/// Two paths on a job's back end, ready to solve.
struct LiftedPair {
  FeatureSet x;
  FeatureSet y;
  PathSource source;
  Problem problem;

  LiftedPair(Job& job, const Refined& x_path, const Refined& y_path);
};

struct PairSolution {
  double kernel = 1;
  Eigen::MatrixXd gradient_x;  ///< With respect to the transformed points.
  Eigen::MatrixXd gradient_y;
  GridImage image;
};

struct PairParts {
  bool kernel = true;
  bool gradient = false;
  const GridWindow* window = nullptr;
};

/// Overflow passes through as IEEE values.
PairSolution solve_refined(Job& job, const Refined& x, const Refined& y, const PairParts& parts = {});
/// The same, as a job of its own.
PairSolution solve_alone(const Options& options, const Refined& x, const Refined& y, const PairParts& parts,
                         const Progress& progress);

}  // namespace sigscope::detail
