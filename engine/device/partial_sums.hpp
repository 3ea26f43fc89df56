#pragma once

#include <cstdint>

#include "device/block.hpp"

namespace sigscope::detail {

/// A replayed tile sums the gradient over its share of each gram entry. Where an entry is larger than a tile,
/// the shares are stored as parts and added up afterwards in a fixed order, which keeps atomics out of the
/// sums.
struct PartialSums {
  int row_shift = 0;  ///< log2 of the cells in a part.
  int column_shift = 0;
  int rows = 0;  ///< Parts in the block.
  int columns = 0;
  bool needs_folding = false;
  BatchView<double> parts;  ///< The block's gradient itself, unless `needs_folding`.

  PartialSums(const Block& block, int tile_row_shift, int tile_column_shift)
      : row_shift(block.row_shift < tile_row_shift ? block.row_shift : tile_row_shift),
        column_shift(block.column_shift < tile_column_shift ? block.column_shift : tile_column_shift),
        rows(groups_covering(block.rows, row_shift)),
        columns(groups_covering(block.columns, column_shift)),
        needs_folding(row_shift < block.row_shift || column_shift < block.column_shift),
        parts(needs_folding ? BatchView<double>{nullptr, columns, std::int64_t{rows} * columns}
                            : block.gradient.entries) {}

  [[nodiscard]] std::int64_t scratch_entries(const Block& block) const {
    return needs_folding ? block.pairs * parts.pair_stride : 0;
  }

  /// The sum of every `stride`-th part of a gram entry, from the `first`.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double fold(const Block& block, int pair, int row, int column, int first,
                                                 int stride) const {
    const int down = block.row_shift - row_shift;
    const int across = block.column_shift - column_shift;
    const int height = rows < (1 << down) ? rows : 1 << down;
    const int width = columns < (1 << across) ? columns : 1 << across;
    double sum = 0;
    for (std::int64_t part = first; part < std::int64_t{height} * width; part += stride) {
      sum += parts.row(pair, (row << down) + part / width)[(column << across) + part % width];
    }
    return sum;
  }
};

/// What turns a sum of d kernel / d z into an entry of the gradient.
SIGSCOPE_HOST_DEVICE double gradient_factor(const Block& block, int pair) {
  return block.weights == nullptr ? block.gram_scale : block.gram_scale * block.weights[pair];
}

SIGSCOPE_HOST_DEVICE void store_folded(const Block& block, int pair, int row, int column, double sum) {
  double& entry = block.gradient.entries.row(pair, row)[column];
  entry = block.gradient.accumulate ? entry + sum : sum;
}

}  // namespace sigscope::detail
