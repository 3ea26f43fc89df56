#include "analysis/learning/learner.hpp"

#include <algorithm>
#include <chrono>

#include "analysis/learning/mean_kernel.hpp"
#include "analysis/learning/ridge.hpp"
#include "analysis/learning/search.hpp"
#include "base/require.hpp"
#include "paths/channel_order.hpp"
#include "spec/stages.hpp"

namespace sigscope::detail {
namespace {

/// Their similarities with all the paths are held, and take at most 1 GB unless there are over 250,000 paths.
std::size_t most_landmarks_among(std::size_t paths) {
  constexpr std::size_t kMostEntries = 125'000'000;
  return std::clamp<std::size_t>(kMostEntries / paths, 500, 2500);
}

/// The landmarks choose the cost, which depends on the noise and not on the number of paths.
RidgeFit fit_to(const TrainingSet& training, const TrainingSet& landmarks, MeanKernel& kernel,
                const ClassifyRequest& request, const Progress& progress) {
  const int threads = request.options.threads;
  const auto paths = static_cast<double>(training.paths.size());
  const auto few = static_cast<double>(landmarks.paths.size());
  const double share = paths > few ? few / (few + 2 * paths) : 1;
  const RowMatrix gram = kernel.among_landmarks(stage_of(progress, 0, share));
  RidgeFit fit =
      fit_ridge(gram, {landmarks.targets, holdouts_of(landmarks.classes, landmarks.stretches), threads},
                costs_for(request), stage_of(progress, share, share));
  if (paths == few) {
    return fit;
  }
  constexpr double kShareOfKernels = 0.9;
  const double solved = std::lerp(share, 1, kShareOfKernels);
  return fit_ridge_on_landmarks(
      kernel.with_landmarks(training.originals, stage_of(progress, share, solved)), gram,
      {training.targets, holdouts_of(training.classes, training.stretches), threads}, fit.cost,
      stage_of(progress, solved, 1));
}

/// Where the search and then the fit end, as shares of all the pairs to be solved.
std::pair<double, double> stages_for(std::size_t sample, std::size_t training, std::size_t others) {
  constexpr double kCandidatesPerKernelKept = 15;
  const auto landmarks = static_cast<double>(std::min(training, most_landmarks_among(training)));
  const double search = kCandidatesPerKernelKept * static_cast<double>(sample * sample) / 2;
  const double fit = landmarks * (static_cast<double>(training) - landmarks / 2);
  const double all = search + fit + landmarks * static_cast<double>(others);
  return {search / all, (search + fit) / all};
}

/// By their places among the paths of X and then of Y.
struct Roles {
  Members learnt_from;
  Members predicted;

  Roles(std::span<const int> classes_in_x, std::size_t paths) {
    for (std::size_t path = 0; path < paths; ++path) {
      const bool has_label = path < classes_in_x.size() && classes_in_x[path] >= 0;
      (has_label ? learnt_from : predicted).push_back(static_cast<int>(path));
    }
  }
};

Originals originals_among(std::span<const Path> x, std::span<const Path> y, const Members& members) {
  Originals paths(members.size());
  std::ranges::transform(members, paths.begin(),
                         [&](std::size_t path) { return path < x.size() ? &x[path] : &y[path - x.size()]; });
  return paths;
}

/// Before the search, so that a fault is not found only after it.
void check(std::span<const Path> x, std::span<const Path> y, const ClassifyRequest& request) {
  require_positive("the cost", request.cost.value_or(1));
  require(request.most_points == 0 || request.most_points >= 2, "the most points", "at least 2, or 0 for all",
          request.most_points);
  request.options.validate();
  // Standardising reads every point through the logarithm.
  const bool log = request.options.transforms.log;
  fit_model({.transforms = {.log = log, .standardize = log}}, x, y);
}

}  // namespace

Learnt learn(std::span<const Path> x, std::span<const Path> y, std::span<const int> classes,
             const Eigen::MatrixXd& targets, const ClassifyRequest& request, const Progress& progress) {
  const auto start = std::chrono::steady_clock::now();
  check(x, y, request);
  // Each candidate has the statistics in one order of the channels.
  const MatchedSets matched(x, y);
  const TrainingSet training =
      TrainingSet::labelled_among(matched.x(), classes, targets, {.most_points = request.most_points});
  const Roles roles(classes, x.size() + y.size());
  const std::size_t sample = size_of_search(training);
  const auto [searched, fitted] = stages_for(sample, roles.learnt_from.size(), roles.predicted.size());
  Predictor predictor = choose_kernels(training, training.sample(sample, request.seed), request,
                                       stage_of(progress, 0, searched));

  const TrainingSet landmarks = training.sample(most_landmarks_among(training.paths.size()), request.seed);
  set_landmarks(predictor, landmarks.originals);
  MeanKernel kernel(predictor);
  RidgeFit fit = fit_to(training, landmarks, kernel, request, stage_of(progress, searched, fitted));
  predictor.cost = fit.cost;
  predictor.coefficients = std::move(fit.coefficients);

  Eigen::MatrixXd outputs(std::ssize(x) + std::ssize(y), targets.cols());
  outputs(roles.learnt_from, Eigen::indexing::all) = fit.held_out;
  outputs(roles.predicted, Eigen::indexing::all) = kernel.outputs_of(
      originals_among(matched.x(), matched.y(), roles.predicted), stage_of(progress, fitted, 1));
  Summary summary = kernel.summary();
  summary.total_milliseconds = milliseconds_since(start);
  return {std::move(predictor), std::move(outputs), std::move(summary)};
}

}  // namespace sigscope::detail
