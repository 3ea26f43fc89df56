#include "layers/operands.hpp"

#include <algorithm>
#include <utility>

#include "model/room.hpp"

namespace sigscope::detail {
namespace {

/// The same nodes in a grid that is `shift` orders finer, with those between them.
NodeAxis refined_axis(const NodeAxis& axis, int shift) {
  return {axis.begin << shift, ((axis.end - 1) << shift) + 1};
}

/// The cell that leads up to a node, or the first.
std::int64_t cell_at(const LayerAxis& axis, std::int64_t index) {
  return axis.of_segments ? index : std::max<std::int64_t>(index - 1, 0) >> axis.order;
}

}  // namespace

GridOperand::GridOperand(const GridRecipe& recipe, const PlacedRegion& place)
    : row_shift_(recipe.pair.x.order - place.rows.order),
      column_shift_(recipe.pair.y.order - place.columns.order),
      values_(place.region.columns.bins()),
      grid_(
          recipe.options, recipe.pair, recipe.plan,
          {refined_axis(place.region.rows, row_shift_), refined_axis(place.region.columns, column_shift_)}) {}

const double* GridOperand::row(std::int64_t index, const Progress& progress) {
  const double* nodes = grid_.row(index << row_shift_, progress).data();
  if (column_shift_ == 0) {
    return nodes;
  }
  values_ =
      Eigen::ArrayXd::Map(nodes, values_.size(), Eigen::InnerStride<>(Eigen::Index{1} << column_shift_));
  return values_.data();
}

CellOperand::CellOperand(LayerKind kind, const GridRecipe& recipe, const PlacedRegion& place,
                         const RowMatrix& held)
    : kind_(kind),
      recipe_(recipe),
      place_(place),
      cells_(&held),
      cells_region_{{0, held.rows()}, {0, held.cols()}},
      values_(place.region.columns.bins()) {}

const double* CellOperand::row(std::int64_t index, const Progress& progress) {
  const std::int64_t cell_row = cell_at(place_.rows, index);
  if (std::exchange(cell_row_, cell_row) != cell_row) {
    if (!cells_region_.rows.contains(cell_row)) {
      fetch_from(cell_row, progress);
    }
    const auto cells = cells_->row(cell_row - cells_region_.rows.begin);
    for (std::int64_t column = place_.region.columns.begin; double& value : values_) {
      value = cells[cell_at(place_.columns, column++) - cells_region_.columns.begin];
    }
  }
  return values_.data();
}

void CellOperand::fetch_from(std::int64_t cell_row, const Progress& progress) {
  constexpr std::int64_t kEntriesPerBand = 1 << 22;
  const Region& region = place_.region;
  const NodeAxis columns{cell_at(place_.columns, region.columns.begin),
                         cell_at(place_.columns, region.columns.end - 1) + 1};
  const std::int64_t end = cell_at(place_.rows, region.rows.end - 1) + 1;
  const bool is_gram = kind_ == LayerKind::kGram;
  // Each band of a sensitivity would cost a whole solve.
  cells_region_ = {
      {cell_row, is_gram ? std::min(end, cell_row + divide_up(kEntriesPerBand, columns.bins())) : end},
      columns};
  fetched_ = gathered(kind_, cells_region_, [&](const RunConsumer& store) {
    (is_gram ? gram_runs : sensitivity_runs)(recipe_.options, recipe_.pair, cells_region_, store, progress);
  });
  cells_ = &fetched_;
}

RowMatrix gathered(LayerKind kind, const Region& region,
                   const std::function<void(const RunConsumer&)>& produce) {
  RowMatrix entries = allocate_matrix(name_of(kind), region.rows.bins(), region.columns.bins());
  produce([&](std::int64_t row, std::int64_t first_column, std::span<const double> values) {
    std::ranges::copy(values, &entries(row - region.rows.begin, first_column - region.columns.begin));
  });
  return entries;
}

}  // namespace sigscope::detail
