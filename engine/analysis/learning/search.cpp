#include "analysis/learning/search.hpp"

#include <algorithm>
#include <array>
#include <cmath>
#include <exception>
#include <numeric>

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

std::vector<WeightedKernel> choose_kernels(const TrainingSet& training, const TrainingSet& sample,
                                           const ClassifyRequest& request, const Progress& progress) {
  const std::vector<Holdout> holdouts = holdouts_of(sample.classes, sample.stretches);
  std::vector<std::vector<Options>> views;
  std::size_t all = 0;
  for (const Options& view : views_for(training, request)) {
    all +=
        views.emplace_back(candidates_for(view, training, sample, request, cancellation_of(progress))).size();
  }
  std::vector<WeightedKernel> chosen;
  std::exception_ptr overflow;
  for (std::size_t tried = 0; const std::vector<Options>& candidates : views) {
    std::vector<WeightedKernel> ranked;
    for (const Options& candidate : candidates) {
      try {
        insert_by_error(ranked, {candidate, 1,
                                 error_of(candidate, sample, holdouts, costs_for(request),
                                          part_of(progress, tried++, all))});
      } catch (const Error& error) {
        overflow = error.kind() == ErrorKind::kNumerical ? std::current_exception() : throw;
      }
    }
    if (!ranked.empty()) {
      insert_by_error(chosen, ranked.front());
    }
  }
  if (chosen.empty()) {
    std::rethrow_exception(overflow);
  }
  weigh(chosen);
  return chosen;
}

}  // namespace sigscope::detail
