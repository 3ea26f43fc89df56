#pragma once

#include "layers/layer_rows.hpp"
#include "sigscope/layers.hpp"

namespace sigscope::detail {

/// Reduces each row and each column of a region, from runs that may come in any order.
class LineTotals {
 public:
  LineTotals(const Region& region, Reduction reduction, int threads);

  void add(std::int64_t row, std::int64_t first_column, std::span<const double> values);
  ReducedLayer take();

 private:
  void reduce_band();

  Region region_;
  Reduction reduction_;
  int threads_;
  /// Two rows each: the sums or maxima, and the counts of finite entries.
  RowMatrix of_rows_;
  RowMatrix of_columns_;
  Region band_region_;  ///< Runs that lie one below the other are reduced together.
  std::vector<double> band_;
};

}  // namespace sigscope::detail
