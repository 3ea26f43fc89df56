#include "sigscope/levels.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>

#include "model/grid_job.hpp"
#include "plan/pair_levels.hpp"

namespace sigscope {
namespace {

using detail::PairLevels;
using detail::SolvedLevels;

/// A level's error, as a share of it or of 1.
double level_error(const PairLevels& levels, int level) {
  return levels.rounding(level) / std::max(std::abs(levels.values[level]), 1.0);
}

/// Rounding is measured where the bound on some level's `error` is not well within the default tolerance.
SolvedLevels with_known_rounding(SolvedLevels solved, int highest,
                                 const std::function<double(const PairLevels&, int)>& error) {
  for (int level = 1; level <= highest; ++level) {
    if (error(solved.levels(), level) > detail::kShareOfBound * method_of({}).tolerance) {
      solved.measure_rounding();
    }
  }
  return solved;
}

/// By the rule for kernels, at its default tolerance.
std::vector<Warning> judge_rounding(const PairLevels& levels, int highest, const Model& model) {
  int worst = 0;
  for (int level = 1; level <= highest; ++level) {
    worst = level_error(levels, level) > level_error(levels, worst) ? level : worst;
  }
  const double error = level_error(levels, worst);
  if (error <= method_of({}).tolerance) {
    return {};
  }
  const std::string text = fmt::format(
      "rounding leaves level {} an error of about {:.1g}, as its grid rises and falls so far; scale the "
      "paths down",
      worst, error);
  const Remedy remedy{.auto_scale = !model.has_fitted_scale};
  if (error > detail::kWorstAcceptedError) {
    throw Error(ErrorKind::kNumerical, text, remedy);
  }
  return {{WarningKind::kInaccurate, text, remedy}};
}

LevelsResult result_from(const PairLevels& xy, const PairLevels& xx, const PairLevels& yy, int highest,
                         const Model& model) {
  LevelsResult result;
  for (int level = 0; level <= highest; ++level) {
    const double factor = xx.inverse_norm(level) * yy.inverse_norm(level);
    if (!std::isfinite(xy.values[level] + factor)) {
      throw Error(ErrorKind::kNumerical, fmt::format("level {} is not finite; scale the paths down", level),
                  {.auto_scale = !model.has_fitted_scale});
    }
    result.levels.push_back(
        {xy.values[level], factor > 0 ? std::optional(xy.values[level] * factor) : std::nullopt});
  }
  result.warnings = judge_rounding(xy, highest, model);
  return result;
}

LevelsResult levels_on_one_device(const detail::RefinedPair& pair, const Options& options, int highest,
                                  const Model& model, const Progress& progress) {
  detail::GridJob job(options, pair.x, pair.y, progress);
  const auto cells_of = [&](Side rows, Side columns) {
    const auto steps = [&](Side side) {
      return static_cast<double>((side == Side::kX ? pair.x : pair.y).steps());
    };
    return steps(rows) * steps(columns);
  };
  double cells_left =
      cells_of(Side::kX, Side::kY) + cells_of(Side::kX, Side::kX) + cells_of(Side::kY, Side::kY);
  const auto solve = [&](Side rows, Side columns) {
    job.job().expect(cells_left, 1);
    cells_left -= cells_of(rows, columns);
    return SolvedLevels(job.job(), options.static_kernel, job.side(rows), job.side(columns),
                        detail::scheme_of(options.levels));
  };
  const SolvedLevels xy = with_known_rounding(solve(Side::kX, Side::kY), highest, level_error);
  const SolvedLevels xx = with_known_rounding(solve(Side::kX, Side::kX), highest, &PairLevels::error_of_norm);
  const SolvedLevels yy = with_known_rounding(solve(Side::kY, Side::kY), highest, &PairLevels::error_of_norm);
  return result_from(xy.levels(), xx.levels(), yy.levels(), highest, model);
}

}  // namespace

LevelsResult solve_levels(const Path& x, const Path& y, const Model& model, const LevelsRequest& request,
                          const Progress& progress) {
  x.validate();
  y.validate();
  Options options = model.options;
  options.levels = {
      .highest = request.highest, .discrete = request.discrete, .accumulate = request.accumulate};
  options.validate();
  detail::RefinedPair pair(x, y, model);
  pair.x.order = pair.y.order = 0;
  return detail::surviving_the_gpu(
      options.device, [&] { return levels_on_one_device(pair, options, request.highest, model, progress); });
}

}  // namespace sigscope
