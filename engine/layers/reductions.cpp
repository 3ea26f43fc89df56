#include "layers/reductions.hpp"

#include <algorithm>

namespace sigscope::detail {

Pooler::Pooler(const ImageAxis& rows, const ImageAxis& columns)
    : image_{rows, columns, RowMatrix(rows.bins(), columns.bins()),
             RowMatrix::Constant(rows.bins(), columns.bins(), INFINITY),
             RowMatrix::Constant(rows.bins(), columns.bins(), -INFINITY)} {}

void Pooler::add(std::int64_t row, std::int64_t first_column, std::span<const double> values) {
  const Eigen::Map<const Eigen::ArrayXd> run(values.data(), std::ssize(values));
  const bool may_have_nan = std::isnan(run.sum());
  const std::int64_t row_bin = image_.rows.bin_of(row);
  const bool is_sampled = row == image_.rows.sampled_node(row_bin);
  for (std::int64_t from = 0, bin = image_.columns.bin_of(first_column); from < run.size(); ++bin) {
    const std::int64_t last = image_.columns.sampled_node(bin) - first_column;
    const auto part = run.segment(from, std::min(last + 1, run.size()) - from);
    double& lowest = image_.lowest(row_bin, bin);
    double& highest = image_.highest(row_bin, bin);
    // With a NaN as their first argument, these keep it.
    lowest = std::min(lowest, part.minCoeff());
    highest = std::max(highest, part.maxCoeff());
    if (may_have_nan && part.hasNaN()) {
      lowest = highest = NAN;
    }
    if (is_sampled && last < run.size()) {
      image_.samples(row_bin, bin) = run[last];
    }
    from += part.size();
  }
}

void Tally::add(std::int64_t row, std::int64_t first_column, std::span<const double> values) {
  const auto is_finite = [](double value) { return std::isfinite(value); };
  for (auto from = values.begin(); from != values.end();) {
    const auto start = std::find_if(from, values.end(), is_finite);
    totals_.not_finite += start - from;
    from = std::find_if_not(start, values.end(), is_finite);
    if (from != start) {
      add_finite(row, first_column + (start - values.begin()), {&*start, from - start});
    }
  }
}

/// Merges the run's own mean and squares into the total's, as a plain sum of squares would cancel.
void Tally::add_finite(std::int64_t row, std::int64_t first_column,
                       const Eigen::Map<const Eigen::ArrayXd>& values) {
  Eigen::Index place = 0;
  if (totals_.finite == 0 || values.minCoeff() < totals_.lowest.value) {
    const double lowest = values.minCoeff(&place);
    totals_.lowest = {row, first_column + place, lowest};
  }
  if (totals_.finite == 0 || values.maxCoeff() > totals_.highest.value) {
    const double highest = values.maxCoeff(&place);
    totals_.highest = {row, first_column + place, highest};
  }
  const auto count = static_cast<long double>(values.size());
  const auto before = static_cast<long double>(totals_.finite);
  const long double mean = values.cast<long double>().mean();
  const long double shift = mean - mean_;
  squares_ +=
      (values.cast<long double>() - mean).square().sum() + shift * shift * before * count / (before + count);
  mean_ += shift * count / (before + count);
  totals_.finite += values.size();
}

LayerStatistics Tally::statistics() const {
  LayerStatistics result = totals_;
  if (result.finite > 0) {
    const auto count = static_cast<long double>(result.finite);
    result.mean = static_cast<double>(mean_);
    result.sum = static_cast<double>(mean_ * count);
    result.deviation = static_cast<double>(std::sqrt(squares_ / count));
  }
  return result;
}

}  // namespace sigscope::detail
