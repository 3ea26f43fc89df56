#include "plan/pooler.hpp"

#include <tbb/parallel_for.h>

#include <algorithm>
#include <limits>
#include <numeric>

#include "base/cpu_threads.hpp"

namespace sigscope::detail {
namespace {

constexpr double kInfinity = std::numeric_limits<double>::infinity();

using Run = Eigen::Map<const Eigen::ArrayXd>;

/// Extremes that are NaN stay so, being the first arguments.
void widen(double& lowest, double& highest, const Run& values) {
  constexpr Eigen::Index kFewestForVectors = 8;
  double low = lowest;
  double high = highest;
  if (values.size() >= kFewestForVectors) {
    low = std::min(low, values.minCoeff());
    high = std::max(high, values.maxCoeff());
  } else {
    for (const double value : values) {
      low = std::min(low, value);
      high = std::max(high, value);
    }
  }
  lowest = low;
  highest = high;
}

}  // namespace

Pooler::Pooler(const ImageAxis& rows, const ImageAxis& columns)
    : image_{rows, columns, RowMatrix(rows.bins(), columns.bins()),
             RowMatrix::Constant(rows.bins(), columns.bins(), kInfinity),
             RowMatrix::Constant(rows.bins(), columns.bins(), -kInfinity)} {}

void Pooler::add(std::int64_t row, std::int64_t first_column, std::span<const double> values) {
  const Run run(values.data(), std::ssize(values));
  const std::int64_t row_bin = image_.rows.bin_of(row);
  const std::int64_t first_bin = image_.columns.bin_of(first_column);
  const std::int64_t window_end = image_.columns.end - first_column;
  const std::int64_t step = image_.columns.step;
  const bool may_have_nan = std::isnan(run.sum());
  double* samples = row == image_.rows.sampled_node(row_bin) ? &image_.samples(row_bin, first_bin) : nullptr;
  double* lowest = &image_.lowest(row_bin, first_bin);
  double* highest = &image_.highest(row_bin, first_bin);
  std::int64_t bin_end = image_.columns.sampled_node(first_bin) + 1 - first_column;
  for (std::int64_t from = 0, bin = 0; from < run.size(); ++bin) {
    const Run part(run.data() + from, std::min(bin_end, run.size()) - from);
    widen(lowest[bin], highest[bin], part);
    if (may_have_nan && part.hasNaN()) {
      lowest[bin] = highest[bin] = NAN;
    }
    from += part.size();
    if (samples != nullptr && from == bin_end) {
      samples[bin] = run[from - 1];
    }
    bin_end = std::min(bin_end + step, window_end);
  }
}

GridImage pooled(const RowMatrix& window, const ImageAxis& rows, const ImageAxis& columns, int threads) {
  // A NaN reaches every node after it, and so the last.
  if (!std::isfinite(window(window.size() - 1))) {
    Pooler pooler(rows, columns);
    for (std::int64_t row = 0; row < window.rows(); ++row) {
      pooler.add(rows.begin + row, columns.begin, {&window(row, 0), static_cast<std::size_t>(window.cols())});
    }
    return pooler.take();
  }
  GridImage image{rows, columns, RowMatrix(rows.bins(), columns.bins()),
                  RowMatrix(rows.bins(), columns.bins()), RowMatrix(rows.bins(), columns.bins())};
  const auto pool_bins = [&](const tbb::blocked_range<std::int64_t>& bins) {
    Eigen::ArrayXd low;
    Eigen::ArrayXd high;
    for (std::int64_t bin = bins.begin(); bin < bins.end(); ++bin) {
      // Down the columns first, which goes in vectors and leaves a single row to go along.
      const std::int64_t last = rows.sampled_node(bin) - rows.begin;
      low = high = window.row(last);
      for (std::int64_t row = bin * rows.step; row < last; ++row) {
        low = low.min(window.row(row).transpose().array());
        high = high.max(window.row(row).transpose().array());
      }
      for (std::int64_t column = 0, from = 0; from < low.size(); ++column, from += columns.step) {
        const std::int64_t to = std::min(from + columns.step, low.size());
        image.samples(bin, column) = window(last, to - 1);
        image.lowest(bin, column) =
            std::accumulate(&low[from], low.data() + to - 1, low[to - 1], std::ranges::min);
        image.highest(bin, column) =
            std::accumulate(&high[from], high.data() + to - 1, high[to - 1], std::ranges::max);
      }
    }
  };
  cpu::run_on(threads,
              [&] { tbb::parallel_for(tbb::blocked_range<std::int64_t>(0, rows.bins(), 16), pool_bins); });
  return image;
}

}  // namespace sigscope::detail
