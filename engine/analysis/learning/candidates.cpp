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
/// Points. A shorter path has too few bands, or too few shapes.
constexpr double kLeastForSpectrum = 16;
constexpr double kLeastForShapes = 24;
/// Shapes are of size 1. Those of a steady clock differ only by rounding, which must not be blown up.
constexpr double kLeastDeviationOfShapes = 0.01;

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

Options plainest_view(const ClassifyRequest& request) {
  Options options = request.options;
  options.normalize = true;
  if (!options.levels.highest && !asks_for_whole_kernel(options)) {
    options.levels = usual_levels();
  }
  return options;
}

bool may_accumulate(const ClassifyRequest& request) {
  const Levels levels = plainest_view(request).levels;
  return levels.highest && (levels.accumulate || request.searches_accumulate);
}

/// Level 1 alone counts which shapes occur, and the higher ones in what order.
std::vector<Options> views_of_shapes(Options options, const ClassifyRequest& request) {
  options.levels.accumulate = true;
  std::vector<Options> views{options};
  if (request.searches_levels && options.levels.highest == usual_levels().highest &&
      options.levels.weights.empty()) {
    views.emplace_back(options).levels.highest = 1;
  }
  return views;
}

}  // namespace

std::vector<Aspect> aspects_for(const TrainingSet& training, const ClassifyRequest& request) {
  // Other aspects have units of their own, and change what a given width or given statistics would mean.
  const Transforms& transforms = request.options.transforms;
  if (!request.searches_width || !transforms.standardize || !transforms.mean.empty()) {
    return {Aspect::kPath};
  }
  const auto averaged_down = std::ranges::count_if(training.originals, [&](const Path* path) {
    return request.most_points > 0 && path->length() > request.most_points;
  });
  const bool are_long = 2 * averaged_down > std::ssize(training.originals);
  const double length = training.median_length();
  const bool accumulates = may_accumulate(request);
  std::vector<Aspect> aspects{Aspect::kPath};
  for (const auto& [aspect, suits] :
       {std::pair{Aspect::kDetail, are_long},
        {Aspect::kSpectrum, accumulates && (are_long || length >= kLeastForSpectrum)},
        {Aspect::kCoarseShapes, accumulates && length >= 2 * kLeastForShapes},
        {Aspect::kMediumShapes, accumulates && length >= kLeastForShapes},
        {Aspect::kFineShapes, accumulates && are_long}}) {
    if (suits) {
      aspects.push_back(aspect);
    }
  }
  return aspects;
}

std::vector<Options> views_for(Aspect aspect, const TrainingSet& training, const ClassifyRequest& request) {
  Options options = plainest_view(request);
  if (is_of_shapes(aspect)) {
    return views_of_shapes(options, request);
  }
  // What counts in a spectrum is how strong each band is, and not how that changes.
  const bool is_spectrum = aspect == Aspect::kSpectrum;
  options.levels.accumulate |= is_spectrum;
  std::vector<Options> views{options};
  if (may_accumulate(request) && !options.levels.accumulate) {
    views.emplace_back(options).levels.accumulate = true;
  }
  // Given statistics are of one view's channels.
  if (!options.transforms.mean.empty()) {
    return views;
  }
  if (request.searches_increments && !options.transforms.increments && !is_spectrum) {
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

std::vector<Options> candidates_for(Aspect aspect, const Options& view, const TrainingSet& training,
                                    const TrainingSet& sample, const ClassifyRequest& request,
                                    const Progress& progress) {
  Options options = view;
  // The scale cancels in each normalised level of the linear kernel.
  const bool ignores_scale =
      options.levels.normalize && options.static_kernel.kind == StaticKernelKind::kLinear;
  const bool searches_width = request.searches_width && !ignores_scale;
  options.auto_scale = options.auto_scale || (searches_width && !options.static_kernel.has_width());
  options.tolerance = 0;
  Model base = fit_model(options, training.paths, {}, progress);
  if (is_of_shapes(aspect)) {
    base.deviation = base.deviation.cwiseMax(kLeastDeviationOfShapes);
  }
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
