// Sums up a region of a layer from runs of its entries, which may come in any order.
#pragma once

#include <span>

#include "sigscope/layers.hpp"

namespace sigscope::detail {

class Tally {
 public:
  void add(std::int64_t row, std::int64_t first_column, std::span<const double> values);
  [[nodiscard]] LayerStatistics statistics() const;

 private:
  void add_finite(std::int64_t row, std::int64_t first_column,
                  const Eigen::Map<const Eigen::ArrayXd>& values);

  LayerStatistics totals_;
  // Wide enough for the sums and squares of any doubles.
  long double mean_ = 0;
  long double squares_ = 0;  ///< Of the distances from the mean.
};

}  // namespace sigscope::detail
