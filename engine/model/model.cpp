// Fitting a model: the channels' statistics, and then the choices that are left to it.
#include "sigscope/model.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cmath>
#include <limits>
#include <numeric>
#include <utility>

#include "model/auto_size.hpp"
#include "model/least_order.hpp"
#include "paths/channel_order.hpp"
#include "paths/transforms.hpp"
#include "plan/transformer.hpp"

namespace sigscope {
namespace {

using Paths = std::vector<const Path*>;

constexpr std::size_t kMostSampledPaths = 32;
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

/// For each channel of `unscaled_points`, how far rounding alone can have moved a value.
Eigen::RowVectorXd rounding_in(const Path& path, const Transforms& transforms) {
  const Eigen::RowVectorXd peaks = transforms.log
                                       ? (path.points.array().log().abs() + 1).colwise().maxCoeff().eval()
                                       : path.points.array().abs().colwise().maxCoeff().eval();
  return 2 * std::numeric_limits<double>::epsilon() * peaks.replicate(1, transforms.lags);
}

void fit_statistics(const Paths& paths, Model& model) {
  const Transforms& transforms = model.options.transforms;
  // Relative to one of the points, so that a constant channel has a deviation of exactly 0.
  const Eigen::RowVectorXd origin = detail::unscaled_points(*paths.front(), transforms).row(0);
  Eigen::RowVectorXd sum = Eigen::RowVectorXd::Zero(origin.size());
  double count = 0;
  for (const Path* path : paths) {
    sum += (detail::unscaled_points(*path, transforms).rowwise() - origin).colwise().sum();
    count += static_cast<double>(transformed_length(path->length(), {.increments = transforms.increments}));
  }
  model.mean = origin + sum / count;
  model.deviation = Eigen::RowVectorXd::Zero(origin.size());
  // A channel is constant if some value is within rounding of all its own, as for the steps of a clock.
  Eigen::RowVectorXd least = Eigen::RowVectorXd::Constant(origin.size(), -HUGE_VAL);
  Eigen::RowVectorXd most = -least;
  for (const Path* path : paths) {
    const Eigen::MatrixXd centred = detail::unscaled_points(*path, transforms).rowwise() - model.mean;
    const Eigen::RowVectorXd rounding = rounding_in(*path, transforms);
    least = least.cwiseMax(centred.colwise().maxCoeff() - rounding);
    most = most.cwiseMin(centred.colwise().minCoeff() + rounding);
    for (Eigen::Index channel = 0; channel < centred.cols(); ++channel) {
      model.deviation[channel] = std::hypot(model.deviation[channel], centred.col(channel).stableNorm());
    }
  }
  model.deviation = (least.array() <= most.array()).select(0, model.deviation / std::sqrt(count));
}

void adopt_statistics(Eigen::Index channels, Model& model) {
  const Transforms& transforms = model.options.transforms;
  detail::require_statistics_for(transforms, channels);
  const auto for_all_copies = [&](const std::vector<double>& given) -> Eigen::RowVectorXd {
    return Eigen::RowVectorXd::Map(given.data(), std::ssize(given))
        .replicate(1, channels * transforms.lags / std::ssize(given));
  };
  model.mean = for_all_copies(transforms.mean);
  model.deviation = for_all_copies(transforms.deviation);
}

double points_in(std::span<const Path> paths) {
  return std::transform_reduce(paths.begin(), paths.end(), 0.0, std::plus(),
                               [](const Path& path) { return static_cast<double>(path.length()); });
}

void round_degree(Model& model) {
  const int degree = method_of(model.options).degree;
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
  const detail::MatchedSets matched(x, y);
  x = matched.x();
  y = matched.y();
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

  Model model{.options = options, .channel_names = matched.names()};
  if (matched.has_moved()) {
    model.notes.push_back(
        fmt::format("matched the channels by name, in the order {}", fmt::join(model.channel_names, ", ")));
  }
  if (options.transforms.standardize) {
    options.transforms.mean.empty() ? fit_statistics(paths, model)
                                    : adopt_statistics(paths.front()->channels(), model);
  }
  const Paths sample = evenly_spaced(paths, kMostSampledPaths);
  const double cells = points_in(x.empty() ? y : x) * points_in(y.empty() ? x : y);
  if (options.auto_scale) {
    detail::fit_scale(sample, cells, model, progress);
  }
  if (options.auto_sigma && options.static_kernel.has_width()) {
    detail::fit_sigma(sample, cells, model, progress);
  }
  model.options.auto_scale = model.options.auto_sigma = false;
  round_degree(model);
  if (method_of(options).solver == Solver::kFiniteDifference && options.tolerance > 0) {
    detail::raise_orders(x, y, model, progress);
  }
  return model;
}

Model fit_model(const Options& options, const Path& x, const Path& y, const Progress& progress) {
  return fit_model(options, {&x, 1}, {&y, 1}, progress);
}

}  // namespace sigscope
