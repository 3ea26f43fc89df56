#include "model/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/formula_faults.hpp"
#include "paths/transforms.hpp"

namespace sigscope::detail {
namespace {

constexpr double kNearOne = 1e-3;
constexpr double kHuge = 1e12;
constexpr double kDominance = 100;

Remedy smaller_scale(const Model& model) {
  return model.has_fitted_scale ? Remedy{.scale = model.options.transforms.scale / 2}
                                : Remedy{.auto_scale = true};
}

std::optional<Warning> poor_scale(const Model& model, double reaches, double farthest) {
  if (farthest > kHuge && model.options.levels.accumulate && model.options.static_kernel.is_radial()) {
    // A smaller scale would only make all points alike, and the kernel larger.
    return Warning{WarningKind::kHuge,
                   "accumulated levels grow with the number of points, so the highest drowns the others; "
                   "normalise the levels"};
  }
  if (farthest > kHuge) {
    return Warning{
        WarningKind::kHuge,
        "the paths are so large that the kernel is close to overflow and says little; scale them down",
        smaller_scale(model)};
  }
  // A kernel of 1 between paths of a fair size is a finding and not a fault.
  if (!model.options.levels.normalize && farthest < kNearOne && reaches > 0 && reaches < kNearOne) {
    return Warning{WarningKind::kNearOne,
                   fmt::format("the paths are so small that every kernel is close to 1; scale them up{}",
                               model.options.static_kernel.has_width() ? " or lower sigma" : ""),
                   {.auto_scale = !model.has_fitted_scale}};
  }
  return std::nullopt;
}

std::optional<Warning> one_channel(const Path& path, const Options& options) {
  if (path.channels() > 1 || options.transforms.time || options.transforms.lead_lag ||
      options.transforms.lags > 1 || options.levels.discrete || !options.has_plain_signatures()) {
    return std::nullopt;
  }
  return Warning{WarningKind::kOneChannel,
                 "with one channel and the linear kernel only the end points count; add time or lead-lag",
                 {.time = true}};
}

}  // namespace

std::optional<Warning> dominant_channel(const Path& x, const Path& y, const Transforms& transforms) {
  if (transforms.standardize || x.channels() < 2) {
    return std::nullopt;
  }
  const auto ranges_of = [&](const Path& path) -> Eigen::RowVectorXd {
    const Eigen::MatrixXd points = unscaled_points(path, transforms).leftCols(path.channels());
    return points.colwise().maxCoeff() - points.colwise().minCoeff();
  };
  Eigen::RowVectorXd ranges = ranges_of(x).cwiseMax(ranges_of(y));
  Eigen::Index widest = 0;
  const double largest = ranges.maxCoeff(&widest);
  ranges[widest] = 0;
  const double runner_up = ranges.maxCoeff();
  if (runner_up == 0 || largest < kDominance * runner_up) {
    return std::nullopt;
  }
  return Warning{
      WarningKind::kDominantChannel,
      fmt::format("channel {} varies {:.3g} times as much as any other and drowns them; standardise the "
                  "channels, or leave it out",
                  x.channel_name(widest), largest / runner_up),
      {.standardize = true}};
}

std::vector<Warning> diagnose(const MeasuredPath& x, const MeasuredPath& y, const Model& model,
                              double farthest) {
  std::vector<Warning> warnings;
  for (const std::optional<Warning>& warning :
       {indefinite_formula(x.path, y.path, model), dominant_channel(x.path, y.path, model.options.transforms),
        poor_scale(model, x.reach * y.reach, farthest), one_channel(x.path, model.options)}) {
    if (warning) {
      warnings.push_back(*warning);
    }
  }
  return warnings;
}

std::optional<Warning> rounding_warning(const Summary& summary, const Model& model) {
  if (summary.error <= method_of(model.options).tolerance) {
    return std::nullopt;
  }
  return Warning{WarningKind::kInaccurate,
                 fmt::format("rounding leaves an error of up to about {:.1g}, as the grid rises and falls so "
                             "far; scale the paths down",
                             summary.error),
                 smaller_scale(model)};
}

Warning not_positive(const std::string& what, std::optional<double> value, const Model& model) {
  return {WarningKind::kNotPositive,
          fmt::format("{} came out {}, so the numerical error is larger than its true value", what,
                      value ? fmt::format("as {:.3g}", *value) : "below 0"),
          {.automatic = !method_of(model.options).is_automatic()}};
}

}  // namespace sigscope::detail
