#include "paths/transforms.hpp"

#include <fmt/core.h>

#include "paths/naming.hpp"

namespace sigscope {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

/// What standardising and scaling multiply each channel by.
Eigen::RowVectorXd channel_factors(const Path& path, const Model& model) {
  const Transforms& transforms = model.options.transforms;
  if (!transforms.standardize) {
    return Eigen::RowVectorXd::Constant(path.channels(), transforms.scale);
  }
  if (model.deviation.size() != path.channels()) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("{} has {} channels, but the model was fitted to {}", detail::mention(path),
                            path.channels(), model.deviation.size()));
  }
  return (model.deviation.array() > 0).select(transforms.scale / model.deviation.array(), 0.0);
}

MatrixXd with_basepoint(const MatrixXd& points) {
  MatrixXd result = MatrixXd::Zero(points.rows() + 1, points.cols());
  result.bottomRows(points.rows()) = points;
  return result;
}

MatrixXd with_lead_lag(const MatrixXd& points) {
  MatrixXd result(2 * points.rows() - 1, 2 * points.cols());
  for (Index row = 0; row < result.rows(); ++row) {
    result.row(row) << points.row(row / 2), points.row((row + 1) / 2);
  }
  return result;
}

MatrixXd lead_lag_adjoint(const MatrixXd& gradient) {
  const Index channels = gradient.cols() / 2;
  MatrixXd result = MatrixXd::Zero((gradient.rows() + 1) / 2, channels);
  for (Index row = 0; row < gradient.rows(); ++row) {
    result.row(row / 2) += gradient.row(row).head(channels);
    result.row((row + 1) / 2) += gradient.row(row).tail(channels);
  }
  return result;
}

/// A basepoint comes one mean step early, and lead-lag's added points halfway.
std::vector<double> transformed_times(std::vector<double> times, const Transforms& transforms) {
  if (transforms.basepoint && !times.empty()) {
    const auto steps = static_cast<double>(times.size() - 1);
    times.insert(times.begin(), times.front() - (steps > 0 ? (times.back() - times.front()) / steps : 1));
  }
  if (!transforms.lead_lag || times.empty()) {
    return times;
  }
  std::vector<double> result(2 * times.size() - 1);
  for (std::size_t index = 0; index < result.size(); ++index) {
    result[index] = (times[index / 2] + times[(index + 1) / 2]) / 2;
  }
  return result;
}

Eigen::VectorXd clock_of(const Path& path, const Transforms& transforms, Index length) {
  if (length == 1) {
    return Eigen::VectorXd::Zero(1);
  }
  if (path.times.empty() || path.times.front() == path.times.back()) {
    return Eigen::VectorXd::LinSpaced(length, 0, transforms.time_weight);
  }
  // From the start first, or the added times would be rounded at the size of a date.
  std::vector<double> elapsed = path.times;
  for (double& time : elapsed) {
    time -= path.times.front();
  }
  elapsed = transformed_times(std::move(elapsed), transforms);
  const Eigen::Map<const Eigen::ArrayXd> times(elapsed.data(), length);
  return (times - elapsed.front()) / (elapsed.back() - elapsed.front()) * transforms.time_weight;
}

}  // namespace

MatrixXd detail::logged_and_rebased(const Path& path, const Transforms& transforms) {
  path.validate();
  MatrixXd points = path.points;
  if (transforms.log) {
    Index point = 0;
    Index channel = 0;
    if (const double least = points.minCoeff(&point, &channel); least <= 0) {
      throw Error(
          ErrorKind::kBadInput,
          fmt::format("the log transform needs values above 0, but {} has {} at point {} of channel {}",
                      mention(path), least, point, path.channel_name(channel)));
    }
    points = points.unaryExpr([](double value) { return std::log(value); });
  }
  if (transforms.rebase) {
    points.rowwise() -= points.row(0).eval();
  }
  return points;
}

MatrixXd detail::transformed_points(const Path& path, const Model& model) {
  const Transforms& transforms = model.options.transforms;
  MatrixXd points = logged_and_rebased(path, transforms);
  const Eigen::RowVectorXd factors = channel_factors(path, model);
  if (transforms.standardize) {
    points.rowwise() -= model.mean;
  }
  points.array().rowwise() *= factors.array();
  if (transforms.basepoint) {
    points = with_basepoint(points);
  }
  if (transforms.lead_lag) {
    points = with_lead_lag(points);
  }
  if (transforms.time) {
    points.conservativeResize(Eigen::NoChange, points.cols() + 1);
    points.rightCols(1) = clock_of(path, transforms, points.rows());
  }
  return points;
}

Path transformed(const Path& path, const Model& model) {
  const Transforms& transforms = model.options.transforms;
  Path result{detail::transformed_points(path, model),
              transformed_times(path.times, transforms),
              path.times_are_dates,
              {},
              path.name,
              path.label};
  for (const char* suffix : transforms.lead_lag ? std::vector{"_lag", "_lead"} : std::vector{""}) {
    for (Index channel = 0; channel < path.channels(); ++channel) {
      result.channel_names.push_back(path.channel_name(channel) + suffix);
    }
  }
  if (transforms.time) {
    result.channel_names.emplace_back("clock");
  }
  return result;
}

MatrixXd pull_back(const Path& path, const Model& model, const MatrixXd& gradient) {
  const Transforms& transforms = model.options.transforms;
  const Index channels = path.channels() * (transforms.lead_lag ? 2 : 1);
  if (gradient.rows() != transformed_length(path.length(), transforms) ||
      gradient.cols() != channels + (transforms.time ? 1 : 0)) {
    throw Error(ErrorKind::kInvalidOption, "the gradient does not have the shape of the transformed path");
  }
  MatrixXd result = gradient.leftCols(channels);
  if (transforms.lead_lag) {
    result = lead_lag_adjoint(result);
  }
  result = result.bottomRows(path.length()).eval();
  result.array().rowwise() *= channel_factors(path, model).array();
  if (transforms.rebase) {
    result.row(0) = -result.bottomRows(path.length() - 1).colwise().sum();
  }
  if (transforms.log) {
    result.array() /= path.points.array();
  }
  return result;
}

Index transformed_length(Index length, const Transforms& transforms) {
  const Index points = length + (transforms.basepoint ? 1 : 0);
  return transforms.lead_lag ? 2 * points - 1 : points;
}

double original_position(double position, const Transforms& transforms) {
  return (transforms.lead_lag ? position / 2 : position) - (transforms.basepoint ? 1 : 0);
}

}  // namespace sigscope
