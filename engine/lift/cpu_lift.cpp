#include "lift/cpu_lift.hpp"

#include <tbb/parallel_for.h>

#include <Eigen/Core>
#include <algorithm>
#include <vector>

#include "lift/cpu_arguments.hpp"
#include "lift/static_kernel.hpp"

namespace sigscope::detail::cpu {
namespace {

/// Rows per task. Fixed, so that sums come out the same on any number of threads.
constexpr int kBandRows = 64;

using Features = Eigen::Map<const Eigen::MatrixXd, 0, Eigen::OuterStride<>>;
using FeatureGradient = Eigen::Map<Eigen::MatrixXd, 0, Eigen::OuterStride<>>;

struct PairFeatures {
  Features x;
  Features y;

  PairFeatures(const LiftBlock& block, int pair) : x(of(block, block.x, pair)), y(of(block, block.y, pair)) {}

  static Features of(const LiftBlock& block, const FeatureRun& run, int pair) {
    return {run.data + run.offset_of(pair), run.count, block.channels,
            Eigen::OuterStride<>(run.channel_stride)};
  }
};

void values_of_row(const LiftBlock& block, int pair, int row, Eigen::ArrayXd& values) {
  arguments_of_row(block, pair, row, values.data());
  if (block.kernel.kind == StaticKernelKind::kRbf) {
    exponentiate(rbf_rate(block.kernel), block.y.count, values.data());
    return;
  }
  for (double& value : values.head(block.y.count)) {
    value = static_value(block.kernel, value);
  }
}

void fill_band(const LiftBlock& block, int pair, int first_row, const BatchView<double>& gram) {
  const int end_row = std::min(first_row + kBandRows, block.rows());
  if (!block.is_differenced()) {
    for (int row = first_row; row < end_row; ++row) {
      arguments_of_row(block, pair, row, gram.row(pair, row));
    }
    return;
  }
  Eigen::ArrayXd above = Eigen::ArrayXd::Zero(block.y.count + kMostLanes);
  Eigen::ArrayXd below = above;
  for (int row = first_row; row <= end_row; ++row) {
    above.swap(below);
    values_of_row(block, pair, row, below);
    for (int column = 0; column < block.columns() && row > first_row; ++column) {
      gram.row(pair, row - 1)[column] =
          second_difference(above[column], above[column + 1], below[column], below[column + 1]);
    }
  }
}

/// The derivative with respect to the static kernel's argument, along one row.
void argument_gradients(const LiftBlock& block, const BatchView<const double>& gram_gradient, int pair,
                        int row, Eigen::ArrayXd& result) {
  if (!block.is_differenced()) {
    result = Eigen::Map<const Eigen::ArrayXd>(gram_gradient.row(pair, row), block.columns());
    return;
  }
  arguments_of_row(block, pair, row, result.data());
  for (int column = 0; column < block.y.count; ++column) {
    result[column] =
        static_slope(block.kernel, result[column]) * corner_gradient(block, gram_gradient, pair, row, column);
  }
}

/// What one band of rows adds to each path's gradient.
struct BandGradient {
  Eigen::MatrixXd x;
  Eigen::MatrixXd y;
};

BandGradient chain_band(const LiftBlock& block, const BatchView<const double>& gram_gradient, int pair,
                        int first_row) {
  const PairFeatures features(block, pair);
  BandGradient band{Eigen::MatrixXd(std::min(kBandRows, block.x.count - first_row), block.channels),
                    Eigen::MatrixXd::Zero(block.y.count, block.channels)};
  Eigen::ArrayXd weights(block.y.count);
  for (int row = 0; row < band.x.rows(); ++row) {
    argument_gradients(block, gram_gradient, pair, first_row + row, weights);
    for (int channel = 0; channel < block.channels; ++channel) {
      const double x = features.x(first_row + row, channel);
      const auto y = features.y.col(channel).array();
      if (block.kernel.is_radial()) {
        band.x(row, channel) = 2 * (weights * (x - y)).sum();
        band.y.col(channel).array() += 2 * weights * (y - x);
      } else {
        band.x(row, channel) = (weights * y).sum();
        band.y.col(channel).array() += weights * x;
      }
    }
  }
  return band;
}

FeatureGradient gradient_of(const LiftBlock& block, const FeatureRun& run, double* gradient, int pair) {
  return {gradient + run.offset_of(pair), run.count, block.channels,
          Eigen::OuterStride<>(run.channel_stride)};
}

}  // namespace

void fill_gram(const LiftBlock& block, const BatchView<double>& gram) {
  const std::int64_t bands = divide_up(block.rows(), kBandRows);
  tbb::parallel_for(std::int64_t{0}, bands * block.pairs, [&](std::int64_t task) {
    fill_band(block, static_cast<int>(task / bands), static_cast<int>(task % bands) * kBandRows, gram);
  });
}

void chain_rule(const LiftBlock& block, const BatchView<const double>& gram_gradient,
                const FeatureGradients& gradients) {
  // Bands are computed a round at a time, then added in order: pairs may share a path.
  constexpr std::int64_t kTasksPerRound = 128;
  const std::int64_t bands = divide_up(block.x.count, kBandRows);
  const std::int64_t tasks = bands * block.pairs;
  const auto pair_of = [&](std::int64_t task) { return static_cast<int>(task / bands); };
  const auto row_of = [&](std::int64_t task) { return static_cast<int>(task % bands) * kBandRows; };
  std::vector<BandGradient> results(static_cast<std::size_t>(std::min(kTasksPerRound, tasks)));
  for (std::int64_t first = 0; first < tasks; first += kTasksPerRound) {
    const std::int64_t end = std::min(first + kTasksPerRound, tasks);
    tbb::parallel_for(first, end, [&](std::int64_t task) {
      results[static_cast<std::size_t>(task - first)] =
          chain_band(block, gram_gradient, pair_of(task), row_of(task));
    });
    for (std::int64_t task = first; task < end; ++task) {
      const BandGradient& band = results[static_cast<std::size_t>(task - first)];
      gradient_of(block, block.x, gradients.x, pair_of(task)).middleRows(row_of(task), band.x.rows()) +=
          band.x;
      gradient_of(block, block.y, gradients.y, pair_of(task)) += band.y;
    }
  }
}

}  // namespace sigscope::detail::cpu
