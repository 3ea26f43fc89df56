#include "sigscope/fit.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <chrono>
#include <cmath>

#include "analysis/fit_time_weight.hpp"
#include "analysis/minimize.hpp"
#include "analysis/own_accuracy.hpp"
#include "base/require.hpp"
#include "paths/channel_order.hpp"
#include "paths/naming.hpp"
#include "sigscope/sets.hpp"
#include "spec/stages.hpp"

namespace sigscope {
namespace {

using Eigen::Index;
using Eigen::MatrixXd;
using Eigen::VectorXd;

/// kxx - 2 mean kxy + mean kyy. Its sign is left as it comes out.
class SquaredDistance {
 public:
  SquaredDistance(std::span<const Path> targets, const Model& model, const Progress& progress)
      : targets_(targets),
        model_(model),
        progress_(progress),
        own_kernel_(solve_gram(targets, model, {}, progress).values.mean()) {}

  [[nodiscard]] double own_kernel() const { return own_kernel_; }
  /// Of all the solves so far, with the warnings of the last.
  [[nodiscard]] const Summary& summary() const { return summary_; }

  double operator()(const Path& path, MatrixXd* gradient = nullptr) {
    const auto weights = [&](Index rows, double sum) {
      return gradient != nullptr ? RowMatrix::Constant(rows, 1, sum / static_cast<double>(rows)).eval()
                                 : RowMatrix();
    };
    const SetResult own = solve_gram({&path, 1}, model_, {.weights = weights(1, 1)}, progress_);
    const SetResult across =
        solve_zipped({&path, 1}, targets_, model_,
                     {.weights = weights(std::ssize(targets_), -2), .sides = GradientSides::kX}, progress_);
    if (gradient != nullptr) {
      *gradient = own.gradients_x.front() + across.gradients_x.front();
    }
    summary_.warnings.clear();
    detail::add_stage(summary_, across.summary);
    detail::add_stage(summary_, own.summary);
    summary_.device = across.summary.device;
    summary_.device_name = across.summary.device_name;
    return (own.values(0) - across.values.mean()) + (own_kernel_ - across.values.mean());
  }

 private:
  std::span<const Path> targets_;
  const Model& model_;
  const Progress& progress_;
  double own_kernel_;
  Summary summary_;
};

/// The moves of the points that are free, in units of each channel's range, as the optimiser's first step has
/// length 1. Under the log transform they are moves of the logarithms.
class Moves {
 public:
  Moves(const Path& start, std::span<const Path> targets, const FitRequest& request)
      : start_(start), is_log_(request.options.transforms.log) {
    std::vector<bool> is_pinned(static_cast<std::size_t>(start.length()));
    for (const Index point : request.pinned) {
      detail::require(point >= -start.length() && point < start.length(), "a pinned point",
                      fmt::format("among the {} of {}, from 0", start.length(), detail::mention(start)),
                      point);
      is_pinned[static_cast<std::size_t>((point + start.length()) % start.length())] = true;
    }
    for (Index point = 0; point < start.length(); ++point) {
      if (!is_pinned[static_cast<std::size_t>(point)]) {
        free_.push_back(point);
      }
    }
    Eigen::RowVectorXd lowest = start.points.colwise().minCoeff();
    Eigen::RowVectorXd highest = start.points.colwise().maxCoeff();
    for (const Path& target : targets) {
      lowest = lowest.cwiseMin(target.points.colwise().minCoeff());
      highest = highest.cwiseMax(target.points.colwise().maxCoeff());
    }
    units_ = is_log_ ? (highest.array() / lowest.array()).log().matrix().eval() : (highest - lowest).eval();
  }

  [[nodiscard]] Index size() const { return std::ssize(free_) * start_.channels(); }
  [[nodiscard]] Path applied(const VectorXd& moves) const {
    Path path = start_;
    const Eigen::ArrayXXd changes =
        moves.reshaped(std::ssize(free_), start_.channels()) * units_.asDiagonal();
    const Eigen::ArrayXXd before = start_.points(free_, Eigen::indexing::all);
    path.points(free_, Eigen::indexing::all) =
        is_log_ ? (before * changes.exp()).eval() : (before + changes).eval();
    return path;
  }
  /// From a gradient at the points of `path`.
  [[nodiscard]] VectorXd pulled_back(const MatrixXd& gradient, const Path& path) const {
    const MatrixXd slopes = is_log_ ? gradient.cwiseProduct(path.points).eval() : gradient;
    return (slopes(free_, Eigen::indexing::all) * units_.asDiagonal()).reshaped();
  }

 private:
  const Path& start_;
  bool is_log_;
  std::vector<Index> free_;
  VectorXd units_;
};

/// Of a loss, as a share of the targets' own kernel.
double rounding_of(const Options& options) {
  return options.precision == Precision::kFloat32 ? 1e-6 : 1e-13;
}

void check_loss(FitResult& result, std::span<const Path> targets, double rounding, const Progress& progress) {
  constexpr double kShareOfLoss = 0.1;
  constexpr double kShareOfStart = 1e-6;
  Model exact = result.model;
  exact.options = detail::with_one_degree(exact.options, kSeriesDegrees.back());
  exact.options.precision = Precision::kFloat64;
  result.true_loss = std::max(SquaredDistance(targets, exact, progress)(result.path), 0.0);
  if (std::abs(result.true_loss - result.losses.back()) >
      kShareOfLoss * result.true_loss + kShareOfStart * result.losses.front() + rounding) {
    const Method method = method_of(result.model.options);
    // A summary has one warning of a kind, and this one is of the loss itself.
    std::erase_if(result.summary.warnings,
                  [](const Warning& warning) { return warning.kind == WarningKind::kInaccurate; });
    result.summary.warnings.push_back({WarningKind::kInaccurate,
                                       fmt::format("the fit has used the solver's error: its squared "
                                                   "distance is {:.3g}, but the true one is {:.3g}",
                                                   result.losses.back(), result.true_loss),
                                       method.solver == Solver::kSeries
                                           ? Remedy{.order = std::min(method.order_x + 1, kMaxOrder)}
                                           : Remedy{.automatic = true}});
  }
}

/// If so, no path has the target's signature, and the nearest is a tangle that tries to make up for its
/// start.
bool is_pinned_apart(const Path& start, std::span<const Path> targets, const std::vector<Index>& pinned) {
  return std::ranges::any_of(pinned, [&](Index point) { return point == 0 || point == -start.length(); }) &&
         std::ranges::any_of(targets, [&](const Path& target) {
           return target.points.size() > 0 && target.channels() == start.channels() &&
                  target.points.row(0) != start.points.row(0);
         });
}

Model model_with_time_weight(const Options& options, const Path& start, std::span<const Path> targets,
                             const Progress& progress) {
  options.validate();
  const Options adapted = detail::with_adapted_time_weight(options, start, targets, progress);
  Model model = fit_model(adapted, {&start, 1}, targets, progress);
  if (options.auto_scale || adapted.transforms.scale != options.transforms.scale) {
    model.has_fitted_scale = true;
    model.notes.insert(model.notes.begin(), fmt::format("auto scale: {}", adapted.transforms.scale));
  }
  if (adapted.transforms.time_weight != options.transforms.time_weight) {
    model.notes.push_back(fmt::format("auto time weight: {}", adapted.transforms.time_weight));
  }
  return model;
}

Model model_for(const Path& start, std::span<const Path> targets, const FitRequest& request,
                const Progress& progress) {
  Options options = request.options;
  detail::require(request.most_steps >= 0, "the number of steps", "0 or more", request.most_steps);
  detail::require(options.order_x == options.order_y, "the second order of a fit", "the same as the first",
                  options.order_y);
  if (targets.empty()) {
    throw Error(ErrorKind::kBadInput, "there is no target");
  }
  start.validate();
  const bool rebases = options.auto_sigma && !options.transforms.rebase && !options.levels.accumulate &&
                       is_pinned_apart(start, targets, request.pinned);
  options.transforms.rebase = options.transforms.rebase || rebases;
  const bool adapts = request.adapts_time_weight && options.transforms.time &&
                      options.transforms.time_weight == fit_options().transforms.time_weight;
  Model model = adapts ? model_with_time_weight(options, start, targets, progress)
                       : fit_model(options, {&start, 1}, targets, progress);
  if (method_of(options).is_automatic()) {
    const RowMatrix ones = RowMatrix::Ones(std::ssize(targets), 1);
    const Progress cancellation = detail::cancellation_of(progress);
    const int degree =
        std::max(solve_zipped({&start, 1}, targets, model, {.weights = ones}, cancellation).summary.degree,
                 solve_zipped(targets, targets, model, {.weights = ones}, cancellation).summary.degree);
    model.options = detail::with_one_degree(model.options, degree);
  }
  if (rebases) {
    model.notes.emplace_back(
        "the first point is pinned away from the target's, so only the shape is fitted; unpin it to fit the "
        "position too");
  }
  return model;
}

}  // namespace

Options fit_options() {
  // With less weight on time, some fits end in a local minimum that has lost a bend of the target.
  return {.transforms = {.standardize = true, .time = true, .time_weight = 8},
          .static_kernel = {.kind = StaticKernelKind::kRbf},
          .auto_sigma = true};
}

FitResult fit_path(const Path& start, std::span<const Path> targets, const FitRequest& request,
                   const Progress& progress) {
  constexpr double kLeastShareGained = 1e-5;
  constexpr double kFlatSlope = 1e-3;
  const auto began = std::chrono::steady_clock::now();
  const detail::MatchedSets matched({&start, 1}, targets);
  targets = matched.y();
  FitResult result{start, model_for(start, targets, request, progress)};
  const auto done = [&] {
    return std::min(static_cast<double>(result.losses.size()) / std::max(request.most_steps, 1), 1.0);
  };
  const Progress by_steps = [&](double) { return !progress || progress(done()); };
  const Moves moves(start, targets, request);
  SquaredDistance distance(targets, result.model, by_steps);
  const double rounding = rounding_of(request.options) * std::abs(distance.own_kernel());
  const auto record = [&](int step, const VectorXd& point, double loss) {
    result.losses.push_back(std::max(loss, 0.0));
    if (request.on_step) {
      request.on_step(step, result.losses.back(), moves.applied(point), result.model);
    }
    throw_if_cancelled(progress, done());
  };
  const auto objective = [&](const VectorXd& point, VectorXd& slope) {
    try {
      MatrixXd gradient;
      const Path path = moves.applied(point);
      const double loss = distance(path, &gradient);
      slope = moves.pulled_back(gradient, path);
      return loss < -rounding ? HUGE_VAL : loss;  // Only the solver's error can make it negative.
    } catch (const Error& error) {
      // Overflow, of the kernel or of a point.
      if (error.kind() != ErrorKind::kNumerical && error.kind() != ErrorKind::kBadInput) {
        throw;
      }
      return HUGE_VAL;
    }
  };

  MatrixXd gradient;
  const double first_loss = distance(start, &gradient);
  if (first_loss < -rounding) {
    throw Error(ErrorKind::kNumerical,
                fmt::format("the squared distance starts at {:.3g}, so the solver's error is larger than it",
                            first_loss),
                {.automatic = true});
  }
  const double first_slope = moves.pulled_back(gradient, start).stableNorm();
  record(0, VectorXd::Zero(moves.size()), first_loss);
  const detail::Minimum minimum = detail::minimize(objective, VectorXd::Zero(moves.size()),
                                                   {.most_steps = request.most_steps,
                                                    .least_share = kLeastShareGained,
                                                    .low_enough = rounding,
                                                    .on_step = record});
  result.path = moves.applied(minimum.point);
  distance(result.path, &gradient);
  if (minimum.ending == detail::Ending::kOutOfSteps) {
    result.ending = FitEnding::kOutOfSteps;
  } else if (minimum.ending == detail::Ending::kNoDescent &&
             moves.pulled_back(gradient, result.path).stableNorm() > kFlatSlope * first_slope) {
    result.ending = FitEnding::kStalled;
  }
  result.summary = distance.summary();
  check_loss(result, targets, rounding, by_steps);
  result.summary.total_milliseconds = detail::milliseconds_since(began);
  return result;
}

std::string outcome_of(const FitResult& result) {
  constexpr std::array kEndings{"converged", "reached the limit of steps", "found no way further down"};
  return fmt::format("{} after {} steps; the squared distance went from {:.3g} to {:.3g}",
                     kEndings.at(static_cast<std::size_t>(result.ending)), result.losses.size() - 1,
                     result.losses.front(), result.true_loss);
}

}  // namespace sigscope
