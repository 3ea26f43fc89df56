#include "cpu/cpu_lifter.hpp"

#include <algorithm>

#include "device/moving_arguments.hpp"
#include "device/second_difference.hpp"

namespace sigscope::detail::cpu {
namespace {

constexpr int kBandRows = 64;
constexpr int kPanelColumns = 128;

/// With a row for each of the panel's columns.
template <class Value>
auto transposed_matrix(const Panel<Value>& panel) {
  using Matrix = std::conditional_t<std::is_const_v<Value>, const Eigen::MatrixXd, Eigen::MatrixXd>;
  return Eigen::Map<Matrix, 0, Eigen::OuterStride<>>(panel.data, panel.columns, panel.rows,
                                                     Eigen::OuterStride<>(panel.stride));
}

/// Of accumulating paths, an entry is the static kernel at its lower right corner, and 0 beyond `rows` x
/// `columns`, in the padding.
void fill_ends(const Panel<const double>& values, int rows, int columns, const Panel<double>& gram) {
  for (int row = 0; row < gram.rows; ++row) {
    const int own = row < rows ? std::clamp(columns, 0, gram.columns) : 0;
    std::fill(std::copy_n(values.row(row + 1) + 1, own, gram.row(row)), gram.row(row) + gram.columns, 0);
  }
}

/// The adjoint of that, as `weigh_corners` is of the differences. The gram's gradient is without the padding.
void weigh_ends(const Panel<const double>& gram_gradient, int first_row, int first_column, double factor,
                const double* slopes, const Panel<double>& weights) {
  const BatchView<const double> entries{gram_gradient.data, gram_gradient.stride, 0};
  for (int row = 0; row < weights.rows; ++row) {
    for (int column = 0; column < weights.columns; ++column) {
      weights.row(row)[column] = factor * slopes[row * weights.stride + column] *
                                 end_gradient(gram_gradient.rows, gram_gradient.columns, entries, 0,
                                              first_row + row, first_column + column);
    }
  }
}

}  // namespace

void BandGradient::add_to(const LiftBlock& block, const FeatureGradients& gradients) const {
  const auto add = [&](const Eigen::MatrixXd& part, const FeatureRun& run, double* gradient, int first) {
    if (gradient != nullptr) {
      transposed_matrix(Panel<double>{gradient + run.offset_of(pair) + first, block.channels,
                                      static_cast<int>(part.rows()), run.channel_stride}) += part;
    }
  };
  add(x, block.x, gradients.x, first_row);
  add(y, block.y, gradients.y, 0);
  if (gradients.sigma != nullptr) {
    gradients.sigma[block.x.offset_of(pair)] += sigma;
  }
}

int bands_in(int rows) {
  return divide_up(rows, kBandRows);
}

Lifter::Lifter(const LiftBlock& block, const FeatureGradients& wanted)
    : block_(block), wanted_(wanted), kernel_(block.kernel) {
  for (const Argument argument : wanted_arguments(block.kernel, wanted)) {
    slopes_.emplace_back(block.kernel, argument);
  }
}

Lifter::Run Lifter::run_of(int index, int count, int longest) {
  const std::int64_t runs = divide_up(count, longest);
  const auto start_of = [&](std::int64_t run) { return static_cast<int>(run * count / runs); };
  return {start_of(index), start_of(index + 1) - start_of(index)};
}

PointRun Lifter::points_of(const FeatureRun& features, int pair, const Run& run) const {
  return {features.data + features.offset_of(pair) + run.first, block_.channels, run.count,
          features.channel_stride};
}

void Lifter::fill_band(int pair, int band, const Panel<double>& gram) {
  const int extra = block_.has_points() ? 1 : 0;
  const Run rows = run_of(band, gram.rows, kBandRows);
  const PointRun x = points_of(block_.x, pair, {rows.first, rows.count + extra});
  for (int panel = 0; panel < divide_up(gram.columns, kPanelColumns); ++panel) {
    const Run columns = run_of(panel, gram.columns, kPanelColumns);
    const PointRun y = points_of(block_.y, pair, {columns.first, columns.count + extra});
    const Panel<double> entries = gram.part(rows.first, rows.count, columns.first, columns.count);
    if (!block_.has_points()) {
      fill_arguments(x, y, false, entries);
      continue;
    }
    const Panel<double> values = values_.reserve(x.columns, y.columns);
    kernel_.evaluate(x, y, values);
    if (block_.x.accumulates()) {
      fill_ends(values.read_only(), block_.x.steps_of(pair) - rows.first,
                block_.y.steps_of(pair) - columns.first, entries);
    } else {
      fill_second_differences(values.read_only(), entries);
    }
  }
}

void Lifter::chain_band(int pair, int band, const Panel<const double>& gram_gradient, BandGradient& result) {
  const Run rows = run_of(band, block_.x.count, kBandRows);
  const PointRun x = points_of(block_.x, pair, rows);
  result.pair = pair;
  result.first_row = rows.first;
  result.x.setZero(rows.count, wanted_.x != nullptr ? block_.channels : 0);
  result.y.setZero(block_.y.count, wanted_.y != nullptr ? block_.channels : 0);
  result.sigma = 0;
  for (int panel = 0; panel < divide_up(block_.y.count, kPanelColumns); ++panel) {
    const Run columns = run_of(panel, block_.y.count, kPanelColumns);
    const PointRun y = points_of(block_.y, pair, columns);
    if (!block_.has_points()) {
      add_panel(kDot, gram_gradient.part(rows.first, rows.count, columns.first, columns.count), x, y,
                columns.first, result);
      continue;
    }
    const Panel<double> weights = weights_.reserve(rows.count, columns.count);
    for (PanelFunction& slope : slopes_) {
      const Panel<double> slopes = values_.reserve(rows.count, columns.count);
      slope.evaluate(x, y, slopes);
      if (block_.x.accumulates()) {
        weigh_ends(gram_gradient.part(0, block_.x.steps_of(pair), 0, block_.y.steps_of(pair)), rows.first,
                   columns.first, slope.factor(), slopes.data, weights);
      } else {
        weigh_corners(gram_gradient, rows.first, columns.first, slope.factor(), slopes.data, weights);
      }
      add_panel(slope.slope().value_or(kDot), weights.read_only(), x, y, columns.first, result);
    }
  }
}

void Lifter::add_panel(Argument argument, const Panel<const double>& weights, const PointRun& x,
                       const PointRun& y, int first_column, BandGradient& result) {
  const bool is_of_both = argument == kDot || argument == kR2;
  const auto pulled_back = [&](const Panel<const double>& by_own, const PointRun& other,
                               const PointRun& own) {
    const Panel<double> sums = sums_.reserve(own.rows, own.columns);
    pull_back_arguments(by_own, other, own, argument == kR2, sums);
    return transposed_matrix(sums);
  };
  auto to_y = result.y.middleRows(first_column, y.columns);
  if (is_of_both && wanted_.x != nullptr) {
    const Panel<double> turned = values_.reserve(weights.columns, weights.rows);
    transpose_panel(weights, turned);
    result.x += pulled_back(turned.read_only(), y, x);
  }
  if (is_of_both && wanted_.y != nullptr) {
    to_y += pulled_back(weights, x, y);
  }
  if (argument == kXx) {
    result.x += (2 * transposed_matrix(weights).colwise().sum()).asDiagonal() * transposed_matrix(x);
  } else if (argument == kYy) {
    to_y += (2 * transposed_matrix(weights).rowwise().sum()).asDiagonal() * transposed_matrix(y);
  } else if (argument == kSigma) {
    result.sigma += transposed_matrix(weights).sum();
  }
}

}  // namespace sigscope::detail::cpu
