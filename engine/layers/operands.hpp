// What a layer's formula reads, a row of a region at a time, from top to bottom.
#pragma once

#include "layers/layer_rows.hpp"
#include "sigscope/layers.hpp"

namespace sigscope::detail {

/// A pair, and how it is solved.
struct GridRecipe {
  Options options;
  RefinedPair pair;
  GridPlan plan{};
};

/// A region of a layer, with where the layer lies.
struct PlacedRegion {
  Region region;
  LayerAxis rows;
  LayerAxis columns;
};

/// One grid, read on the nodes of a layer that may be coarser.
class GridOperand {
 public:
  GridOperand(const GridRecipe& recipe, const PlacedRegion& place);

  /// Valid until the next call.
  const double* row(std::int64_t index, const Progress& progress);
  [[nodiscard]] double fraction_done() const { return grid_.fraction_done(); }

 private:
  int row_shift_;
  int column_shift_;
  Eigen::ArrayXd values_;
  GridRows grid_;
};

/// The gram or the sensitivity, read on the entries of a layer that may be finer.
class CellOperand {
 public:
  /// `held` is the whole of it, if that is at hand, and must outlive this as `recipe` must.
  CellOperand(LayerKind kind, const GridRecipe& recipe, const PlacedRegion& place, const RowMatrix& held);

  const double* row(std::int64_t index, const Progress& progress);

 private:
  void fetch_from(std::int64_t cell_row, const Progress& progress);

  LayerKind kind_;
  const GridRecipe& recipe_;
  PlacedRegion place_;
  RowMatrix fetched_;
  const RowMatrix* cells_;
  Region cells_region_;  ///< What `cells_` holds.
  std::int64_t cell_row_ = -1;
  Eigen::ArrayXd values_;
};

/// Collects a region's runs, which may come in any order. Throws `Error` if it would not fit in memory.
RowMatrix gathered(LayerKind kind, const Region& region,
                   const std::function<void(const RunConsumer&)>& produce);

}  // namespace sigscope::detail
