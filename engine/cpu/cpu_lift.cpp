#include "cpu/cpu_lift.hpp"

#include <tbb/parallel_for.h>

#include <Eigen/Core>
#include <algorithm>
#include <vector>

#include "cpu/cpu_arguments.hpp"
#include "cpu/cpu_kernel_rows.hpp"
#include "device/moving_arguments.hpp"
#include "device/static_kernel.hpp"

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

void fill_band(const KernelFunction& kernel, int pair, int first_row, const BatchView<double>& gram) {
  const LiftBlock& block = kernel.block;
  const int end_row = std::min(first_row + kBandRows, block.rows());
  if (!block.is_differenced()) {
    for (int row = first_row; row < end_row; ++row) {
      arguments_of_row(block, pair, row, false, gram.row(pair, row));
    }
    return;
  }
  KernelRows values(kernel, pair);
  Eigen::ArrayXd above = Eigen::ArrayXd::Zero(block.y.count);
  Eigen::ArrayXd below = above;
  for (int row = first_row; row <= end_row; ++row) {
    above.swap(below);
    values.evaluate(row, below.data());
    for (int column = 0; column < block.columns() && row > first_row; ++column) {
      gram.row(pair, row - 1)[column] =
          second_difference(above[column], above[column + 1], below[column], below[column + 1]);
    }
  }
}

/// The derivative with respect to one of the static kernel's arguments, along one row.
void argument_gradients(const LiftBlock& block, const BatchView<const double>& gram_gradient, int pair,
                        int row, KernelRows& slopes, Eigen::ArrayXd& result) {
  if (!block.is_differenced()) {
    result = Eigen::Map<const Eigen::ArrayXd>(gram_gradient.row(pair, row), block.columns());
    return;
  }
  slopes.evaluate(row, result.data());
  for (int column = 0; column < block.y.count; ++column) {
    result[column] *= corner_gradient(block.rows(), block.columns(), gram_gradient, pair, row, column);
  }
}

/// What one band of rows adds to each gradient. One that is not wanted is empty.
struct BandGradient {
  Eigen::MatrixXd x;
  Eigen::MatrixXd y;
  double sigma = 0;
};

void add_row(Argument argument, const PairFeatures& features, int point, const Eigen::ArrayXd& weights,
             BandGradient& band) {
  for (int channel = 0; channel < band.x.cols() && argument != kYy; ++channel) {
    const double x = features.x(point, channel);
    const auto y = features.y.col(channel).array();
    double& to_x = band.x(point % kBandRows, channel);
    if (argument == kR2) {
      to_x += 2 * (weights * (x - y)).sum();
    } else {
      to_x += argument == kDot ? (weights * y).sum() : 2 * x * weights.sum();
    }
  }
  for (int channel = 0; channel < band.y.cols() && argument != kXx; ++channel) {
    const double x = features.x(point, channel);
    auto to_y = band.y.col(channel).array();
    if (argument == kDot) {
      to_y += weights * x;
    } else {
      to_y += 2 * weights * (features.y.col(channel).array() - (argument == kR2 ? x : 0));
    }
  }
}

BandGradient chain_band(const LiftBlock& block, const std::vector<KernelFunction>& slopes,
                        const BatchView<const double>& gram_gradient, const FeatureGradients& wanted,
                        int pair, int first_row) {
  const PairFeatures features(block, pair);
  const int height = std::min(kBandRows, block.x.count - first_row);
  BandGradient band{Eigen::MatrixXd::Zero(height, wanted.x != nullptr ? block.channels : 0),
                    Eigen::MatrixXd::Zero(block.y.count, wanted.y != nullptr ? block.channels : 0)};
  Eigen::ArrayXd weights(block.y.count);
  for (const KernelFunction& slope : slopes) {
    KernelRows rows(slope, pair);
    for (int row = first_row; row < first_row + height; ++row) {
      argument_gradients(block, gram_gradient, pair, row, rows, weights);
      if (slope.slope == kSigma) {
        band.sigma += weights.sum();
      } else {
        add_row(slope.slope.value_or(kDot), features, row, weights, band);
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
  const KernelFunction kernel(block);
  const std::int64_t bands = divide_up(block.rows(), kBandRows);
  tbb::parallel_for(std::int64_t{0}, bands * block.pairs, [&](std::int64_t task) {
    fill_band(kernel, static_cast<int>(task / bands), static_cast<int>(task % bands) * kBandRows, gram);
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
  std::vector<KernelFunction> slopes;
  for (const Argument argument : wanted_arguments(block.kernel, gradients)) {
    slopes.emplace_back(block, argument);
  }
  std::vector<BandGradient> results(static_cast<std::size_t>(std::min(kTasksPerRound, tasks)));
  for (std::int64_t first = 0; first < tasks; first += kTasksPerRound) {
    const std::int64_t end = std::min(first + kTasksPerRound, tasks);
    tbb::parallel_for(first, end, [&](std::int64_t task) {
      results[static_cast<std::size_t>(task - first)] =
          chain_band(block, slopes, gram_gradient, gradients, pair_of(task), row_of(task));
    });
    for (std::int64_t task = first; task < end; ++task) {
      const BandGradient& band = results[static_cast<std::size_t>(task - first)];
      if (gradients.x != nullptr) {
        gradient_of(block, block.x, gradients.x, pair_of(task)).middleRows(row_of(task), band.x.rows()) +=
            band.x;
      }
      if (gradients.y != nullptr) {
        gradient_of(block, block.y, gradients.y, pair_of(task)) += band.y;
      }
      if (gradients.sigma != nullptr) {
        gradients.sigma[block.x.offset_of(pair_of(task))] += band.sigma;
      }
    }
  }
}

}  // namespace sigscope::detail::cpu
