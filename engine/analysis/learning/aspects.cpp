#include "analysis/learning/aspects.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <cmath>
#include <unsupported/Eigen/FFT>

#include "analysis/averaging.hpp"

namespace sigscope {

std::string_view name_of(Aspect aspect) {
  constexpr std::array kNames{"path", "detail", "spectrum", "coarse-shapes", "medium-shapes", "fine-shapes"};
  return kNames.at(static_cast<std::size_t>(aspect));
}

namespace detail {
namespace {

using Eigen::ArrayXd;
using Eigen::ArrayXXd;
using Eigen::Index;
using Rows = std::vector<Index>;

/// The largest magnitude, or 1 for zeros. In such units no square overflows.
double unit_of(const ArrayXd& values) {
  const double peak = values.abs().maxCoeff();
  return peak > 0 ? peak : 1;
}

/// A constant becomes exactly 0, so that no rounding is taken for a signal.
ArrayXd less_its_mean(const ArrayXd& values) {
  const ArrayXd from_first = values - values(0);
  return from_first - from_first.mean();
}

double root_mean_square(const ArrayXd& values) {
  return std::sqrt(values.square().mean());
}

/// Waits at the first value.
ArrayXd delayed(const ArrayXd& values, Index lag) {
  return ArrayXd::NullaryExpr(values.size(),
                              [&](Index row) { return values(std::max<Index>(row - lag, 0)); });
}

/// The root of each share's root mean square. That evens out bursts as a logarithm would, and takes 0.
ArrayXd strength_of(const ArrayXd& values, Index points) {
  const double unit = unit_of(values);
  const ArrayXd squares = (values / unit).square();
  return std::sqrt(unit) * averaged({squares.matrix()}, points).points.array().max(0).sqrt().sqrt();
}

/// A column per octave, by the undecimated Haar transform.
ArrayXXd octaves_of(ArrayXd values, Index points) {
  ArrayXXd octaves(points, kOctaves);
  for (int octave = 0; octave < kOctaves; ++octave) {
    const ArrayXd wavelet = values / 2 - delayed(values, Index{1} << octave) / 2;
    octaves.col(octave) = strength_of(wavelet, points);
    values -= wavelet;
  }
  return octaves;
}

/// The strength of equal bands of frequencies, up to half a cycle a step.
ArrayXXd bands_of(const ArrayXd& values, Index bands) {
  // The transform is slow for a length with a large prime factor.
  const auto size = static_cast<Index>(std::bit_ceil(static_cast<std::size_t>(values.size() + 2)));
  const double unit = unit_of(values);
  Eigen::VectorXd padded = Eigen::VectorXd::Zero(size);
  padded.head(values.size()) = less_its_mean(values / unit) / std::sqrt(values.size());
  Eigen::VectorXcd transform;
  Eigen::FFT<double>().fwd(transform, padded);
  return std::sqrt(unit) * strength_of(transform.segment(1, size / 2).cwiseAbs(), bands);
}

/// Evenly spaced, and as many as there are if `most` is 0. A path that is too short still has one.
Rows starts_of_shapes(Index length, Index most) {
  const Index last = std::max<Index>(length - kPointsOfShape, 0);
  const Index steps = most > 0 ? std::min(last, most - 1) : last;
  Rows starts{0};
  for (Index step = 1; step <= steps; ++step) {
    starts.push_back(step * last / steps);
  }
  return starts;
}

/// A row per shape: its values less their mean, over their deviation.
ArrayXXd shapes_of(const ArrayXd& given, const Rows& starts) {
  // Added to each deviation, so that the noise of a flat stretch is not blown up into a shape.
  constexpr double kShareOfWholeDeviation = 0.1;
  const ArrayXd values = less_its_mean(given / unit_of(given));
  const double least = kShareOfWholeDeviation * root_mean_square(values);
  ArrayXXd shapes = ArrayXXd::Zero(std::ssize(starts), kPointsOfShape);
  for (Index row = 0; least > 0 && row < shapes.rows(); ++row) {
    const Index start = starts[static_cast<std::size_t>(row)];
    const ArrayXd shape = less_its_mean(ArrayXd::NullaryExpr(
        kPointsOfShape, [&](Index point) { return values(std::min(start + point, values.size() - 1)); }));
    shapes.row(row) = shape / (root_mean_square(shape) + least);
  }
  return shapes;
}

/// The columns that `derive` makes of each channel: the first of every channel, then the second, and so on.
template <class Derive>
Eigen::MatrixXd of_each_channel(const Path& path, bool is_under_log, const Derive& derive) {
  Eigen::MatrixXd all;
  for (Index channel = 0; channel < path.channels(); ++channel) {
    const ArrayXd values = path.points.col(channel);
    const ArrayXXd derived = is_under_log ? derive(values.log()).exp().eval() : derive(values);
    all.resize(derived.rows(), derived.cols() * path.channels());
    all(Eigen::indexing::all, Eigen::seqN(channel, derived.cols(), path.channels())) = derived;
  }
  return all;
}

Path only_rows(const Path& path, const Rows& rows) {
  Path picked = path.slice(0, 1);
  picked.points = path.points(rows, Eigen::indexing::all);
  picked.times.resize(path.times.empty() ? 0 : rows.size());
  for (std::size_t row = 0; row < picked.times.size(); ++row) {
    picked.times[row] = path.times[static_cast<std::size_t>(rows[row])];
  }
  return picked;
}

Path with_detail(const Path& path, const Viewer& viewer) {
  // Half the points are a quarter of the cells, which makes up for four times the channels.
  Path whole = averaged(path, std::max(viewer.most_points / 2, 2));
  whole.points.conservativeResize(Eigen::NoChange, (1 + kOctaves) * path.channels());
  whole.points.rightCols(kOctaves * path.channels()) = of_each_channel(
      path, viewer.is_under_log, [&](const ArrayXd& values) { return octaves_of(values, whole.length()); });
  return whole;
}

Path spectrum_of(const Path& path, const Viewer& viewer) {
  const Index bands =
      std::clamp<Index>(path.length() / 2, 1, viewer.most_points > 0 ? viewer.most_points : INT32_MAX);
  return {.points = of_each_channel(path, viewer.is_under_log,
                                    [&](const ArrayXd& values) { return bands_of(values, bands); }),
          .name = path.name,
          .label = path.label};
}

/// Without the points between its shapes, if they leave any. Its shapes are then the same again.
Path excerpts_of(const Path& path, Index most_shapes) {
  if (most_shapes == 0 || path.length() <= most_shapes * kPointsOfShape) {
    return path;
  }
  Rows rows;
  for (const Index start : starts_of_shapes(path.length(), most_shapes)) {
    for (Index point = 0; point < kPointsOfShape; ++point) {
      rows.push_back(start + point);
    }
  }
  return only_rows(path, rows);
}

Path named_abridgement(const Path& path, const Viewer& viewer) {
  switch (viewer.aspect) {
    case Aspect::kDetail:
      return with_detail(path, viewer);
    case Aspect::kSpectrum:
      return spectrum_of(path, viewer);
    case Aspect::kFineShapes:
      return excerpts_of(path, viewer.most_points);
    case Aspect::kCoarseShapes: {
      const Path shorter = averaged(path, viewer.most_points);
      return averaged(shorter, (shorter.length() + 1) / 2);
    }
    default:
      return averaged(path, viewer.most_points);
  }
}

}  // namespace

Viewer Viewer::of(const Predictor& predictor, Aspect aspect) {
  return {aspect, predictor.most_points, predictor.kernels.front().options.transforms.log};
}

Path Viewer::abridged(const Path& path) const {
  Path shorter = named_abridgement(path, *this);
  if (aspect != Aspect::kPath) {
    shorter.channel_names.clear();
  }
  return shorter;
}

Path Viewer::unfolded(Path abridged) const {
  if (!is_of_shapes(aspect)) {
    return abridged;
  }
  const Rows starts = starts_of_shapes(abridged.length(), most_points);
  Path shapes = only_rows(abridged, starts);
  shapes.points = of_each_channel(abridged, is_under_log,
                                  [&](const ArrayXd& values) { return shapes_of(values, starts); });
  return shapes;
}

PathSet Viewer::seen(std::span<const Path* const> paths) const {
  PathSet all(paths.size());
  std::ranges::transform(paths, all.begin(), [&](const Path* path) { return unfolded(abridged(*path)); });
  return all;
}

std::vector<std::string> Viewer::names_in(const Path& path) const {
  if (aspect == Aspect::kPath) {
    return path.channel_names;
  }
  std::vector<std::string> names;
  const auto add = [&](const std::string& suffix) {
    for (Index channel = 0; channel < path.channels(); ++channel) {
      names.push_back(path.channel_name(channel) + suffix);
    }
  };
  if (is_of_shapes(aspect)) {
    for (int point = 1; point <= kPointsOfShape; ++point) {
      add(fmt::format(" shape {}", point));
    }
    return names;
  }
  add(aspect == Aspect::kSpectrum ? " spectrum" : "");
  for (int octave = 1; octave < abridged_channels_in(aspect); ++octave) {
    add(fmt::format(" detail {}", octave));
  }
  return names;
}

}  // namespace detail
}  // namespace sigscope
