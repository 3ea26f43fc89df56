#include "pde/cpu/node_writer.hpp"

#include <algorithm>
#include <array>
#include <atomic>
#include <bit>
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

/// Pools rows `begin` to `end`, which share a bin.
void pool_rows(const NodeTarget& target, const VisibleNodes& visible, std::int64_t begin, std::int64_t end) {
  const auto width = static_cast<std::size_t>(visible.columns.end - visible.columns.begin);
  std::array<std::int64_t, 1 << kLargestTileShift> lowest;
  std::array<std::int64_t, 1 << kLargestTileShift> highest;
  std::fill_n(lowest.begin(), width, INT64_MAX);
  std::fill_n(highest.begin(), width, INT64_MIN);
  for (std::int64_t row = begin; row < end; ++row) {
    const double* nodes = visible.at(row, visible.columns.begin);
    for (std::size_t column = 0; column < width; ++column) {
      const std::int64_t key = ordered_key(std::bit_cast<std::int64_t>(nodes[column]));
      lowest[column] = std::min(lowest[column], key);
      highest[column] = std::max(highest[column], key);
    }
  }

  const std::int64_t row_bin = target.rows.bin_of(begin);
  const bool has_last_row = end - 1 == target.rows.last_node_of(row_bin);
  std::int64_t bin = target.columns.bin_of(visible.columns.begin);
  for (std::int64_t column = visible.columns.begin; column < visible.columns.end; ++bin) {
    const std::int64_t last = target.columns.last_node_of(bin);
    const std::int64_t next = std::min(last + 1, visible.columns.end);
    const std::int64_t from = column - visible.columns.begin;
    const std::int64_t to = next - visible.columns.begin;
    const std::int64_t place = row_bin * target.samples.row_stride + bin;
    improve(target.lowest[place], *std::min_element(lowest.begin() + from, lowest.begin() + to), std::less());
    improve(target.highest[place], *std::max_element(highest.begin() + from, highest.begin() + to),
            std::greater());
    if (has_last_row && last < next) {
      target.samples.data[place] = *visible.at(end - 1, last);
    }
    column = next;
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
