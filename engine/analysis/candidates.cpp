#include "analysis/candidates.hpp"

#include <array>
#include <cmath>

#include "analysis/typical_distance.hpp"
#include "solve/point_kernel.hpp"

namespace sigscope::detail {
namespace {

/// In median squared distances between points, and in their roots.
constexpr std::array kSquaredWidths{64.0, 32.0, 16.0, 8.0, 4.0, 2.0, 1.0, 0.5, 0.25};
constexpr std::array kTimeWeights{0.0, 1.0, 3.0};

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

}  // namespace

std::vector<Options> candidates_for(std::span<const Path> training, const ClassifyRequest& request,
                                    const Progress& progress) {
  Options options = request.options;
  options.normalize = true;
  options.auto_scale = options.auto_scale || (request.searches_width && !options.static_kernel.has_width());
  options.tolerance = 0;
  const Model base = fit_model(options, training, {}, progress);
  const double median = median_squared_distance(training, base);
  options = frozen(base);
  options.tolerance = request.options.tolerance;

  std::vector<Options> candidates{options};
  if (request.searches_width) {
    vary(candidates, kSquaredWidths,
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
  if (request.searches_basepoint) {
    vary(candidates, std::array{false, true}, [](Options any, bool basepoint) {
      any.transforms.basepoint = basepoint;
      return any;
    });
  }
  return candidates;
}

}  // namespace sigscope::detail
