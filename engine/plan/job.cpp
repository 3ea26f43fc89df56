#include "plan/job.hpp"

#include <fmt/format.h>

#include <algorithm>

#include "plan/level_rules.hpp"
#include "sigscope/limits.hpp"
#include "solve/fallback.hpp"
#include "spec/stages.hpp"

namespace sigscope::detail {

double cost_of(const Method& method, const Levels& levels, double segment_pairs) {
  constexpr int kUsualDegree = 6;
  if (levels.highest) {
    return segment_pairs * cost_of_cell(scheme_of(levels));
  }
  return method.is_automatic() ? segment_pairs * cost_of_cell({.degree = kUsualDegree})
                               : std::ldexp(segment_pairs, method.order_x + method.order_y) *
                                     cost_of_cell({.degree = method.degree});
}

double cost_worth_a_gpu(const Method& method, const Levels& levels, double segment_pairs, double diagonals) {
  // A GPU gives each tile of exact levels to one thread, so its time follows the diagonals until it is full.
  // It draws level with 2 cores at about half this width, and with 16 at twice.
  constexpr double kLeastEntriesOnDiagonal = 16'000;
  const bool is_too_narrow =
      levels.highest && !levels.discrete && segment_pairs < kLeastEntriesOnDiagonal * diagonals;
  return is_too_narrow ? 0 : cost_of(method, levels, segment_pairs);
}

void require_within_work_limit(double cells, int orders) {
  if (cells > kMaxCells) {
    // Each order less divides the cells by four.
    const int order = static_cast<int>(std::floor((orders - std::log2(cells / kMaxCells)) / 2));
    throw Error(ErrorKind::kTooLarge,
                fmt::format("this would take {:.2g} cells, and the limit is {:.2g}; {}", cells, kMaxCells,
                            order >= 0 ? "lower the order" : "use shorter paths, or fewer"),
                {.order = order >= 0 ? std::optional(order) : std::nullopt});
  }
}

Job::Job(const Context& context, double cost, Progress progress, bool times_phases)
    : workspace_bytes_(context.workspace_bytes),
      progress_(std::move(progress)),
      backend_(open_backend({context, times_phases, cost})) {}

void Job::expect(double cells, double end) {
  cells_to_come_ = cells;
  end_ = std::clamp(end, done_, 1.0);
}

Progress Job::cancellation() const {
  return stage_of(progress_, done_, done_);
}

void Job::solve_on(Backend& backend, Problem problem, GramSource& source, const Outputs& outputs) {
  require_within_work_limit(problem.cells(), problem.row_order + problem.column_order - 2 * problem.split);
  problem.workspace_bytes = workspace_bytes_;
  const double reached = std::lerp(done_, end_, problem.cells() / std::max(cells_to_come_, problem.cells()));
  detail::solve(backend, problem, source, outputs, stage_of(progress_, done_, reached));
  done_ = reached;
  cells_to_come_ -= problem.cells();
  summary_.cells += problem.cells();
}

void Job::join(const std::vector<std::unique_ptr<Backend>>& branches) {
  std::size_t bytes = 0;
  for (const std::unique_ptr<Backend>& branch : branches) {
    branch->wait();
    bytes += branch->peak_bytes();
  }
  branch_bytes_ = std::max(branch_bytes_, bytes);
}

void Job::note_accuracy(double error, int degree) {
  summary_.error = std::max(summary_.error, error);
  summary_.degree = std::max(summary_.degree, degree);
}

Summary Job::summary() const {
  backend_->wait();
  Summary summary = summary_;
  summary.device = backend_->device();
  summary.device_name = backend_->name();
  summary.phase_milliseconds = backend_->phase_times();
  summary.total_milliseconds = milliseconds_since(start_);
  summary.peak_bytes = backend_->peak_bytes() + branch_bytes_;
  if (const std::optional<Warning>& failure = GpuSetAside::warning()) {
    summary.warnings.push_back(*failure);
  }
  return summary;
}

}  // namespace sigscope::detail
