#include "analysis/learning/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <functional>
#include <map>
#include <numeric>
#include <utility>

#include "analysis/learning/candidates.hpp"
#include "analysis/learning/ridge.hpp"
#include "analysis/own_accuracy.hpp"
#include "sigscope/sets.hpp"
#include "spec/stages.hpp"

namespace sigscope::detail {
namespace {

constexpr std::array kCosts{1.0, 10.0, 100.0, 1000.0, 10000.0};
constexpr double kToleranceOfSearch = 1e-3;
/// A weight goes with this power of the inverse error, so that a view which sees only noise drops out.
constexpr double kPowerOfError = 4;
/// A kernel with less weight would take time, and change nothing.
constexpr double kLeastWeight = 0.02;

double error_of(const Options& candidate, const TrainingSet& sample, std::span<const Holdout> holdouts,
                std::span<const double> costs, const Progress& progress) {
  const Model model = fit_model(with_usual_tolerance(candidate, kToleranceOfSearch), sample.paths, {},
                                cancellation_of(progress));
  const RowMatrix gram = solve_gram(sample.paths, model, {.normalize = true}, progress).values;
  return fit_ridge(gram, {sample.targets, holdouts, candidate.threads}, costs, {}).error;
}

/// After any that are as good, which are plainer.
void insert_by_error(std::vector<WeightedKernel>& ranked, const WeightedKernel& kernel) {
  ranked.insert(
      std::ranges::upper_bound(ranked, kernel.validation_error, {}, &WeightedKernel::validation_error),
      kernel);
}

/// The candidates of one view.
struct View {
  Aspect aspect;
  const TrainingSet* sample;
  std::vector<Options> candidates;

  /// Roughly the time that they take: a cell's levels cost as much as some channels of its entry.
  [[nodiscard]] double work() const {
    constexpr double kChannelsWorthOfLevels = 16;
    const auto channels =
        static_cast<double>(sample->paths.front().channels() * candidates.front().transforms.lags);
    return static_cast<double>(candidates.size()) * std::pow(sample->median_length(), 2) *
           (kChannelsWorthOfLevels + channels);
  }
};

/// Empty if every candidate overflows.
std::optional<WeightedKernel> best_of(const View& view, std::span<const Holdout> holdouts,
                                      std::span<const double> costs, std::exception_ptr& overflow,
                                      const Progress& progress) {
  std::vector<WeightedKernel> ranked;
  for (std::size_t tried = 0; const Options& candidate : view.candidates) {
    try {
      const Progress part = part_of(progress, tried++, view.candidates.size());
      insert_by_error(ranked,
                      {candidate, 1, error_of(candidate, *view.sample, holdouts, costs, part), view.aspect});
    } catch (const Error& error) {
      overflow = error.kind() == ErrorKind::kNumerical ? std::current_exception() : throw;
    }
  }
  return ranked.empty() ? std::nullopt : std::optional(ranked.front());
}

/// The best of each view, from the best. One at least is of the path itself.
std::vector<WeightedKernel> ranked_among(std::span<const View> views, const ClassifyRequest& request,
                                         const Progress& progress) {
  const TrainingSet& sample = *views.front().sample;
  const std::vector<Holdout> holdouts = holdouts_of(sample.classes, sample.stretches);
  const double all =
      std::transform_reduce(views.begin(), views.end(), 0.0, std::plus(), std::mem_fn(&View::work));
  std::vector<WeightedKernel> ranked;
  std::exception_ptr overflow;
  for (double done = 0; const View& view : views) {
    const double from = std::exchange(done, done + view.work() / all);
    if (const auto best = best_of(view, holdouts, costs_for(request), overflow,
                                  stage_of(progress, from, std::min(done, 1.0)))) {
      insert_by_error(ranked, *best);
    }
  }
  if (std::ranges::count(ranked, Aspect::kPath, &WeightedKernel::aspect) == 0) {
    std::rethrow_exception(overflow);
  }
  return ranked;
}

void normalise_weights(std::vector<WeightedKernel>& kernels) {
  const double total = std::transform_reduce(kernels.begin(), kernels.end(), 0.0, std::plus(),
                                             [](const WeightedKernel& kernel) { return kernel.weight; });
  for (WeightedKernel& kernel : kernels) {
    kernel.weight /= total;
  }
}

void weigh(std::vector<WeightedKernel>& ranked) {
  constexpr double kNoError = 1e-12;
  const double least = ranked.front().validation_error;
  for (WeightedKernel& kernel : ranked) {
    kernel.weight = std::pow((least + kNoError) / (kernel.validation_error + kNoError), kPowerOfError);
  }
  normalise_weights(ranked);
  std::erase_if(ranked, [](const WeightedKernel& kernel) { return kernel.weight < kLeastWeight; });
  normalise_weights(ranked);
}

}  // namespace

std::span<const double> costs_for(const ClassifyRequest& request) {
  return request.cost ? std::span(&*request.cost, 1) : std::span<const double>(kCosts);
}

std::size_t size_of_search(const TrainingSet& training) {
  constexpr double kMostPoints = 25'000;
  return std::min(training.paths.size(),
                  static_cast<std::size_t>(std::clamp(kMostPoints / training.median_length(), 250.0, 500.0)));
}

Predictor choose_kernels(const TrainingSet& training, const TrainingSet& sample,
                         const ClassifyRequest& request, const Progress& progress) {
  std::map<Aspect, TrainingSet> samples;
  std::vector<View> views;
  for (const Aspect aspect : aspects_for(training, request)) {
    const TrainingSet& seen = samples[aspect] =
        sample.seen_by({aspect, request.most_points, request.options.transforms.log});
    // Other aspects are many times as large, and so take their statistics from the sample.
    const TrainingSet& all = aspect == Aspect::kPath ? training : seen;
    for (const Options& view : views_for(aspect, all, request)) {
      views.push_back(
          {aspect, &seen, candidates_for(aspect, view, all, seen, request, cancellation_of(progress))});
    }
  }
  Predictor predictor{.kernels = ranked_among(views, request, progress), .most_points = request.most_points};
  const Options of_path = predictor.path_options();
  weigh(predictor.kernels);
  if (!predictor.compares(Aspect::kPath)) {
    predictor.left_out = of_path;
  }
  return predictor;
}

}  // namespace sigscope::detail
