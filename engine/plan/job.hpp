#pragma once

#include <chrono>
#include <memory>

#include "device/backend.hpp"
#include "sigscope/context.hpp"
#include "solve/solver.hpp"

namespace sigscope::detail {

/// Roughly, in finite-difference cells. The first cell of each gram entry pays for forming it too.
double cost_of(const Method& method, const Levels& levels, double segment_pairs);
/// The same, or 0 for work that a GPU would do more slowly than its cost suggests. `diagonals` is the rows
/// plus the columns of the largest gram.
double cost_worth_a_gpu(const Method& method, const Levels& levels, double segment_pairs, double diagonals);

/// One call's back end, its clock, and its progress over several solves.
class Job {
 public:
  /// `cost`, from `cost_worth_a_gpu`, chooses the device.
  Job(const Context& context, double cost, Progress progress = {}, bool times_phases = true);

  [[nodiscard]] Backend& backend() const { return *backend_; }
  [[nodiscard]] Workers workers() const { return backend_->workers(); }
  /// 0 for the back end's default.
  [[nodiscard]] std::size_t workspace_bytes() const { return workspace_bytes_; }

  /// The solves that follow, of `cells` in all, take the progress on to `end`. With 0, the next one does.
  void expect(double cells, double end);
  [[nodiscard]] double share_done() const { return done_; }
  /// For work on the side, which can be cancelled but leaves the share where it is.
  [[nodiscard]] Progress cancellation() const;

  /// Queues it in the job's workspace. Throws `Error` if it is beyond the limit.
  void solve(const Problem& problem, GramSource& source, const Outputs& outputs) {
    solve_on(*backend_, problem, source, outputs);
  }
  /// Likewise, on the back end or a branch of it.
  void solve_on(Backend& backend, Problem problem, GramSource& source, const Outputs& outputs);
  /// Completes the branches' work, and counts their memory.
  void join(const std::vector<std::unique_ptr<Backend>>& branches);

  /// A result's estimated error, as a share of it or of 1, and its degree.
  void note_accuracy(double error, int degree);
  /// Completes the work.
  [[nodiscard]] Summary summary() const;

 private:
  std::chrono::steady_clock::time_point start_ = std::chrono::steady_clock::now();
  std::size_t workspace_bytes_;
  Progress progress_;
  std::unique_ptr<Backend> backend_;
  Summary summary_;
  std::size_t branch_bytes_ = 0;
  double done_ = 0;
  double end_ = 1;
  double cells_to_come_ = 0;
};

/// Throws `Error`, with an order that would do, if so many cells are beyond the limit.
void require_within_work_limit(double cells, int orders);

}  // namespace sigscope::detail
