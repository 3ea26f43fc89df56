#pragma once

#include "sigscope/grid.hpp"

namespace sigscope::test {

struct PlainSolution {
  RowMatrix grid;
  RowMatrix gram_gradient;

  [[nodiscard]] double kernel() const { return grid(grid.rows() - 1, grid.cols() - 1); }
};

/// The scheme as textbooks write it, in two loops and extended precision. It shares no code with the engine.
PlainSolution solve_plainly(const RowMatrix& gram, int row_order, int column_order);

/// The true grid at 2^order steps per segment, from the full table of each cell's series: of degree 24, on
/// cells with |z| at most 1/4, in extended precision.
RowMatrix true_grid(const RowMatrix& gram, int order = 0);

}  // namespace sigscope::test
