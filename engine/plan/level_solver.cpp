#include "plan/level_solver.hpp"

#include <algorithm>

namespace sigscope::detail {

LevelSolver::LevelSolver(Job& job, const TileRules& rules, const Operand& x, const Operand& y,
                         const TileShape& shape)
    : TileWork(job, rules, x, y, shape, Solver::kFiniteDifference),
      scheme_(scheme_of(rules.levels)),
      level_weights_(job.backend().upload(weights_of(rules.levels).data(), scheme_.levels + 1)),
      values_(allocate_rows()),
      peaks_(allocate_rows()),
      places_(job.backend().allocate<int>(count_)),
      levels_{.tile = tile_,
              .queue = queue_,
              .highest = scheme_.levels,
              .is_radial = rules.kernel.is_radial(),
              .weights = level_weights_.get(),
              .inverse_norms_x = x.inverse_norms,
              .inverse_norms_y = y.inverse_norms,
              .values = values_.get(),
              .peaks = peaks_.get(),
              .places = places_.get()} {
  for_each(job_.workers(), count_, PlanPairs{tile_});
  runs_ = sorted_runs();
  for_each(job_.workers(), count_, FillQueue{tile_, queue_, nullptr});
}

Buffer<double> LevelSolver::allocate_rows() const {
  return job_.backend().allocate<double>(std::int64_t{count_} * (scheme_.levels + 1));
}

Problem LevelSolver::problem_of(const KeyRun& run) const {
  const PairKey key{run.key};
  return {.scheme = scheme_,
          .pairs = run.count,
          .gram_rows = x_.set.group(key.x_group()).segments,
          .gram_columns = y_.set.group(key.y_group()).segments};
}

/// Rows with weights ask for the gradient.
void LevelSolver::sweep(const LevelRows& rows, double scale, double end) {
  double cells = 0;
  for (const KeyRun& run : runs_) {
    cells += problem_of(run).cells();
  }
  job_.expect(cells, end);
  for (const KeyRun& run : runs_) {
    Problem problem = problem_of(run);
    problem.gram_scale = scale;
    PathSource source = source_of(job_.backend(), run);
    FeatureGradientSink gradient(job_.backend(), source);
    job_.solve(
        problem, source,
        {.gradient = rows.weights != nullptr ? &gradient : nullptr, .levels = rows.from(run.first, scheme_)});
  }
}

void LevelSolver::find_levels(double end) {
  const std::vector<double>& known = rules_.known.levels;
  if (known.empty() || !is_known_pair()) {
    sweep({.values = values_.get(), .peaks = peaks_.get()}, 1, end);
    return;
  }
  const int count = scheme_.levels + 1;
  const Buffer<double> both = job_.backend().upload(known.data(), std::ssize(known));
  job_.backend().copy(values_.get(), both.get(), count);
  job_.backend().copy(peaks_.get(), both.get() + count, count);
}

void LevelSolver::solve_and_judge(const std::function<void(const LevelErrors&)>& judge, double end) {
  Backend& backend = job_.backend();
  const Buffer<double> errors = backend.allocate<double>(count_ + 1);
  const auto largest_error = [&] {
    backend.fill(errors.get() + count_, 0, 1);
    judge({errors.get(), errors.get() + count_});
    return fetch(backend, errors.get() + count_, 1).front();
  };
  find_levels(end);
  double error = largest_error();
  if (error > kShareOfBound * rules_.method.tolerance) {
    twins_ = allocate_rows();
    levels_.twins = twins_.get();
    sweep({.values = twins_.get()}, kTwinScale, end);
    error = largest_error();
  }
  if (error > rules_.method.tolerance && !rules_.is_lenient) {
    const std::vector<double> all = fetch(backend, errors.get(), count_);
    const auto [x, y] = paths_of(static_cast<int>(std::ranges::find(all, error) - all.begin()));
    require_acceptable(error, rules_.method, x, y);
  }
  job_.note_accuracy(error, 0);
}

void LevelSolver::solve(const Weights& weights, double end) {
  constexpr double kShareOfValues = 0.2;
  const bool has_gradient = wants_gradient(weights);
  solve_and_judge(
      [&](const LevelErrors& errors) {
        for_each(job_.workers(), count_, SumLevels{levels_, errors}, kStepsToPlan);
      },
      has_gradient ? std::lerp(job_.share_done(), end, kShareOfValues) : end);
  if (has_gradient) {
    weigh(weights);
    weigh_kernels();
    sweep_for_gradient(end);
  }
}

void LevelSolver::sweep_for_gradient(double end) {
  const Buffer<double> rows = allocate_rows();
  for_each(job_.workers(), count_, WeighLevels{levels_, weights_.get(), rows.get()}, scheme_.levels);
  for (const auto& [side, operand] : {std::pair{Side::kX, x_}, {Side::kY, y_}}) {
    if (operand.own_level_weights != nullptr) {
      const PairsOfPaths pairs{tile_.shape, side};
      for_each(job_.workers(), pairs.paths(),
               WeighOwnLevels{levels_, pairs, rows.get(), operand.own_level_weights},
               std::int64_t{pairs.partners()} * scheme_.levels);
    }
  }
  sweep({rows.get(), scheme_.levels + 1}, 1, end);
}

void LevelSolver::invert_norms(double* inverse_norms, double end) {
  solve_and_judge(
      [&](const LevelErrors& errors) {
        for_each(job_.workers(), count_, InvertNorms{levels_, inverse_norms, errors}, kStepsToPlan);
      },
      end);
}

void LevelSolver::add_gradient_of_norms(const double* own_level_weights, double end) {
  const Buffer<double> rows = allocate_rows();
  for_each(job_.workers(), count_, QueueOwnWeights{levels_, own_level_weights, rows.get()}, scheme_.levels);
  sweep({rows.get(), scheme_.levels + 1}, 1, end);
}

}  // namespace sigscope::detail
