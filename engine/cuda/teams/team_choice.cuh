// Which schemes teams solve. The others have cells so heavy that a gram in memory costs little beside them.
#pragma once

#include <optional>

#include "cuda/teams/team_cells.cuh"
#include "cuda/teams/team_entries.cuh"

namespace sigscope::detail::cuda {

/// `Narrow` is float if the cell's gram may be formed in that; see `LiftBlock::is_float32`.
template <class Cell, class Narrow = double, class Make>
std::optional<TeamKernel> kernel_for_entries(const Block& block, const Make& make) {
  if (!block.paths.has_points()) {
    return make(static_cast<OfIncrements<Cell, Narrow>*>(nullptr));
  }
  return block.paths.is_float32 ? make(static_cast<OfPoints<Cell, Narrow>*>(nullptr))
                                : make(static_cast<OfPoints<Cell>*>(nullptr));
}

template <int kLevels, bool kForValues, class Make>
std::optional<TeamKernel> kernel_for_levels(const Block& block, const Make& make) {
  using Cell = DiscreteLevels<kLevels, kForValues>;
  if (!block.paths.x.accumulates()) {
    return kernel_for_entries<Cell>(block, make);
  }
  if constexpr (kForValues) {
    return make(static_cast<OfEnds<Cell>*>(nullptr));
  } else {
    return {};
  }
}

template <class Cell, int kOrder, int kHighestOrder, class Make>
std::optional<TeamKernel> kernel_for_order(const Block& block, const Make& make) {
  if constexpr (kOrder > kHighestOrder) {
    return {};
  } else {
    return block.row_shift == kOrder && block.column_shift == kOrder
               ? kernel_for_entries<Refined<Cell, kOrder>,
                                    std::conditional_t<Cell::kIsLight, typename Cell::Real, double>>(block,
                                                                                                     make)
               : kernel_for_order<Cell, kOrder + 1, kHighestOrder>(block, make);
  }
}

/// Calls `make` with a null pointer to the block's type of entry, if there is one.
template <bool kForValues, class Make>
std::optional<TeamKernel> choose_kernel(const Block& block, const Make& make) {
  constexpr int kHighestDegree = 8;
  const Scheme& scheme = block.scheme;
  if (block.paths.kernel.kind == StaticKernelKind::kFormula) {
    return {};
  }
  if (scheme.levels > 0) {
    if (!scheme.is_discrete || scheme.levels > 8 || block.row_shift + block.column_shift > 0) {
      return {};
    }
    return scheme.levels <= 4 ? kernel_for_levels<4, kForValues>(block, make)
                              : kernel_for_levels<8, kForValues>(block, make);
  }
  return visit_cell<double, float>(scheme, [&]<class Cell>(Cell*) -> std::optional<TeamKernel> {
    if constexpr (Cell::kIsLight) {
      return kernel_for_order<Cell, 0, 2>(block, make);
    } else if constexpr (Cell::kIsChecked == kForValues && Cell::kTerms <= kHighestDegree &&
                         Cell::kTerms % 2 == 0) {
      // The planner's series, which are checked for values and not for gradients.
      return kernel_for_order<Cell, 0, 0>(block, make);
    } else {
      return {};
    }
  });
}

}  // namespace sigscope::detail::cuda
