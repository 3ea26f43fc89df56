#pragma once

#include <cstdint>

#include "solve/solver.hpp"

namespace sigscope::detail {

/// How a problem is cut into blocks. Only a single pair is ever cut within its grid.
struct Partition {
  /// The cells to solve: the whole grid, or the part that a window depends on.
  std::int64_t rows = 0;
  std::int64_t columns = 0;
  /// Each either spans the grid or is a power of two.
  std::int64_t block_rows = 0;
  std::int64_t block_columns = 0;
  std::int64_t block_pairs = 1;

  [[nodiscard]] std::int64_t blocks_down() const { return divide_up(rows, block_rows); }
  [[nodiscard]] std::int64_t blocks_across() const { return divide_up(columns, block_columns); }
  [[nodiscard]] bool is_cut() const { return block_rows < rows || block_columns < columns; }
};

/// The largest blocks that suit the workspace and the back end's limits.
Partition choose_partition(const Backend& backend, const Problem& problem, const GramSource& source,
                           const Outputs& outputs);

}  // namespace sigscope::detail
