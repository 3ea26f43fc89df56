#include "sigscope/gradient_check.hpp"

#include <fmt/core.h>

#include <cmath>

#include "analysis/own_accuracy.hpp"
#include "spec/stages.hpp"

namespace sigscope {
namespace {

using Eigen::Index;
using Eigen::VectorXd;

VectorXd joined(const Eigen::MatrixXd& x, const Eigen::MatrixXd& y) {
  VectorXd both(x.size() + y.size());
  both << x.reshaped(), y.reshaped();
  return both;
}

/// A small share of each channel's range over both paths, or of the value where its logarithm is taken.
VectorXd steps_for(const Path& x, const Path& y, const Transforms& transforms) {
  constexpr double kShare = 1e-4;
  const Eigen::RowVectorXd highest = x.points.colwise().maxCoeff().cwiseMax(y.points.colwise().maxCoeff());
  const Eigen::RowVectorXd ranges =
      highest - x.points.colwise().minCoeff().cwiseMin(y.points.colwise().minCoeff());
  const Eigen::RowVectorXd sizes = (ranges.array() > 0).select(ranges, highest.cwiseAbs().cwiseMax(1));
  const VectorXd steps = joined(sizes.replicate(x.length(), 1), sizes.replicate(y.length(), 1));
  return kShare * (transforms.log ? steps.cwiseMin(joined(x.points, y.points)).eval() : steps);
}

}  // namespace

GradientCheck check_gradient(const std::function<double(const VectorXd&)>& function, const VectorXd& point,
                             const VectorXd& gradient, const VectorXd& steps, const Progress& progress) {
  constexpr Index kMostChecked = 200;
  // Where the gradient is 0, the differences are still rounded at the size of the value.
  constexpr double kShareOfValue = 1e-7;
  if (point.size() == 0 || gradient.size() != point.size() || steps.size() != point.size()) {
    throw Error(ErrorKind::kInvalidOption,
                "the point, the gradient and the steps must have one length, above 0");
  }
  GradientCheck check{point.size(), std::min(point.size(), kMostChecked)};
  Index largest = 0;
  const double size =
      gradient.cwiseProduct(steps).cwiseAbs().maxCoeff(&largest) + kShareOfValue * std::abs(function(point));
  VectorXd moved = point;
  for (Index index = 0; index < check.checked; ++index) {
    throw_if_cancelled(progress, static_cast<double>(index) / static_cast<double>(check.checked));
    const Index entry = index == largest * check.checked / check.entries
                            ? largest
                            : (index * check.entries + check.checked - 1) / check.checked;
    // A power of two, so that adding it rounds nothing.
    const double step = std::ldexp(1, std::ilogb(steps[entry]));
    const auto value_at = [&](double count) {
      moved[entry] = point[entry] + count * step;
      return function(moved);
    };
    const double slope = (8 * (value_at(1) - value_at(-1)) - (value_at(2) - value_at(-2))) / (12 * step);
    moved[entry] = point[entry];
    const double error =
        slope == gradient[entry] ? 0 : std::abs(slope - gradient[entry]) * steps[entry] / size;
    if (index == 0 || std::isnan(error) || error > check.error) {
      check = {check.entries,   check.checked, entry, fmt::format("entry {}", entry),
               gradient[entry], slope,         error};
    }
  }
  return check;
}

GradientCheck check_gradient(const Path& x, const Path& y, const Model& model, GradientOf target,
                             const Progress& progress) {
  const bool is_similarity = target == GradientOf::kSimilarity;
  const Progress cancellation = detail::cancellation_of(progress);
  const PairRequest request{.gradient = is_similarity ? target : GradientOf::kKernel,
                            .checks_accuracy = false};
  Model precise = model;
  if (method_of(model.options).is_automatic()) {
    precise.options =
        detail::with_one_degree(model.options, solve_pair(x, y, model, request, cancellation).summary.degree);
  }
  const PairResult result = solve_pair(x, y, precise, request, cancellation);
  precise.options.precision = Precision::kFloat64;
  Path moved_x = x;
  Path moved_y = y;
  const auto value_at = [&](const VectorXd& point) {
    moved_x.points.reshaped() = point.head(x.points.size());
    moved_y.points.reshaped() = point.tail(y.points.size());
    const PairResult moved = solve_pair(
        moved_x, moved_y, precise, {.comparison = is_similarity, .checks_accuracy = false}, cancellation);
    return is_similarity ? require_similarity(moved) : moved.kernel;
  };
  GradientCheck check =
      check_gradient(value_at, joined(x.points, y.points), joined(result.gradient_x, result.gradient_y),
                     steps_for(x, y, model.options.transforms), progress);
  const bool is_in_x = check.worst < x.points.size();
  const Path& path = is_in_x ? x : y;
  const Index entry = check.worst - (is_in_x ? 0 : x.points.size());
  check.place = fmt::format("{}, point {}, channel {}", is_in_x ? 'X' : 'Y', entry % path.length(),
                            path.channel_name(entry / path.length()));
  check.tolerance = model.options.precision == Precision::kFloat32 ? 1e-3 : check.tolerance;
  return check;
}

std::string outcome_of(const GradientCheck& check) {
  return fmt::format(
      "the adjoint {} finite differences {} {:.1e}, over {} of {} entries. The worst is {}: {:.12g} against "
      "{:.12g}",
      check.passed() ? "agrees with" : "differs from", check.passed() ? "to" : "by", check.error,
      check.checked, check.entries, check.place, check.adjoint, check.finite_difference);
}

}  // namespace sigscope
