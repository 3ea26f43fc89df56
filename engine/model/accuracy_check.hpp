// The error of a given order or degree, for its warning. To check every pair would cost many times the job,
// so it is measured against reference values on the pairs where the planner expects the most.
#pragma once

#include <optional>

#include "plan/executor.hpp"

namespace sigscope::detail {

/// The same kernel, by the planner in float64.
Options for_reference(Options options, double tolerance);

class AccuracyCheck {
 public:
  /// Chooses the sample, and has the request's sinks pick up its values. It must then stay where it is.
  AccuracyCheck(const PathBatch& x, const PathBatch& y, const Options& options, BatchRequest& request,
                Executor& executor);
  AccuracyCheck(const AccuracyCheck&) = delete;
  AccuracyCheck& operator=(const AccuracyCheck&) = delete;

  /// Does nothing the second time.
  void solve_reference(const Progress& progress);
  /// Once both that and the request are solved.
  [[nodiscard]] std::optional<Warning> warning() const;

 private:
  struct Entry {
    int row;
    int column;
    double value = NAN;
  };

  void add_sample(Pairs& pairs, const PathBatch& rows, const PathBatch& columns, Executor& executor);
  void collect(const Tile& tile, std::size_t first, std::size_t end);

  const Options& options_;
  bool normalize_;
  std::vector<Entry> entries_;
  PathBatch rows_;  ///< A path for each entry.
  PathBatch columns_;
  std::vector<double> references_;
  bool is_of_many_ = false;
};

}  // namespace sigscope::detail
