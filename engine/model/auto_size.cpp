#include "model/auto_size.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>

#include "base/quantile.hpp"
#include "model/grid_job.hpp"
#include "paths/transforms.hpp"
#include "solve/point_kernel.hpp"
#include "spec/stages.hpp"

namespace sigscope::detail {
namespace {

using Paths = std::vector<const Path*>;

constexpr double kTargetPeak = 10;
constexpr double kPeakQuantile = 0.9;
/// Candidates are 2^(n / this).
constexpr double kStepsPerOctave = 4;

/// With at most that many of its points, evenly spaced.
Path thinned(const Path& path, double most_points) {
  const auto count = static_cast<Eigen::Index>(std::min(most_points, static_cast<double>(path.length())));
  Path thin{Eigen::MatrixXd(count, path.channels())};
  for (Eigen::Index point = 0; point < count; ++point) {
    const Eigen::Index source = point * (path.length() - 1) / std::max<Eigen::Index>(count - 1, 1);
    thin.points.row(point) = path.points.row(source);
    if (!path.times.empty()) {
      thin.times.push_back(path.times[static_cast<std::size_t>(source)]);
    }
  }
  return thin;
}

/// The largest entry of a path's grid with itself. The exact grid has it on the diagonal (Cauchy-Schwarz).
/// Short paths are refined, but not by the user's order, so that changing the order leaves the choice as it
/// is.
double own_peak(const Path& path, const Model& model, const Progress& progress) {
  constexpr std::int64_t kLeastSteps = 64;
  Refined refined{transformed_points(path, model), 0};
  // Under any other static kernel, no scale keeps accumulated points small.
  if (model.options.levels.accumulate && model.options.static_kernel.kind == StaticKernelKind::kLinear) {
    for (auto channel : refined.points.colwise()) {
      std::partial_sum(channel.begin(), channel.end(), channel.begin());
    }
  }
  while (refined.steps() > 0 && refined.steps() < kLeastSteps) {
    ++refined.order;
  }
  Options options = model.options;
  options.precision = Precision::kFloat64;
  options.solver = Solver::kFiniteDifference;
  options.levels = {};

  const GridImage image = surviving_the_gpu(options.device, [&] {
    return GridJob(options, refined, refined, cancellation_of(progress))
        .image({}, {{.resolution = 1}, {.resolution = 1}});
  });
  const double peak = std::max(image.highest(0, 0), -image.lowest(0, 0));
  return std::isfinite(peak) ? peak : std::numeric_limits<double>::max();
}

bool peaks_are_moderate(const Paths& sample, double most_points, const Model& model,
                        const Progress& progress) {
  std::vector<double> peaks;
  for (const Path* path : sample) {
    peaks.push_back(own_peak(thinned(*path, most_points), model, progress));
  }
  std::ranges::sort(peaks);
  return quantile_of_sorted(peaks, kPeakQuantile) <= kTargetPeak;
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
    const Eigen::MatrixXd points = transformed_points(*path, model);
    largest = std::max(largest, (points.colwise().maxCoeff() - points.colwise().minCoeff()).stableNorm());
  }
  return std::isnormal(largest) ? largest : 1;
}

/// Sets `setting`, a member of `model`, to the last candidate at which the peaks are moderate, going the way
/// (`direction` 1 or -1) that makes them grow.
void fit_setting(const char* name, double& setting, double guess, int direction, const Paths& sample,
                 double cells, Model& model, const Progress& progress) {
  const auto candidate = [&](int step) { return std::exp2(direction * step / kStepsPerOctave); };
  const int first = direction * static_cast<int>(std::lround(kStepsPerOctave * std::log2(guess)));
  const auto search = [&](int start, double most_points) {
    return last_that_holds(start, [&](int step) {
      setting = candidate(step);
      return peaks_are_moderate(sample, most_points, model, progress);
    });
  };
  // Thin paths find the place cheaply, so that long ones are solved only a few times.
  constexpr double kPointsForGuess = 512;
  constexpr double kPointsAlwaysAfforded = 4096;
  std::optional<int> found = search(first, kPointsForGuess);
  if (std::ranges::any_of(
          sample, [](const Path* path) { return static_cast<double>(path->length()) > kPointsForGuess; })) {
    found = search(found.value_or(first), std::max(kPointsAlwaysAfforded, std::sqrt(2 * cells)));
  }
  setting = candidate(found.value_or(first));
  model.notes.push_back(
      fmt::format("auto {}: {}{}", name, setting,
                  found ? "" : " (from the paths' size, as no value brings their kernels near 10)"));
}

}  // namespace

void fit_scale(const Paths& sample, double cells, Model& model, const Progress& progress) {
  const StaticKernel kernel = model.options.static_kernel;
  if (model.options.auto_sigma && kernel.has_width()) {
    model.options.static_kernel = {};  // Scale and sigma trade off exactly, so fit the scale without one.
  }
  double& scale = model.options.transforms.scale;
  scale = 1;
  fit_setting("scale", scale, 2 / typical_extent(sample, model), 1, sample, cells, model, progress);
  model.options.static_kernel = kernel;
  model.has_fitted_scale = true;
}

void fit_sigma(const Paths& sample, double cells, Model& model, const Progress& progress) {
  StaticKernel& kernel = model.options.static_kernel;
  const double width = std::clamp(typical_extent(sample, model) / 2, 1e-100, 1e100);
  fit_setting("sigma", kernel.sigma, sigma_for(kernel, width * width), -1, sample, cells, model, progress);
}

}  // namespace sigscope::detail
