#include "analysis/learning/candidates.hpp"

#include <algorithm>
#include <array>
#include <cmath>

#include "analysis/typical_distance.hpp"
#include "solve/point_kernel.hpp"

namespace sigscope::detail {
namespace {

/// In median squared distances between points, and in their roots.
constexpr std::array kSquaredWidths{16.0, 4.0, 1.0, 0.25};
/// Accumulated levels have no differences to bring out what a wide kernel blurs.
constexpr std::size_t kNarrowWidths = 2;
constexpr std::array kTimeWeights{0.0, 1.0, 3.0};
constexpr int kLags = 4;
constexpr double kLagStepsInPath = 25;

Options with_width(Options options, double squared_width, double median) {
  StaticKernel& kernel = options.static_kernel;
  if (kernel.has_width()) {
    kernel.sigma = sigma_for(kernel, squared_width * median);
  } else {
    options.transforms.scale /= std::sqrt(squared_width);
  }
  return options;
}

/// Replaces each candidate with its variations, in that order.
template <class Values, class Vary>
void vary(std::vector<Options>& candidates, const Values& values, const Vary& varied) {
  std::vector<Options> all;
  for (const Options& candidate : candidates) {
    for (const auto value : values) {
      all.push_back(varied(candidate, value));
    }
  }
  candidates = std::move(all);
}

/// An order or a solver is of the PDE, which levels do not need.
bool asks_for_whole_kernel(const Options& options) {
  return options.solver || options.order_x != kNoOrder || options.order_y != kNoOrder;
}

}  // namespace

std::vector<Options> views_for(const TrainingSet& training, const ClassifyRequest& request) {
  Options options = request.options;
  options.normalize = true;
  if (!options.levels.highest && !asks_for_whole_kernel(options)) {
    options.levels = usual_levels();
  }
  std::vector<Options> views{options};
  if (request.searches_accumulate && options.levels.highest && !options.levels.accumulate) {
    views.emplace_back(options).levels.accumulate = true;
  }
  // Given statistics are of one view's channels.
  if (!options.transforms.mean.empty()) {
    return views;
  }
  if (request.searches_increments && !options.transforms.increments) {
    vary(views, std::array{false, true}, [](Options any, bool increments) {
      any.transforms.increments = increments;
      return any;
    });
  }
  if (request.searches_lags && options.transforms.lags == 1) {
    const int step = std::max(1, static_cast<int>(std::lround(training.median_length() / kLagStepsInPath)));
    vary(views, std::array{1, kLags}, [&](Options any, int lags) {
      any.transforms.lags = lags;
      any.transforms.lag_step = lags > 1 ? step : 1;
      return any;
    });
  }
  return views;
}

std::vector<Options> candidates_for(const Options& view, const TrainingSet& training,
                                    const TrainingSet& sample, const ClassifyRequest& request,
                                    const Progress& progress) {
  Options options = view;
  // The scale cancels in each normalised level of the linear kernel.
  const bool ignores_scale =
      options.levels.normalize && options.static_kernel.kind == StaticKernelKind::kLinear;
  const bool searches_width = request.searches_width && !ignores_scale;
  options.auto_scale = options.auto_scale || (searches_width && !options.static_kernel.has_width());
  options.tolerance = 0;
  const Model base = fit_model(options, training.paths, {}, progress);
  const double median = median_squared_distance(sample.paths, base);
  options = frozen(base);
  options.tolerance = view.tolerance;

  // A basepoint only makes the first point a step, as the others are.
  const bool accumulates = options.levels.accumulate;
  options.transforms.basepoint |= accumulates && request.searches_basepoint;

  std::vector<Options> candidates{options};
  if (searches_width) {
    vary(candidates, std::span(kSquaredWidths).last(accumulates ? kNarrowWidths : kSquaredWidths.size()),
         [&](const Options& any, double width) { return with_width(any, width, median); });
  }
  if (request.searches_time) {
    vary(candidates, kTimeWeights, [&](Options any, double weight) {
      const double distance = std::sqrt(median) * any.transforms.scale / options.transforms.scale;
      any.transforms.time = weight > 0;
      any.transforms.time_weight = weight > 0 ? weight * distance : 1;
      return any;
    });
  }
  if (request.searches_basepoint && !accumulates) {
    vary(candidates, std::array{false, true}, [](Options any, bool basepoint) {
      any.transforms.basepoint = basepoint;
      return any;
    });
  }
  return candidates;
}

}  // namespace sigscope::detail
