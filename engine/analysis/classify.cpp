#include "sigscope/classify.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <chrono>
#include <utility>

#include "analysis/candidates.hpp"
#include "analysis/own_accuracy.hpp"
#include "analysis/validation.hpp"
#include "base/require.hpp"
#include "sigscope/two_sample.hpp"
#include "spec/stages.hpp"

namespace sigscope {
namespace {

using detail::stage_of;
using detail::Validation;

constexpr std::array kCosts{1.0, 10.0, 100.0, 1000.0, 10000.0};
constexpr double kToleranceOfSearch = 1e-2;
constexpr double kTolerance = 1e-3;
constexpr std::size_t kMostSearchedPaths = 600;
/// Rounds of validation are added until about this many paths have been judged.
constexpr std::size_t kEnoughVerdicts = 600;
constexpr std::size_t kMostRounds = 5;
constexpr std::size_t kPathsPredictedAtOnce = 2048;

/// Paths with the numbers of their classes.
struct Examples {
  PathSet paths;
  std::vector<int> classes;
};

void require_learnable(const std::vector<std::string>& classes, std::size_t paths) {
  if (classes.empty()) {
    throw Error(ErrorKind::kBadInput, "the training paths have no labels to learn");
  }
  if (classes.size() == 1) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("every training path has the label \"{}\", and there must be at least 2 classes",
                            classes.front()));
  }
  if (paths < 2 * classes.size()) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("{} labelled paths are too few to learn {} classes from; it takes at least {}",
                            paths, classes.size(), 2 * classes.size()));
  }
}

Examples labelled_among(std::span<const Path> paths, const std::vector<std::string>& classes) {
  Examples examples;
  for (const Path& path : paths) {
    if (!path.label.empty()) {
      examples.paths.push_back(path);
      examples.classes.push_back(static_cast<int>(std::ranges::find(classes, path.label) - classes.begin()));
    }
  }
  return examples;
}

Examples sample_of(const Examples& all, std::uint64_t seed) {
  if (all.paths.size() <= kMostSearchedPaths) {
    return all;
  }
  const std::vector<int> order = detail::shuffled_by_class(all.classes, seed);
  Examples sample;
  for (std::size_t index = 0; index < kMostSearchedPaths; ++index) {
    const auto path = static_cast<std::size_t>(order[index * order.size() / kMostSearchedPaths]);
    sample.paths.push_back(all.paths[path]);
    sample.classes.push_back(all.classes[path]);
  }
  return sample;
}

/// A similarity well above 1 is the solver's error, from which nothing sound is learnt.
bool is_sound(const RowMatrix& similarities) {
  return similarities.cwiseAbs().maxCoeff() <= 1.05;
}

struct Choice {
  Options options;
  double cost = 1;
  bool is_sound = false;
  Validation validation{};

  [[nodiscard]] bool beats(const Choice& other) const {
    return is_sound != other.is_sound ? is_sound : validation.beats(other.validation);
  }
};

Choice best_cost_for(const Options& options, const Examples& sample, const ClassifyRequest& request,
                     const Progress& progress) {
  const Model model = fit_model(detail::with_usual_tolerance(options, kToleranceOfSearch), sample.paths, {},
                                detail::cancellation_of(progress));
  const RowMatrix gram =
      solve_gram(sample.paths, model, {.normalize = true}, stage_of(progress, 0, 0.5)).values;
  const std::span<const double> costs =
      request.cost ? std::span(&*request.cost, 1) : std::span<const double>(kCosts);
  const auto rounds =
      static_cast<int>(std::min(kMostRounds, (kEnoughVerdicts - 1) / sample.paths.size() + 1));
  const std::vector<Validation> validations =
      detail::cross_validate(detail::KernelRows(gram), sample.classes, costs,
                             {rounds, request.seed, options.threads}, stage_of(progress, 0.5, 1));
  const auto best = std::ranges::min_element(validations, &Validation::beats);
  return {options, costs[static_cast<std::size_t>(best - validations.begin())], is_sound(gram), *best};
}

/// Settings at which the kernel overflows are passed over, unless all are such.
Choice search(const Examples& training, const ClassifyRequest& request, const Progress& progress) {
  const std::vector<Options> candidates =
      detail::candidates_for(training.paths, request, detail::cancellation_of(progress));
  const Examples sample = sample_of(training, request.seed);
  const double share = 1 / static_cast<double>(candidates.size());
  std::vector<Choice> choices;
  for (std::size_t index = 0; index < candidates.size(); ++index) {
    const double done = static_cast<double>(index) * share;
    try {
      choices.push_back(
          best_cost_for(candidates[index], sample, request, stage_of(progress, done, done + share)));
    } catch (const Error& error) {
      if (error.kind() != ErrorKind::kNumerical || (choices.empty() && index + 1 == candidates.size())) {
        throw;
      }
    }
  }
  return *std::ranges::min_element(choices, &Choice::beats);
}

std::vector<int> predict(const detail::Machine& machine, std::span<const Path> paths, const PathSet& training,
                         Classification& result, const Progress& progress) {
  std::vector<int> predicted;
  const auto share_of = [&](std::size_t count) {
    return static_cast<double>(count) / static_cast<double>(paths.size());
  };
  for (std::size_t first = 0; first < paths.size(); first += kPathsPredictedAtOnce) {
    const std::size_t count = std::min(kPathsPredictedAtOnce, paths.size() - first);
    const SetResult kernels =
        solve_gram(paths.subspan(first, count), training, result.model, {.normalize = true},
                   stage_of(progress, share_of(first), share_of(first + count)));
    detail::add_stage(result.summary, kernels.summary);
    for (Eigen::Index row = 0; row < kernels.values.rows(); ++row) {
      predicted.push_back(machine.judge(detail::KernelRows(kernels.values.row(row)).row(0)).predicted);
    }
  }
  return predicted;
}

/// Among the paths that have a label.
std::optional<double> accuracy_of(std::span<const Path> paths, std::span<const std::string> predictions) {
  double labelled = 0;
  double right = 0;
  for (std::size_t path = 0; path < paths.size(); ++path) {
    labelled += paths[path].label.empty() ? 0 : 1;
    right += paths[path].label == predictions[path] ? 1 : 0;
  }
  return labelled > 0 ? std::optional(right / labelled) : std::nullopt;
}

/// Fills in the predictions, with the settings that `result` holds.
void learn_and_predict(std::span<const Path> x, std::span<const Path> y, const Examples& training,
                       const std::vector<std::string>& classes, std::uint64_t seed, Classification& result,
                       const Progress& progress) {
  SetResult solved =
      solve_gram(training.paths, result.model, {.normalize = true}, stage_of(progress, 0, 0.4));
  result.summary = std::move(solved.summary);
  const detail::KernelRows gram(std::exchange(solved.values, {}));
  const std::vector<int> held_out =
      detail::cross_validate(gram, training.classes, {&result.cost, 1},
                             {1, seed, result.model.options.threads}, stage_of(progress, 0.4, 0.6))
          .front()
          .predicted;
  PathSet others;
  std::ranges::copy_if(x, std::back_inserter(others), [](const Path& path) { return path.label.empty(); });
  others.insert(others.end(), y.begin(), y.end());
  const detail::Machine machine(gram, training.classes, consecutive(0, training.paths.size()), result.cost);
  const std::vector<int> predicted =
      predict(machine, others, training.paths, result, stage_of(progress, 0.6, 1));

  auto next_held_out = held_out.begin();
  auto next_predicted = predicted.begin();
  for (std::size_t path = 0; path < x.size() + y.size(); ++path) {
    auto& next = path < x.size() && !x[path].label.empty() ? next_held_out : next_predicted;
    result.predictions.push_back(classes[static_cast<std::size_t>(*next++)]);
  }
}

}  // namespace

Classification classify(std::span<const Path> x, std::span<const Path> y, const ClassifyRequest& request,
                        const Progress& progress) {
  const auto start = std::chrono::steady_clock::now();
  detail::require_positive("the cost", request.cost.value_or(1));
  const std::vector<std::string> classes = classes_among(labels_of(x));
  const Examples training = labelled_among(x, classes);
  require_learnable(classes, training.paths.size());
  // Before the search, so that a fault in them is not found only after it.
  fit_model({}, x, y);

  const double share_of_search = training.paths.size() > 4 * kMostSearchedPaths ? 0.4 : 0.9;
  const Choice choice = search(training, request, stage_of(progress, 0, share_of_search));
  Classification result{.model = fit_model(detail::with_usual_tolerance(choice.options, kTolerance),
                                           training.paths, {}, detail::cancellation_of(progress)),
                        .cost = choice.cost};
  learn_and_predict(x, y, training, classes, request.seed, result, stage_of(progress, share_of_search, 1));
  result.validation_accuracy = accuracy_of(x, result.predictions).value_or(0);
  result.accuracy = accuracy_of(y, std::span(result.predictions).subspan(x.size()));
  result.summary.total_milliseconds = detail::milliseconds_since(start);
  return result;
}

}  // namespace sigscope
