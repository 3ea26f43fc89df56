// Fitting a model: the channels' statistics, and the `auto` choices.
#include "sigscope/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <utility>

#include "base/quantile.hpp"
#include "model/accuracy.hpp"
#include "model/job.hpp"
#include "paths/transforms.hpp"
#include "solve/point_kernel.hpp"

namespace sigscope {
namespace {

using detail::cancellation_of;
using detail::Refined;
using Paths = std::vector<const Path*>;

constexpr std::size_t kMostSampledPaths = 32;
constexpr double kTargetPeak = 10;
constexpr double kPeakQuantile = 0.9;

/// Candidates are 2^(n / this).
constexpr double kStepsPerOctave = 4;

Paths evenly_spaced(const Paths& paths, std::size_t most) {
  if (paths.size() <= most) {
    return paths;
  }
  Paths sample;
  for (std::size_t index = 0; index < most; ++index) {
    sample.push_back(paths[index * (paths.size() - 1) / (most - 1)]);
  }
  return sample;
}

void fit_statistics(const Paths& paths, Model& model) {
  const Transforms& transforms = model.options.transforms;
  // Relative to one of the points, so that a constant channel has a deviation of exactly 0.
  const Eigen::RowVectorXd origin = detail::logged_and_rebased(*paths.front(), transforms).row(0);
  Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(origin.size());
  double count = 0;
  for (const Path* path : paths) {
    sum += (detail::logged_and_rebased(*path, transforms).rowwise() - origin).colwise().sum();
    count += static_cast<double>(path->length());
  }
  model.mean = origin + sum / count;
  model.deviation = Eigen::RowVectorXd::Zero(origin.size());
  for (const Path* path : paths) {
    const Eigen::MatrixXd centred = detail::logged_and_rebased(*path, transforms).rowwise() - model.mean;
    for (Eigen::Index channel = 0; channel < centred.cols(); ++channel) {
      model.deviation[channel] = std::hypot(model.deviation[channel], centred.col(channel).stableNorm());
    }
  }
  model.deviation /= std::sqrt(count);
}

void adopt_statistics(Eigen::Index channels, Model& model) {
  const Transforms& transforms = model.options.transforms;
  if (std::ssize(transforms.mean) != channels) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("the paths have {} channels, but there are means and deviations for {}", channels,
                            transforms.mean.size()));
  }
  model.mean = Eigen::RowVectorXd::Map(transforms.mean.data(), channels);
  model.deviation = Eigen::RowVectorXd::Map(transforms.deviation.data(), channels);
}

/// The largest entry of a path's grid with itself. The exact grid has it on the diagonal (Cauchy-Schwarz).
/// Short paths are refined, but not by the user's order, so that changing the order leaves the choice as it
/// is.
double own_peak(const Path& path, const Model& model, const Progress& progress) {
  constexpr std::int64_t kLeastSteps = 64;
  Refined refined{detail::transformed_points(path, model), 0};
  while (refined.steps() > 0 && refined.steps() < kLeastSteps) {
    ++refined.order;
  }
  Options options = model.options;
  options.precision = Precision::kFloat64;
  options.solver = Solver::kFiniteDifference;

  const GridWindow whole{{.resolution = 1}, {.resolution = 1}};
  const GridImage image =
      solve_alone(options, refined, refined, {.kernel = false, .window = &whole}, cancellation_of(progress))
          .image;
  const double peak = std::max(image.highest(0, 0), -image.lowest(0, 0));
  return std::isfinite(peak) ? peak : std::numeric_limits<double>::max();
}

bool peaks_are_moderate(const Paths& sample, const Model& model, const Progress& progress) {
  std::vector<double> peaks;
  for (const Path* path : sample) {
    peaks.push_back(own_peak(*path, model, progress));
  }
  std::ranges::sort(peaks);
  return detail::quantile_of_sorted(peaks, kPeakQuantile) <= kTargetPeak;
}

/// The largest n for which `holds(n)`, if it stops holding within reach of `guess`.
template <class Predicate>
std::optional<int> last_that_holds(int guess, const Predicate& holds) {
  constexpr int kReach = 256;
  const bool at_guess = holds(guess);
  int known = guess;
  int beyond = guess;
  for (int stride = 2;; stride *= 2) {
    if (stride > kReach) {
      return std::nullopt;
    }
    beyond = known + (at_guess ? stride : -stride);
    if (holds(beyond) != at_guess) {
      break;
    }
    known = beyond;
  }
  while (std::abs(beyond - known) > 1) {
    const int middle = known + (beyond - known) / 2;
    (holds(middle) == at_guess ? known : beyond) = middle;
  }
  return std::min(known, beyond);
}

/// How far the sampled paths reach across, before any time channel; 1 if they stand still.
double typical_extent(const Paths& sample, Model model) {
  model.options.transforms.time = false;
  double largest = 0;
  for (const Path* path : sample) {
    const Eigen::MatrixXd points = detail::transformed_points(*path, model);
    largest = std::max(largest, (points.colwise().maxCoeff() - points.colwise().minCoeff()).stableNorm());
  }
  return std::isnormal(largest) ? largest : 1;
}

/// Sets `setting`, a member of `model`, to the last candidate at which the peaks are moderate, going the way
/// (`direction` 1 or -1) that makes them grow.
void fit_setting(const char* name, double& setting, double guess, int direction, const Paths& sample,
                 Model& model, const Progress& progress) {
  const auto candidate = [&](int step) { return std::exp2(direction * step / kStepsPerOctave); };
  const int first = direction * static_cast<int>(std::lround(kStepsPerOctave * std::log2(guess)));
  const std::optional<int> found = last_that_holds(first, [&](int step) {
    setting = candidate(step);
    return peaks_are_moderate(sample, model, progress);
  });
  setting = candidate(found.value_or(first));
  model.notes.push_back(
      fmt::format("auto {}: {}{}", name, setting,
                  found ? "" : " (from the paths' size, as no value brings their kernels near 10)"));
}

void fit_scale(const Paths& sample, Model& model, const Progress& progress) {
  const StaticKernel kernel = model.options.static_kernel;
  if (model.options.auto_sigma && kernel.has_width()) {
    model.options.static_kernel = {};  // Scale and sigma trade off exactly, so fit the scale without one.
  }
  double& scale = model.options.transforms.scale;
  scale = 1;
  fit_setting("scale", scale, 2 / typical_extent(sample, model), 1, sample, model, progress);
  model.options.static_kernel = kernel;
}

void fit_sigma(const Paths& sample, Model& model, const Progress& progress) {
  StaticKernel& kernel = model.options.static_kernel;
  const double width = std::clamp(typical_extent(sample, model) / 2, 1e-100, 1e100);
  fit_setting("sigma", kernel.sigma, detail::sigma_for(kernel, width * width), -1, sample, model, progress);
}

/// Each of a few paths with itself and with the next.
std::vector<detail::PathPair> pairs_for_order(const Paths& paths) {
  const Paths sample = evenly_spaced(paths, kMostSampledPaths / 4);
  std::vector<detail::PathPair> pairs;
  for (std::size_t index = 0; index < sample.size(); ++index) {
    pairs.push_back({sample[index], sample[index]});
    if (index + 1 < sample.size()) {
      pairs.push_back({sample[index], sample[index + 1]});
    }
  }
  return pairs;
}

/// The sets paired in order; a single set has each path with itself and, as that similarity is 1 at any
/// order, with the next.
std::vector<detail::PathPair> pairs_for_tolerance(std::span<const Path> x, std::span<const Path> y) {
  constexpr std::size_t kMostPairs = 256;
  const bool is_one_set = x.empty() || y.empty();
  x = x.empty() ? y : x;
  y = y.empty() ? x : y;
  const std::size_t count = std::max(x.size(), y.size());
  std::vector<detail::PathPair> pairs(std::min(count, kMostPairs));
  for (std::size_t index = 0; index < pairs.size(); ++index) {
    const std::size_t pair = index * count / pairs.size();
    pairs[index] = {&x[pair % x.size()], &y[pair % y.size()]};
  }
  for (std::size_t index = 1, sampled = pairs.size(); is_one_set && index < sampled; ++index) {
    pairs.push_back({&x[(index - 1) * count / sampled], &x[index * count / sampled]});
  }
  return pairs;
}

void round_degree(Model& model) {
  const int degree = detail::scheme_of(model.options).degree;
  if (degree > 0 && std::exchange(model.options.degree, degree) != degree) {
    model.notes.push_back(fmt::format("degree {}: the next of {}", degree, fmt::join(kSeriesDegrees, ", ")));
  }
}

}  // namespace

Model fit_model(const Options& options, std::span<const Path> x, std::span<const Path> y,
                const Progress& progress) {
  options.validate();
  if (!x.empty() && !y.empty() && x.size() + y.size() > 2 && x.front().channels() != y.front().channels()) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("the sets must have as many channels, but X's paths have {} and Y's have {}",
                            x.front().channels(), y.front().channels()));
  }
  Paths paths;
  for (const std::span<const Path>& set : {x, y}) {
    for (const Path& path : set) {
      path.validate();
      paths.push_back(&path);
      detail::require_same_channels(*paths.front(), path);
    }
  }
  if (paths.empty()) {
    throw Error(ErrorKind::kBadInput, "there are no paths");
  }

  Model model{options};
  if (options.transforms.standardize) {
    options.transforms.mean.empty() ? fit_statistics(paths, model)
                                    : adopt_statistics(paths.front()->channels(), model);
  }
  const Paths sample = evenly_spaced(paths, kMostSampledPaths);
  if (options.auto_scale) {
    fit_scale(sample, model, progress);
  }
  if (options.auto_sigma && options.static_kernel.has_width()) {
    fit_sigma(sample, model, progress);
  }
  round_degree(model);
  if (options.tolerance > 0) {
    detail::meet_tolerance(model, pairs_for_tolerance(x, y), progress);
  } else if (options.auto_order) {
    detail::choose_order(model, pairs_for_order(paths), progress);
  }
  model.options.tolerance = 0;
  model.options.auto_solver = false;
  model.options.auto_scale = model.options.auto_sigma = model.options.auto_order = false;
  return model;
}

Model fit_model(const Options& options, const Path& x, const Path& y, const Progress& progress) {
  return fit_model(options, {&x, 1}, {&y, 1}, progress);
}

Options frozen(const Model& model) {
  Options options = model.options;
  options.transforms.mean.assign(model.mean.begin(), model.mean.end());
  options.transforms.deviation.assign(model.deviation.begin(), model.deviation.end());
  return options;
}

}  // namespace sigscope
