#include "model/accuracy.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <limits>

#include "solve/segment_sizes.hpp"

namespace sigscope::detail {
namespace {

PairSolution solve_once(const Options& options, const Refined& x, const Refined& y, const Progress& progress,
                        const PairParts& parts = {}) {
  return solve_alone(options, x, y, parts, cancellation_of(progress));
}

int split_of(const StaticKernel& kernel, const Refined& x, const Refined& y) {
  return series_split(longest_segment(kernel, x.points) * longest_segment(kernel, y.points), 0);
}

Eigen::ArrayXXd magnitudes(const Options& options, const Refined& x, const Refined& y,
                           const Progress& progress) {
  const GridWindow coarse{{.resolution = 48}, {.resolution = 48}};
  const GridImage image = solve_once(options, x, y, progress, {.kernel = false, .window = &coarse}).image;
  return image.highest.array().abs().max(image.lowest.array().abs());
}

/// A node's rounding reaches the kernel times the kernel of the rest of both paths, which is an entry of the
/// grid of their reverses. Where the grid rises and falls again, that product is far above the kernel itself.
double rounding_of(const Options& options, const Refined& x, const Refined& y, const Progress& progress) {
  const Refined x_back{x.points.colwise().reverse(), x.order};
  const Refined y_back{y.points.colwise().reverse(), y.order};
  const double largest =
      (magnitudes(options, x, y, progress) * magnitudes(options, x_back, y_back, progress).reverse())
          .maxCoeff<Eigen::PropagateNaN>();
  // Roundings add up like a random walk, but few of the nodes are near the largest product.
  const double roundings = std::max(1.0, std::sqrt(static_cast<double>(x.steps() + y.steps())) / 4);
  constexpr double kUnitRoundoff = std::numeric_limits<double>::epsilon() / 2;
  return kUnitRoundoff * roundings * largest;
}

/// A pair, with what the tolerance is measured against.
class Trial {
 public:
  Trial(const PathPair& paths, const Model& model, double tolerance, const Progress& progress)
      : pair_(*paths.x, *paths.y, model), progress_(progress) {
    const auto truth_of = [&](const Refined& x, const Refined& y) {
      return true_kernel(
          model.options, x, y, [&](double value) { return tolerance / 20 * size_of(value); }, progress);
    };
    truth_ = truth_of(pair_.x, pair_.y);
    if (model.options.normalize) {
      truth_ = true_similarity(truth_, truth_of(pair_.x, pair_.x), truth_of(pair_.y, pair_.y));
    }
  }

  [[nodiscard]] double least_error() const { return truth_.doubt / size_of(truth_.value); }

  [[nodiscard]] double cost(const Options& options) {
    set_orders(options);
    const Scheme scheme = scheme_of(options);
    const int split = scheme.degree > 0 ? split_of(options.static_kernel, pair_.x, pair_.y) : 0;
    // Forming a gram entry and its coefficients costs about as much as a cell.
    return std::ldexp(
               1 + cost_of_cell(scheme) * std::exp2(std::max(2 * split, options.order_x + options.order_y)),
               -options.order_x - options.order_y) *
           pair_.cells();
  }

  [[nodiscard]] double error(const Options& options) {
    set_orders(options);
    const auto kernel = [&](const Refined& x, const Refined& y) {
      return Truth{solve_once(options, x, y, progress_).kernel};
    };
    Truth result = kernel(pair_.x, pair_.y);
    if (options.normalize) {
      result = true_similarity(result, kernel(pair_.x, pair_.x), kernel(pair_.y, pair_.y));
    }
    return std::isfinite(result.value) ? truth_.error_of(result.value) / size_of(truth_.value) : INFINITY;
  }

 private:
  static double size_of(double value) { return std::max(1.0, std::abs(value)); }
  void set_orders(const Options& options) {
    pair_.x.order = options.order_x;
    pair_.y.order = options.order_y;
  }

  RefinedPair pair_;
  const Progress& progress_;
  Truth truth_;
};

std::vector<Trial> trials_of(std::span<const PathPair> pairs, const Model& model, double tolerance,
                             const Progress& progress) {
  std::vector<Trial> trials;
  trials.reserve(pairs.size());
  for (const PathPair& pair : pairs) {
    trials.emplace_back(pair, model, tolerance, progress);
  }
  return trials;
}

/// The settings worth trying, cheapest first. The orders given are the least that are used.
std::vector<Options> candidates(const Options& given, std::vector<Trial>& trials, double most_cost) {
  std::vector<std::pair<double, Options>> priced;
  const auto add = [&](Solver solver, int order, int degree) {
    Options options = given;
    options.solver = solver;
    options.degree = degree;
    options.order_x = std::max(order, given.order_x);
    options.order_y = std::max(order, given.order_y);
    double cost = 0;
    for (Trial& trial : trials) {
      cost = std::max(cost, trial.cost(options));
    }
    if ((given.auto_solver || solver == given.solver) && (cost <= most_cost || order == 0) &&
        (order == 0 || order > std::min(given.order_x, given.order_y))) {
      priced.emplace_back(cost, options);
    }
  };
  for (int order = 0; order <= kMaxOrder; ++order) {
    add(Solver::kFiniteDifference, order, given.degree);
  }
  for (const int degree : kSeriesDegrees) {
    add(Solver::kSeries, 0, degree);
  }
  for (int order = 1; order <= 4; ++order) {
    add(Solver::kSeries, order, kSeriesDegrees.back());
  }
  std::ranges::sort(priced, {},
                    [](const auto& entry) { return std::pair(entry.first, entry.second.order_x); });
  std::vector<Options> ordered(priced.size());
  std::ranges::transform(priced, ordered.begin(), [](const auto& entry) { return entry.second; });
  return ordered;
}

/// Stops at the first error above `enough`.
double worst_error(std::vector<Trial>& trials, const Options& options, double enough) {
  double worst = 0;
  for (auto trial = trials.begin(); trial != trials.end() && worst <= enough; ++trial) {
    worst = std::max(worst, trial->error(options));
  }
  return worst;
}

std::string description_of(const Options& options) {
  const std::string order = options.order_x == options.order_y
                                ? std::to_string(options.order_x)
                                : fmt::format("{},{}", options.order_x, options.order_y);
  if (options.solver == Solver::kFiniteDifference) {
    return "finite differences at order " + order;
  }
  return fmt::format("the series of degree {}{}", options.degree, order == "0" ? "" : " at order " + order);
}

}  // namespace

Truth true_kernel(const Options& options, const Refined& x, const Refined& y,
                  const std::function<double(double)>& allowed_doubt, const Progress& progress) {
  constexpr int kMostExtraSplits = 3;
  Options series = options;
  series.solver = Solver::kSeries;
  series.precision = Precision::kFloat64;
  series.degree = kSeriesDegrees.front();
  const int split = split_of(options.static_kernel, x, y);
  Refined fine_x{x.points, split};
  Refined fine_y{y.points, split};
  const double rounding = rounding_of(series, fine_x, fine_y, progress);

  Truth truth{solve_once(series, fine_x, fine_y, progress).kernel};
  for (std::size_t step = 1; step < kSeriesDegrees.size() + kMostExtraSplits; ++step) {
    if (step < kSeriesDegrees.size()) {
      series.degree = kSeriesDegrees.at(step);
    } else {
      fine_y.order = ++fine_x.order;
    }
    const double value = solve_once(series, fine_x, fine_y, progress).kernel;
    // The change is the error of the step before, and so a generous bound on this one's.
    truth = {value, std::max(std::abs(value - truth.value), rounding)};
    if (!std::isfinite(truth.doubt) || truth.doubt <= std::max(rounding, allowed_doubt(value))) {
      break;
    }
  }
  return std::isfinite(truth.value + truth.doubt + rounding) ? truth : Truth{1, INFINITY};
}

Truth truth_beside(double result, const Options& options, const Refined& x, const Refined& y,
                   const Progress& progress) {
  const auto allowed = [result](double truth) { return kShareOfError * std::abs(result - truth); };
  return true_kernel(options, x, y, allowed, progress);
}

Truth true_similarity(const Truth& xy, const Truth& xx, const Truth& yy) {
  const double norm = std::sqrt(xx.value) * std::sqrt(yy.value);
  const double value = xy.value / norm;
  const double doubt = xy.doubt / norm + std::abs(value) * (xx.doubt / xx.value + yy.doubt / yy.value) / 2;
  return {value, std::isfinite(doubt) ? doubt : INFINITY};
}

void meet_tolerance(Model& model, std::span<const PathPair> pairs, const Progress& progress) {
  constexpr double kMostCost = 0x1p34;
  const double tolerance = model.options.tolerance;
  std::vector<Trial> trials = trials_of(pairs, model, tolerance, progress);
  for (const Trial& trial : trials) {
    if (trial.least_error() > tolerance) {
      throw Error(ErrorKind::kNumerical,
                  fmt::format("no solver can meet a tolerance of {} here: rounding alone leaves {:.2g}",
                              tolerance, trial.least_error()),
                  {.auto_scale = trial.least_error() > 1e-12});
    }
  }
  double least = INFINITY;
  for (const Options& candidate : candidates(model.options, trials, kMostCost)) {
    const double error = worst_error(trials, candidate, tolerance);
    if (error <= tolerance) {
      model.options = candidate;
      model.notes.push_back(
          fmt::format("tolerance {}: {}, with an error of {:.2g}{}", tolerance, description_of(candidate),
                      error, pairs.size() > 1 ? fmt::format(" at most on {} pairs", pairs.size()) : ""));
      return;
    }
    least = std::min(least, error);
  }
  const bool is_single = model.options.precision == Precision::kFloat32;
  throw Error(
      ErrorKind::kNumerical,
      fmt::format(
          "no affordable order or degree meets a tolerance of {}; the least error found is {:.2g}. Use {}",
          tolerance, least, is_single ? "64-bit precision" : "the series solver or a looser tolerance"));
}

void choose_order(Model& model, std::span<const PathPair> pairs, const Progress& progress) {
  constexpr double kTargetError = 1e-3;
  constexpr double kMostCost = 1e9;
  constexpr int kHighestOrder = 8;
  Options& options = model.options;
  options.order_x = options.order_y = 0;
  std::vector<Trial> trials = trials_of(pairs, model, kTargetError, progress);
  bool is_met = worst_error(trials, options, kTargetError) <= kTargetError;
  const auto can_afford_next = [&] {
    return std::ranges::all_of(trials, [&](Trial& trial) { return 4 * trial.cost(options) <= kMostCost; });
  };
  while (!is_met && options.order_x < kHighestOrder && can_afford_next()) {
    options.order_y = ++options.order_x;
    is_met = worst_error(trials, options, kTargetError) <= kTargetError;
  }
  model.notes.push_back(
      fmt::format("auto order: {}{}", options.order_x,
                  is_met ? "" : " (the highest affordable; the error is still above 0.001)"));
}

}  // namespace sigscope::detail
