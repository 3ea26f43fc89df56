// The posterior, and its mode.
#include <cmath>

#include "analysis/minimize.hpp"
#include "base/require.hpp"
#include "solve/fallback.hpp"
#include "trend/trend_data.hpp"

namespace sigscope {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

/// The negative log posterior, without the deltas' prior.
class Energy {
 public:
  Energy(const TrendModel& model, const Path& series)
      : mean(detail::trend_data(model, series), model.options.device),
        precisions_(VectorXd::Zero(mean.parameters())) {
    constexpr double kSigmaOfLine = 5;
    precisions_.head(2).setConstant(1 / (kSigmaOfLine * kSigmaOfLine));
    precisions_.segment(2, mean.features()) =
        VectorXd::Map(model.options.sigmas.data(), mean.features()).cwiseAbs2().cwiseInverse();
  }

  /// Without a noise, at the one that is best for these parameters, where the slope in it is 0.
  double operator()(const VectorXd& parameters, VectorXd& gradient, std::optional<double> given_noise = {}) {
    // An exact fit, as of a constant series, would have no mode.
    constexpr double kLeastNoise = 1e-9;
    const auto rows = static_cast<double>(mean.rows());
    const double squares = 2 * mean.squares(parameters, gradient);
    noise = given_noise.value_or(
        std::max(std::sqrt(2 * squares / (rows + std::sqrt(rows * rows + 16 * squares))), kLeastNoise));
    const double variance = noise * noise;
    noise_slope = 4 * noise + (rows - squares / variance) / noise;
    gradient = gradient / variance + precisions_.cwiseProduct(parameters);
    return precisions_.dot(parameters.cwiseAbs2()) / 2 + 2 * variance + rows * std::log(noise) +
           squares / (2 * variance);
  }

  detail::TrendMean mean;
  /// Of the last call.
  double noise = 1;
  double noise_slope = 0;

 private:
  VectorXd precisions_;
};

TrendCurves curves_of(detail::TrendMean& mean, const TrendModel& model) {
  const TrendCurves scaled = mean.curves(detail::packed(model));
  return {model.value_scale * scaled.trend, model.value_scale * scaled.fitted};
}

double posterior_of(Energy& energy, const TrendModel& model, TrendParameters* gradient) {
  const TrendParameters& parameters = model.parameters;
  detail::require_positive("the noise", parameters.noise);
  VectorXd slope;
  const double value = energy(detail::packed(model), slope, parameters.noise) +
                       parameters.delta.lpNorm<1>() / model.options.tau;
  if (gradient != nullptr) {
    *gradient = detail::unpacked(-slope, parameters.delta.size(), -energy.noise_slope);
    gradient->delta -= parameters.delta.cwiseSign() / model.options.tau;
  }
  return -value;
}

template <class Work>
auto on_device_of(const TrendOptions& options, const Work& work) {
  return detail::surviving_the_gpu(options.device, work);
}

/// Writes each delta as a² - b², the difference of two parts that are never negative. Their prior is then
/// smooth, and has the same mode.
detail::Minimum near_mode(Energy& energy, const VectorXd& start, Index changepoints, double tau,
                          const detail::Descent& descent) {
  constexpr double kFirstRoot = 0.05;  // Roots of 0 would have no gradient.
  const Index others = start.size() - changepoints;
  const auto parameters_at = [&](const VectorXd& point) {
    return (VectorXd(start.size()) << point.head(others),
            point.segment(others, changepoints).cwiseAbs2() - point.tail(changepoints).cwiseAbs2())
        .finished();
  };
  VectorXd slope;
  const auto objective = [&](const VectorXd& point, VectorXd& gradient) {
    const double value = energy(parameters_at(point), slope);
    const auto to_deltas = slope.tail(changepoints).array();
    gradient << slope.head(others), 2 * point.segment(others, changepoints).array() * (1 / tau + to_deltas),
        2 * point.tail(changepoints).array() * (1 / tau - to_deltas);
    return value + point.tail(2 * changepoints).squaredNorm() / tau;
  };
  VectorXd first = VectorXd::Constant(start.size() + changepoints, kFirstRoot);
  first.head(others) = start.head(others);
  detail::Minimum minimum = detail::minimize(objective, first, descent);
  minimum.point = parameters_at(minimum.point);
  return minimum;
}

TrendFit fit_on_one_device(TrendModel model, const Path& series, const Progress& progress) {
  Energy energy(model, series);
  const Index changepoints = model.changepoints.size();
  detail::Descent descent{
      .most_steps = 10'000, .patience = 50, .least_gain = 1e-4, .on_step = [&](int, const VectorXd&, double) {
        throw_if_cancelled(progress, 0);
      }};
  const detail::Minimum near =
      near_mode(energy, detail::packed(model), changepoints, model.options.tau, descent);
  // OWL-QN alone would take ten times as long. From there it makes the idle deltas exactly 0.
  descent.sparsity = 1 / model.options.tau;
  descent.sparse = changepoints;
  const detail::Minimum mode =
      detail::minimize([&](const VectorXd& point, VectorXd& gradient) { return energy(point, gradient); },
                       near.point, descent);
  if (!std::isfinite(mode.value)) {
    throw Error(ErrorKind::kNumerical,
                "the log posterior is not finite; a sigma, tau, the cap or a period is too small");
  }
  VectorXd unused;
  energy(mode.point, unused);
  model.parameters = detail::unpacked(mode.point, changepoints, energy.noise);
  TrendFit fit{model,
               curves_of(energy.mean, model),
               -mode.value,
               near.steps + mode.steps,
               mode.ending != detail::Ending::kOutOfSteps,
               energy.mean.device()};
  if (const std::optional<Warning>& failure = detail::GpuSetAside::warning()) {
    fit.warnings.push_back(*failure);
  }
  return fit;
}

}  // namespace

TrendCurves predict(const TrendModel& model, const Path& series) {
  return on_device_of(model.options, [&] {
    detail::TrendMean mean(detail::trend_data(model, series), model.options.device);
    return curves_of(mean, model);
  });
}

double log_posterior(const TrendModel& model, const Path& series, TrendParameters* gradient) {
  return on_device_of(model.options, [&] {
    Energy energy(model, series);
    return posterior_of(energy, model, gradient);
  });
}

GradientCheck check_gradient(const TrendModel& model, const Path& series, const Progress& progress) {
  constexpr double kOffset = 0.01;
  constexpr double kStep = 1e-5;
  const Index changepoints = model.changepoints.size();
  const auto with_noise = [](const TrendModel& any) -> VectorXd {
    const VectorXd parameters = detail::packed(any);
    return (VectorXd(parameters.size() + 1) << parameters, any.parameters.noise).finished();
  };
  // At the mode there would be no gradient to check.
  VectorXd point =
      with_noise(model).unaryExpr([](double value) { return value + std::copysign(kOffset, value); });
  TrendModel moved = model;
  GradientCheck check = on_device_of(model.options, [&] {
    Energy energy(model, series);
    const auto value_at = [&](const VectorXd& values, TrendParameters* gradient = nullptr) {
      moved.parameters =
          detail::unpacked(values.head(values.size() - 1), changepoints, values[values.size() - 1]);
      return posterior_of(energy, moved, gradient);
    };
    TrendModel slopes = model;
    value_at(point, &slopes.parameters);
    return check_gradient(value_at, point, with_noise(slopes), VectorXd::Constant(point.size(), kStep),
                          progress);
  });
  check.place = detail::parameter_name(model, check.worst);
  return check;
}

TrendFit fit_trend(const Path& series, const TrendOptions& options, const Progress& progress) {
  const TrendModel model = trend_model_for(series, options);
  return on_device_of(options, [&] { return fit_on_one_device(model, series, progress); });
}

}  // namespace sigscope
