#include "sigscope/studies.hpp"

#include <algorithm>
#include <cmath>
#include <numeric>

#include "model/accuracy.hpp"
#include "model/diagnosis.hpp"
#include "sigscope/devices.hpp"

namespace sigscope {
namespace {

using detail::Refined;
using detail::RefinedPair;
using detail::Truth;

/// Overflow is a result here, and not a failure.
SolverRun timed_run(const Options& options, RefinedPair pair, bool gradient, const Progress& progress) {
  constexpr std::size_t kMostRepeats = 9;
  constexpr double kEnoughMilliseconds = 50;
  pair.x.order = options.order_x;
  pair.y.order = options.order_y;
  SolverRun run{options};
  std::vector<double> times;
  while (times.size() < kMostRepeats && std::reduce(times.begin(), times.end()) < kEnoughMilliseconds) {
    detail::Job job(options, pair.cells(), progress);
    run.kernel = solve_refined(job, pair.x, pair.y, {.gradient = gradient}).kernel;
    const Summary summary = job.summary();
    run.device_name = summary.device_name;
    times.push_back(summary.total_milliseconds);
  }
  std::ranges::sort(times);
  run.milliseconds = times[(times.size() - 1) / 2];
  return run;
}

/// A first solve of a kind loads its GPU code, which is no part of its cost.
SolverRun warm_run(const Options& options, const RefinedPair& pair, bool gradient, const Progress& progress) {
  RefinedPair small = pair;
  for (Refined* path : {&small.x, &small.y}) {
    *path = {path->points.topRows(std::min<Eigen::Index>(path->points.rows(), 2)), 0};
  }
  detail::Job job(options, 1, progress);
  solve_refined(job, small.x, small.y, {.gradient = gradient});
  return timed_run(options, pair, gradient, progress);
}

void state_errors(std::vector<SolverRun>& runs, const Options& options, const RefinedPair& pair,
                  const Progress& progress) {
  const auto allowed = [&](double truth) {
    double least = INFINITY;
    for (const SolverRun& run : runs) {
      least = std::fmin(least, std::abs(run.kernel - truth));
    }
    return detail::kShareOfError * least;
  };
  const Truth truth = true_kernel(options, pair.x, pair.y, allowed, progress);
  for (SolverRun& run : runs) {
    run.error = std::isfinite(run.kernel) ? truth.error_of(run.kernel) : INFINITY;
  }
}

/// Near 0 the root magnifies the doubt in its argument.
Truth true_distance(const Truth& xy, const Truth& xx, const Truth& yy) {
  const double squared = std::max(xx.value + yy.value - 2 * xy.value, 0.0);
  return {std::sqrt(squared), std::sqrt(squared + xx.doubt + yy.doubt + 2 * xy.doubt) - std::sqrt(squared)};
}

std::vector<SolverRun> study_on_one_device(const Path& x, const Path& y, const Model& model,
                                           double most_milliseconds, const Progress& progress) {
  constexpr int kUsualHighestOrder = 6;
  const RefinedPair pair(x, y, model);
  const Progress cancellation = detail::cancellation_of(progress);
  Options options = model.options;
  options.device = detail::Job(options, pair.cells(), {}).backend().device();

  std::vector<SolverRun> runs;
  const auto add_run = [&](Solver solver, int order, int degree) {
    options.solver = solver;
    options.order_x = options.order_y = order;
    options.degree = degree;
    return runs.emplace_back(warm_run(options, pair, false, cancellation)).milliseconds;
  };
  const int highest = std::clamp(std::max(pair.x.order, pair.y.order) + 1, kUsualHighestOrder, kMaxOrder);
  for (int order = 0; order <= highest; ++order) {
    if (4 * add_run(Solver::kFiniteDifference, order, options.degree) > most_milliseconds) {
      break;
    }
  }
  for (const int degree : kSeriesDegrees) {
    if (2 * add_run(Solver::kSeries, 0, degree) > most_milliseconds) {
      break;
    }
  }
  state_errors(runs, model.options, pair, progress);
  return runs;
}

}  // namespace

PairErrors errors_of(const PairResult& result, const Path& x, const Path& y, const Model& model,
                     const Progress& progress) {
  constexpr double kAimedAt = 1e-3;
  const RefinedPair pair(x, y, model);
  const Truth xy = truth_beside(result.kernel, model.options, pair.x, pair.y, progress);
  PairErrors errors{xy.error_of(result.kernel)};
  if (const double excess = errors.kernel / std::max(1.0, std::abs(result.kernel)) / kAimedAt;
      excess > 1 && std::isfinite(excess) && model.options.solver == Solver::kFiniteDifference) {
    errors.remedy = refinement_by(excess, model.options, pair);
  }
  if (result.comparison && result.comparison->similarity) {
    const Comparison& comparison = *result.comparison;
    const Truth xx = truth_beside(comparison.kernel_xx, model.options, pair.x, pair.x, progress);
    const Truth yy = truth_beside(comparison.kernel_yy, model.options, pair.y, pair.y, progress);
    errors.similarity = true_similarity(xy, xx, yy).error_of(comparison.similarity.value_or(NAN));
    if (comparison.distance) {
      const bool are_same = pair.x.points.rows() == pair.y.points.rows() && pair.x.points == pair.y.points;
      errors.distance = (are_same ? Truth{0, 0} : true_distance(xy, xx, yy)).error_of(*comparison.distance);
    }
  }
  return errors;
}

std::vector<SolverRun> study_convergence(const Path& x, const Path& y, const Model& model,
                                         double most_milliseconds, const Progress& progress) {
  return detail::surviving_the_gpu(
      model.options, [&] { return study_on_one_device(x, y, model, most_milliseconds, progress); });
}

std::vector<SolverRun> compare_devices(const Path& x, const Path& y, const Model& model,
                                       const Progress& progress) {
  const RefinedPair pair(x, y, model);
  std::vector<SolverRun> runs;
  Options options = model.options;
  for (const DeviceInfo& info : list_devices()) {
    for (const Precision precision : {Precision::kFloat64, Precision::kFloat32}) {
      options.device = info.device;
      options.precision = precision;
      if (info.available) {
        runs.push_back(warm_run(options, pair, true, detail::cancellation_of(progress)));
      }
    }
  }
  state_errors(runs, model.options, pair, progress);
  return runs;
}

}  // namespace sigscope
