#include "paths/transforms.hpp"

#include <fmt/core.h>

#include "paths/naming.hpp"
#include "plan/transformer.hpp"

namespace sigscope {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;

/// A path and its transformer, on the host.
struct Transforming {
  std::vector<detail::ChannelMap> maps;
  detail::Transformer transformer;
  PathView view;

  Transforming(const Path& path, const Transforms& transforms)
      : maps(detail::channel_maps(transforms, path.channels())),
        transformer(transforms, path.channels(), ElementType::kFloat64, maps.data()),
        view(detail::view_of(path)) {}

  [[nodiscard]] MatrixXd points() const {
    return MatrixXd::NullaryExpr(
        transformer.length(view), transformer.channels(),
        [&](Index point, Index channel) { return transformer.at(view, point, static_cast<int>(channel)); });
  }
};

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

}  // namespace

void detail::validate_for(const Path& path, const Transforms& transforms) {
  path.validate();
  Index point = 0;
  Index channel = 0;
  if (transforms.log && path.points.minCoeff(&point, &channel) <= 0) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("the log transform needs values above 0, but {} has {} at point {} of channel {}",
                            mention(path), path.points(point, channel), point, path.channel_name(channel)));
  }
}

MatrixXd detail::logged_and_rebased(const Path& path, const Transforms& transforms) {
  validate_for(path, transforms);
  return Transforming(path, {transforms.log, transforms.rebase}).points();
}

MatrixXd detail::transformed_points(const Path& path, const Model& model) {
  validate_for(path, model.options.transforms);
  return Transforming(path, frozen(model).transforms).points();
}

void detail::require_same_channels(const Path& first, const Path& second) {
  if (first.channels() != second.channels()) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("the paths need the same number of channels, but {} has {} and {} has {}",
                            mention(first), first.channels(), mention(second), second.channels()));
  }
}

Options frozen(const Model& model) {
  Options options = model.options;
  if (model.mean.size() > 0) {
    options.transforms.mean.assign(model.mean.begin(), model.mean.end());
    options.transforms.deviation.assign(model.deviation.begin(), model.deviation.end());
  }
  return options;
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
  const Transforming own(path, frozen(model).transforms);
  if (gradient.rows() != own.transformer.length(own.view) || gradient.cols() != own.transformer.channels()) {
    throw Error(ErrorKind::kInvalidOption, "the gradient does not have the shape of the transformed path");
  }
  return MatrixXd::NullaryExpr(path.length(), path.channels(), [&](Index point, Index channel) {
    return own.transformer.pulled_back(own.view, point, static_cast<int>(channel), gradient);
  });
}

Index transformed_length(Index length, const Transforms& transforms) {
  const Index points = length + (transforms.basepoint ? 1 : 0);
  return transforms.lead_lag ? 2 * points - 1 : points;
}

double original_position(double position, const Transforms& transforms) {
  return (transforms.lead_lag ? position / 2 : position) - (transforms.basepoint ? 1 : 0);
}

}  // namespace sigscope
