// The work on each point or path of a set, for `for_each`.
#pragma once

#include "device/for_each.hpp"
#include "device/static_kernel.hpp"
#include "plan/planner.hpp"
#include "plan/transformer.hpp"
#include "solve/path_source.hpp"

namespace sigscope::detail {

/// Where a path is among its set's groups of similar length.
struct PathPlace {
  int group;
  int place;
};

/// The paths of one group, in the order of their places.
struct GroupPaths {
  Transformer transformer;
  const PathView* paths;
  FeatureGroup group;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::int64_t line_of(std::int64_t place, int channel) const {
    return (place * group.channels + channel) * group.features();
  }

  /// The derivative with respect to a transformed coordinate, from those with respect to the features.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double slope(std::int64_t place, std::int64_t point, int channel) const {
    const double* line = group.gradient + line_of(place, channel);
    const std::int64_t last = transformer.length(paths[place]) - 1;
    if (group.holds_increments) {
      return (point > 0 ? line[point - 1] : 0) - (point < last ? line[point] : 0);
    }
    double sum = line[point];
    for (std::int64_t repeat = last + 1; point == last && repeat < group.features(); ++repeat) {
      sum += line[repeat];
    }
    return sum;
  }
};

/// An index takes this many channels, so that paths with hundreds still fill a GPU.
inline constexpr int kChannelsPerIndex = 8;

/// An index for each feature of each path, and again for each further `kChannelsPerIndex`. A path is padded
/// by repeating its last point. That adds entries of 0, unless the paths accumulate; see
/// `FeatureRun::own_segments`.
struct FillFeatures {
  GroupPaths set;
  std::int64_t count;  ///< Of all the paths' features.
  double* features;
  double* bad_input;  ///< Raised to 1 for a coordinate that is not finite.

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const int first_channel = index < count ? 0 : static_cast<int>(index / count) * kChannelsPerIndex;
    index = index < count ? index : index % count;
    const std::int64_t place = index / set.group.features();
    const std::int64_t feature = index % set.group.features();
    const PathView path = set.paths[place];
    const std::int64_t last = set.transformer.length(path) - 1;
    const int end_channel = std::min(first_channel + kChannelsPerIndex, set.group.channels);
    for (int channel = first_channel; channel < end_channel; ++channel) {
      const double start = set.transformer.at(path, feature < last ? feature : last, channel);
      const double end = set.group.holds_increments && feature < last
                             ? set.transformer.at(path, feature + 1, channel)
                             : start;
      features[set.line_of(place, channel) + feature] = set.group.holds_increments ? end - start : start;
      if (!std::isfinite(start) || !std::isfinite(end)) {
        raise_to(*bad_input, 1);
      }
    }
  }
};

struct SegmentShape {
  double length = 0;
  double reach = 0;  ///< Of its end from the path's start, or of its start from the path's end.
  double size = 0;
  double gain = 0;
};

/// An index for each segment of each path. For a formula it fills in the gain alone.
struct MeasureSegments {
  GroupPaths set;
  StaticKernel kernel;
  SegmentShape* shapes;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const PathView path = set.paths[index / set.group.segments];
    const std::int64_t start = index % set.group.segments;
    const std::int64_t last = set.transformer.length(path) - 1;
    SegmentShape shape;
    if (start < last && kernel.kind != StaticKernelKind::kFormula) {
      shape.length = distance(path, start, start + 1);
      shape.reach = std::fmax(distance(path, 0, start + 1), distance(path, start, last));
      shape.size = kernel.kind == StaticKernelKind::kPolynomial
                       ? std::sqrt(std::abs(between(path, start + 1, start + 1)))
                       : 0;
    }
    // There may be one point more than there are segments.
    for (std::int64_t point = start; point <= start + 1 && point < path.points; ++point) {
      for (int channel = 0; channel < set.transformer.given_channels; ++channel) {
        const double of_log = set.transformer.log ? set.transformer.given(path, point, channel) : 1;
        shape.gain = std::fmax(shape.gain, std::abs(set.transformer.maps[channel].factor) / of_log);
      }
    }
    shape.gain *= set.transformer.lags * (set.transformer.increments ? 2 : 1);
    if (kernel.is_radial()) {
      shape.gain *= 2 / (kernel.kind == StaticKernelKind::kRbf ? std::sqrt(kernel.sigma) : kernel.sigma);
    }
    shapes[index] = shape;
  }

 private:
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double argument(const PathView& path, std::int64_t one,
                                                     std::int64_t other, bool radial) const {
    double sum = 0;
    for (int channel = 0; channel < set.group.channels; ++channel) {
      sum = add_to_argument(sum, radial, set.transformer.at(path, one, channel),
                            set.transformer.at(path, other, channel));
    }
    return sum;
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double between(const PathView& path, std::int64_t one,
                                                    std::int64_t other) const {
    return static_value(kernel, argument(path, one, other, kernel.is_radial()));
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double distance(const PathView& path, std::int64_t one,
                                                     std::int64_t other) const {
    if (kernel.kind == StaticKernelKind::kLinear) {
      return std::sqrt(argument(path, one, other, true));
    }
    const double across = between(path, one, other);
    return std::sqrt(std::abs(kernel.is_radial() ? 2 - 2 * across
                                                 : second_difference(between(path, one, one), across, across,
                                                                     between(path, other, other))));
  }
};

/// An index for each path.
struct MeasurePaths {
  GroupPaths set;
  const SegmentShape* segments;
  const int* numbers;  ///< Of the group's paths in their set.
  PathShape* shapes;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t place) const {
    const std::int64_t count = set.transformer.length(set.paths[place]) - 1;
    const SegmentShape* own = segments + place * set.group.segments;
    PathShape shape{.gain = 0, .segments = static_cast<double>(count)};
    double sixth_powers = 0;
    for (std::int64_t index = 0; index < count; ++index) {
      const SegmentShape segment = own[index];
      shape.longest = std::fmax(shape.longest, segment.length);
      shape.length += segment.length;
      shape.reach = std::fmax(shape.reach, std::fmax(segment.reach, segment.length));
      shape.size = std::fmax(shape.size, segment.size);
      shape.gain = std::fmax(shape.gain, segment.gain);
      sixth_powers += integer_power(segment.length, 6);
    }
    shape.long_segments =
        std::fmax(1, std::fmin(sixth_powers / integer_power(shape.longest, 6), shape.segments));
    shapes[numbers[place]] = shape;
  }
};

/// An index for each of `most_points` points of each path, and likewise again for further channels.
struct PullBack {
  GroupPaths set;
  const BasicPathView<void>* gradients;  ///< In the order of the places.
  ElementType type;
  std::int64_t most_points;
  std::int64_t count;  ///< Of all the paths' points.
  double* overflow;    ///< Raised to 1 for an entry that is not finite.

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const int first_channel = index < count ? 0 : static_cast<int>(index / count) * kChannelsPerIndex;
    const int end_channel = std::min(first_channel + kChannelsPerIndex, set.transformer.given_channels);
    index = index < count ? index : index % count;
    const std::int64_t place = index / most_points;
    const std::int64_t point = index % most_points;
    const PathView path = set.paths[place];
    const BasicPathView<void> target = gradients[place];
    const auto slope = [&](std::int64_t at, int channel) { return set.slope(place, at, channel); };
    for (int channel = first_channel; channel < end_channel && point < path.points; ++channel) {
      double value = set.transformer.pulled_back(path, point, channel, slope);
      const std::int64_t entry = point * target.point_stride + channel * target.channel_stride;
      if (type == ElementType::kFloat32) {
        value = static_cast<float*>(target.data)[entry] = static_cast<float>(value);
      } else {
        static_cast<double*>(target.data)[entry] = value;
      }
      if (!std::isfinite(value)) {
        raise_to(*overflow, 1);
      }
    }
  }
};

/// A path's share of what the derivatives with respect to the options are made of.
struct Moments {
  double of_points = 0;  ///< Each scaled coordinate times its slope.
  double of_clock = 0;   ///< Likewise for the clock, taken from 0 to 1.
  double of_sigma = 0;   ///< Of a formula.
};

/// An index for each path.
struct SumMoments {
  GroupPaths set;
  Moments* moments;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t place) const {
    const PathView path = set.paths[place];
    const int scaled = set.transformer.scaled_channels();
    Moments sums;
    for (std::int64_t point = 0; point < set.transformer.length(path); ++point) {
      for (int channel = 0; channel < scaled; ++channel) {
        sums.of_points += set.transformer.at(path, point, channel) * set.slope(place, point, channel);
      }
      sums.of_clock +=
          set.transformer.time ? set.transformer.clock(path, point) * set.slope(place, point, scaled) : 0;
    }
    for (std::int64_t feature = 0; set.group.sigma_gradient != nullptr && feature < set.group.features();
         ++feature) {
      sums.of_sigma += set.group.sigma_gradient[set.line_of(place, 0) + feature];
    }
    moments[place] = sums;
  }
};

}  // namespace sigscope::detail
