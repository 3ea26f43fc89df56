#include "layers/reductions.hpp"

#include <algorithm>

namespace sigscope::detail {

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
