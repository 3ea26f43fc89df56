#include "model/diagnosis.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <optional>

#include "model/formula_faults.hpp"
#include "paths/transforms.hpp"
#include "solve/segment_sizes.hpp"
#include "text/cell_text.hpp"

namespace sigscope::detail {
namespace {

/// The scheme is a series in z: it is off by per cents in a cell with z = 1, and by any amount beyond.
constexpr double kLargestSoundStep = 0.125;
constexpr double kComfortableStep = 1.0 / 256;
constexpr double kNearOne = 1e-3;
constexpr double kHuge = 1e12;
/// Two paths that go this far, multiplied, have a grid that can reach 1e6, and lose twelve digits on the way
/// back.
constexpr double kWidestReach = 64;
constexpr double kDominance = 100;

/// In finite-difference cells for each pair of segments.
double series_cost(double largest_entry, int degree) {
  const Scheme scheme = scheme_of({.solver = Solver::kSeries, .degree = degree});
  return largest_entry <= kLargestSeriesEntry
             ? std::ldexp(cost_of_cell(scheme), 2 * series_split(largest_entry, 0))
             : INFINITY;
}

/// A higher order also makes a finer picture, so the series is offered only in place of a long wait.
Remedy refinement(double wanted_order, double largest_entry, const Options& options,
                  const RefinedPair& pair) {
  constexpr double kMostCellsWithoutWait = 1e9;
  const double next = std::min(options.order_x, options.order_y) + 1;
  const auto order = static_cast<int>(std::fmin(std::fmax(wanted_order, next), kMaxOrder));
  const double cells = std::ldexp(pair.cells(), 2 * order - pair.x.order - pair.y.order);
  if (options.solver != Solver::kSeries && cells > kMostCellsWithoutWait &&
      series_cost(largest_entry, options.degree) < std::exp2(2 * order)) {
    return {.series = true};
  }
  return {.order = order};
}

Remedy refinement_for_entry(double largest_entry, const Options& options, const RefinedPair& pair) {
  return refinement(orders_to_divide_by(largest_entry / kComfortableStep), largest_entry, options, pair);
}

std::string advice_of(const Remedy& refinement) {
  return refinement.order ? fmt::format("raise the order to {}", *refinement.order) : "use the series";
}

/// In the grids of the pair and of each path with itself.
double largest_entry_of(const RefinedPair& pair, const StaticKernel& kernel) {
  return std::pow(std::max(longest_segment(kernel, pair.x.points), longest_segment(kernel, pair.y.points)),
                  2);
}

std::optional<Warning> coarse_order(const Model& model, const RefinedPair& pair, bool compares) {
  const double x = longest_segment(model.options.static_kernel, pair.x.points);
  const double y = longest_segment(model.options.static_kernel, pair.y.points);
  const auto largest_product = [compares](double first, double second) {
    return compares ? std::pow(std::max(first, second), 2) : first * second;
  };
  if (model.options.solver == Solver::kSeries ||
      largest_product(std::ldexp(x, -pair.x.order), std::ldexp(y, -pair.y.order)) <= kLargestSoundStep) {
    return std::nullopt;
  }
  const Remedy remedy = refinement_for_entry(largest_product(x, y), model.options, pair);
  return Warning{
      WarningKind::kCoarseOrder,
      fmt::format("the order is too low for segments this long, so the result may be far off; {}, or "
                  "scale the paths down",
                  advice_of(remedy)),
      remedy};
}

std::optional<Warning> poor_scale(const Model& model, const RefinedPair& pair, double kernel) {
  const StaticKernel& lift = model.options.static_kernel;
  if (std::abs(kernel) > kHuge) {
    return Warning{
        WarningKind::kHuge,
        "the paths are so large that the kernel is close to overflow and says little; scale them down",
        {.auto_scale = true}};
  }
  const double size = reach(lift, pair.x.points) * reach(lift, pair.y.points);
  if (size > kWidestReach) {
    return Warning{WarningKind::kHuge,
                   "the paths are so large that the grid can rise and fall by more digits than there are; "
                   "scale them down",
                   {.auto_scale = true}};
  }
  // A kernel of 1 between paths of a fair size is a finding and not a fault.
  if (std::abs(kernel - 1) < kNearOne && size > 0 && size < kNearOne) {
    return Warning{WarningKind::kNearOne,
                   fmt::format("the paths are so small that every kernel is close to 1; scale them up{}",
                               lift.has_width() ? " or lower sigma" : ""),
                   {.auto_scale = true}};
  }
  return std::nullopt;
}

std::optional<Warning> dominant_channel(const Path& x, const Path& y, const Transforms& transforms) {
  if (transforms.standardize || x.channels() < 2) {
    return std::nullopt;
  }
  const auto ranges_of = [&](const Path& path) -> Eigen::RowVectorXd {
    const Eigen::MatrixXd points = logged_and_rebased(path, transforms);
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

std::optional<Warning> shuffled_channels(const Path& x, const Path& y) {
  if (x.channel_names == y.channel_names || !std::ranges::is_permutation(x.channel_names, y.channel_names)) {
    return std::nullopt;
  }
  return Warning{WarningKind::kShuffledChannels,
                 fmt::format("channels are matched by position, but X has {} and Y has {}; name them in one "
                             "order with --columns",
                             fmt::join(x.channel_names, ", "), fmt::join(y.channel_names, ", "))};
}

std::optional<Warning> one_channel(const Model& model, const RefinedPair& pair) {
  if (pair.x.points.cols() > 1 || model.options.static_kernel.kind != StaticKernelKind::kLinear) {
    return std::nullopt;
  }
  return Warning{WarningKind::kOneChannel,
                 "with one channel and the linear kernel only the end points count; add time or lead-lag",
                 {.time = true}};
}

}  // namespace

std::vector<Warning> diagnose(const Path& x, const Path& y, const Model& model, const RefinedPair& pair,
                              double kernel, bool compares) {
  std::vector<Warning> warnings;
  for (const std::optional<Warning>& warning :
       {indefinite_formula(model.options.static_kernel, pair), shuffled_channels(x, y),
        dominant_channel(x, y, model.options.transforms), poor_scale(model, pair, kernel),
        coarse_order(model, pair, compares), one_channel(model, pair)}) {
    if (warning) {
      warnings.push_back(*warning);
    }
  }
  return warnings;
}

Warning not_positive(const std::string& what, double value, const Model& model, const RefinedPair& pair) {
  const Remedy remedy =
      refinement_for_entry(largest_entry_of(pair, model.options.static_kernel), model.options, pair);
  return {WarningKind::kNotPositive,
          fmt::format("{} came out as {:.3g}, so the numerical error is larger than its true value; {}", what,
                      value, advice_of(remedy)),
          remedy};
}

Remedy refinement_by(double factor, const Options& options, const RefinedPair& pair) {
  return refinement(std::min(options.order_x, options.order_y) + orders_to_divide_by(factor),
                    largest_entry_of(pair, options.static_kernel), options, pair);
}

Error overflow_error(const std::string& what, std::span<const Path> x, std::span<const Path> y,
                     const Model& model, const Progress& progress) {
  require_defined_formula(x, y, model);
  const std::optional<Warning> dominant = dominant_channel(x.front(), y.front(), model.options.transforms);
  Options options = model.options;
  options.auto_scale = true;
  const Model fitted = fit_model(options, x, y, progress);
  const RefinedPair pair(x.front(), y.front(), fitted);
  if (!std::isfinite(solve_alone(options, pair.x, pair.y, {}, progress).kernel)) {
    return {
        ErrorKind::kNumerical,
        fmt::format("{} overflowed, at every scale; lower the time weight or the static kernel's parameters",
                    what)};
  }
  // Three digits are enough to type, and the rest are too few to matter.
  const double scale = fitted.options.transforms.scale;
  const double rounded = parse_number(fmt::format("{:.3g}", scale)).value_or(scale);
  return {ErrorKind::kNumerical,
          fmt::format("{} overflowed because the paths are too large; a scale of {} would work{}", what,
                      rounded, dominant ? ". Also, " + dominant->message : ""),
          {.scale = rounded}};
}

}  // namespace sigscope::detail
