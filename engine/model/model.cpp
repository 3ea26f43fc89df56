// Fitting a model: the channels' statistics, and then the choices that are left to it.
#include "sigscope/model.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <utility>

#include "model/auto_size.hpp"
#include "model/least_order.hpp"
#include "paths/transforms.hpp"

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
  const double cells = points_in(x.empty() ? y : x) * points_in(y.empty() ? x : y);
  if (options.auto_scale) {
    detail::fit_scale(sample, cells, model, progress);
  }
  if (options.auto_sigma && options.static_kernel.has_width()) {
    detail::fit_sigma(sample, cells, model, progress);
  }
  model.options.auto_scale = model.options.auto_sigma = false;
  round_degree(model);
  if (options.solver == Solver::kFiniteDifference && options.tolerance > 0) {
    detail::raise_orders(x, y, model, progress);
  }
  return model;
}

Model fit_model(const Options& options, const Path& x, const Path& y, const Progress& progress) {
  return fit_model(options, {&x, 1}, {&y, 1}, progress);
}

}  // namespace sigscope
