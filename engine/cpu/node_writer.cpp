#include "cpu/node_writer.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
#include <cmath>
#include <functional>

namespace sigscope::detail::cpu {
namespace {

NodeAxis clipped(const NodeAxis& window, std::int64_t begin, std::int64_t end) {
  return {std::max(window.begin, begin), std::min(window.end, end)};
}

/// A tile's nodes that lie in the window, addressed by their place in the grid.
struct VisibleNodes {
  std::int64_t first_row;
  std::int64_t first_column;
  NodeAxis rows;
  NodeAxis columns;
  const double* nodes;
  int stride;

  [[nodiscard]] const double* at(std::int64_t row, std::int64_t column) const {
    return nodes + (row - first_row) * stride + (column - first_column);
  }
};

template <class Better>
void improve(std::int64_t& shared, std::int64_t key, Better better) {
  const std::atomic_ref<std::int64_t> best(shared);
  std::int64_t seen = best.load(std::memory_order_relaxed);
  while (better(key, seen) && !best.compare_exchange_weak(seen, key, std::memory_order_relaxed)) {
  }
}

/// The extremes of each column over some rows, as `ordered_key`s. A NaN takes both places.
struct ColumnExtremes {
  std::array<std::int64_t, 1 << kLargestTileShift> lowest;
  std::array<std::int64_t, 1 << kLargestTileShift> highest;

  ColumnExtremes(const VisibleNodes& visible, std::int64_t begin, std::int64_t end) {
    const auto width = static_cast<std::size_t>(visible.columns.end - visible.columns.begin);
    // As doubles, which every x86-64 compares in vectors, as it does not 64-bit integers.
    std::array<double, 1 << kLargestTileShift> low;
    std::array<double, 1 << kLargestTileShift> high;
    const double* first = visible.at(begin, visible.columns.begin);
    for (std::int64_t row = begin + 1; row < std::max(end, begin + 2); ++row) {
      const double* nodes = visible.at(std::min(row, end - 1), visible.columns.begin);
      const double* low_so_far = row == begin + 1 ? first : low.data();
      const double* high_so_far = row == begin + 1 ? first : high.data();
      for (std::size_t column = 0; column < width; ++column) {
        const double node = nodes[column];
        const double lower = std::min(low_so_far[column], node);
        const double higher = std::max(high_so_far[column], node);
        low[column] = std::isnan(node) ? node : lower;
        high[column] = std::isnan(node) ? node : higher;
      }
    }
    for (std::size_t column = 0; column < width; ++column) {
      lowest[column] = ordered_key(std::bit_cast<std::int64_t>(low[column]));
      highest[column] = ordered_key(std::bit_cast<std::int64_t>(high[column]));
    }
  }
};

/// Pools rows `begin` to `end`, which share a bin. No other tile has a part in a bin that lies within them,
/// so that one needs no atomics.
void pool_rows(const NodeTarget& target, const VisibleNodes& visible, std::int64_t begin, std::int64_t end) {
  const ColumnExtremes extremes(visible, begin, end);
  const std::int64_t row_bin = target.rows.bin_of(begin);
  const bool has_last_row = end - 1 == target.rows.last_node_of(row_bin);
  const bool has_all_rows = end - begin == target.rows.step;
  const double* last_row = visible.at(end - 1, visible.columns.begin);
  const std::int64_t width = visible.columns.end - visible.columns.begin;
  const std::int64_t step = target.columns.step;
  const std::int64_t first_bin = target.columns.bin_of(visible.columns.begin);
  // Columns from here on count from the first that is visible.
  const std::int64_t window_end = target.columns.end - visible.columns.begin;
  std::int64_t bin_end = target.columns.last_node_of(first_bin) + 1 - visible.columns.begin;
  for (std::int64_t from = 0, place = row_bin * target.samples.row_stride + first_bin; from < width;
       ++place) {
    const std::int64_t to = std::min(bin_end, width);
    std::int64_t low = INT64_MAX;
    std::int64_t high = INT64_MIN;
    for (auto column = static_cast<std::size_t>(from), last = static_cast<std::size_t>(to); column < last;
         ++column) {
      low = std::min(low, extremes.lowest[column]);
      high = std::max(high, extremes.highest[column]);
    }
    if (has_all_rows && to - from == step) {
      target.lowest[place] = low;
      target.highest[place] = high;
    } else {
      improve(target.lowest[place], low, std::less());
      improve(target.highest[place], high, std::greater());
    }
    if (has_last_row && to == bin_end) {
      target.samples.data[place] = last_row[to - 1];
    }
    from = to;
    bin_end = std::min(bin_end + step, window_end);
  }
}

/// The nodes of k_grid that end a run of cells.
NodeAxis nodes_after(std::int64_t first_cell, int cells, int split) {
  return {(first_cell >> split) + 1, ((first_cell + cells) >> split) + 1};
}

void write_ones(const NodeTarget& target, int pair, const NodeAxis& rows, const NodeAxis& columns) {
  for (std::int64_t row = std::max(rows.begin, target.rows.begin); row < std::min(rows.end, target.rows.end);
       ++row) {
    const NodeAxis part = clipped(target.columns, columns.begin, columns.end);
    for (std::int64_t column = part.begin; column < part.end; ++column) {
      target.samples.row(pair, row - target.rows.begin)[column - target.columns.begin] = 1;
    }
  }
}

}  // namespace

void write_border(const Block& block, const Tile& tile) {
  const std::int64_t top = block.first_row + tile.first_row;
  const std::int64_t left = block.first_column + tile.first_column;
  const NodeAxis columns = nodes_after(left, tile.columns, block.split);
  if (top == 0) {
    write_ones(block.nodes, tile.pair, {0, 1}, {left == 0 ? 0 : columns.begin, columns.end});
  }
  if (left == 0) {
    write_ones(block.nodes, tile.pair, nodes_after(top, tile.rows, block.split), {0, 1});
  }
}

void write_nodes(const Block& block, const Tile& tile, double* nodes, int stride) {
  const NodeTarget& target = block.nodes;
  const std::int64_t top = block.first_row + tile.first_row;
  const std::int64_t left = block.first_column + tile.first_column;
  const NodeAxis rows = nodes_after(top, tile.rows, block.split);
  const NodeAxis columns = nodes_after(left, tile.columns, block.split);
  const VisibleNodes visible{rows.begin,
                             columns.begin,
                             clipped(target.rows, rows.begin, rows.end),
                             clipped(target.columns, columns.begin, columns.end),
                             nodes,
                             stride};
  if (!target.is_pooled()) {
    write_border(block, tile);
  }
  // Moves the nodes of k_grid together, where others lie between them.
  for (std::int64_t row = rows.begin; row < rows.end && block.split > 0; ++row) {
    for (std::int64_t column = columns.begin; column < columns.end; ++column) {
      nodes[(row - rows.begin) * stride + column - columns.begin] =
          nodes[((row << block.split) - top - 1) * stride + (column << block.split) - left - 1];
    }
  }

  for (std::int64_t row = visible.rows.begin;
       row < visible.rows.end && visible.columns.begin < visible.columns.end;) {
    if (target.is_pooled()) {
      const std::int64_t end =
          std::min(target.rows.last_node_of(target.rows.bin_of(row)) + 1, visible.rows.end);
      pool_rows(target, visible, row, end);
      row = end;
    } else {
      std::copy_n(visible.at(row, visible.columns.begin), visible.columns.end - visible.columns.begin,
                  target.samples.row(tile.pair, row - target.rows.begin) +
                      (visible.columns.begin - target.columns.begin));
      ++row;
    }
  }
}

}  // namespace sigscope::detail::cpu
