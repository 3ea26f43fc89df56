// Part of cpu_solver.cpp: the innermost loop.

/// Rows advanced together, so that their chains of dependent operations overlap.
constexpr int kRowsAtOnce = 4;

/// Memory that will be needed next: a tile of a matrix for each lane. Where each cell has a gram entry of its
/// own, a walk takes about as long as fetching those, and so does both at once.
template <class Real>
struct Lookahead {
  Streams<Real, const double> corners{};
  std::int64_t row_stride = 0;  ///< 0 if there is nothing to fetch.

  /// Over the columns of a walk, covers each line of its rows once.
  HWY_INLINE void fetch(int first_row, int column) const {
    constexpr int kLine = 8;
    constexpr int kRowsEach = (kRowsAtOnce * kLaneCount<Real> + kLine - 1) / kLine;
    SIGSCOPE_UNROLL
    for (int index = 0; index < kRowsEach; ++index) {
      const auto row = static_cast<unsigned>(column % kLine * kRowsEach + index);
      hwy::Prefetch(corners[row / kRowsAtOnce % kLaneCount<Real>] +
                    (first_row + row % kRowsAtOnce) * row_stride + (column | (kLine - 1)));
    }
  }
};

template <class Cell, class Direction, int kGramRows, bool kUnrefined, class Edges, class Step>
HWY_INLINE void walk_rows(const Block& block, int first_row, int columns, const typename Cell::Real* z,
                          int z_stride, Edges& edges, const Lookahead<typename Cell::Real>& ahead,
                          const Step& step) {
  using Real = typename Cell::Real;
  constexpr bool kReversed = Direction::kReversed;
  std::array<typename Direction::Side, kRowsAtOnce> sides;
  std::array<const Real*, kGramRows> z_rows;
#pragma GCC unroll 4
  for (int row = 0; row < kRowsAtOnce; ++row) {
    sides[row] = edges.sides[first_row + row];
    z_rows[row % kGramRows] = z + std::ptrdiff_t{(first_row + row) >> block.row_shift} * z_stride;
  }

  const int shift = kUnrefined ? 0 : block.column_shift;
  const int entries = groups_covering(columns, shift);
  for (int walked = 0; walked < entries; ++walked) {
    const int entry = kReversed ? entries - 1 - walked : walked;
    if (kUnrefined && ahead.row_stride > 0) {
      ahead.fetch(first_row, entry);
    }
    std::array<Real, kGramRows> entry_z;
    std::array<typename Cell::Coefficients, kGramRows> coefficients;
#pragma GCC unroll 4
    for (int row = 0; row < kGramRows; ++row) {
      entry_z[row] = z_rows[row][entry];
      coefficients[row] = Cell::coefficients(entry_z[row]);
    }
    const int begin = entry << shift;
    const int count = kUnrefined ? 1 : std::min(columns - begin, 1 << shift);
    for (int offset = 0; offset < count; ++offset) {
      const int column = begin + (kReversed ? count - 1 - offset : offset);
      typename Direction::Top top = edges.tops[column];
#pragma GCC unroll 4
      for (int index = 0; index < kRowsAtOnce; ++index) {
        const int row = kReversed ? kRowsAtOnce - 1 - index : index;
        step(first_row + row, column, entry_z[row % kGramRows], coefficients[row % kGramRows], top,
             sides[row]);
      }
      edges.tops[column] = top;
    }
  }
#pragma GCC unroll 4
  for (int row = 0; row < kRowsAtOnce; ++row) {
    edges.sides[first_row + row] = sides[row];
  }
}

/// Calls `step(row, column, z, coefficients, top, side)` on each cell of a group, in the direction's order.
template <class Cell, class Direction, class Group, class Array, class Edges, class Step>
HWY_NOINLINE void walk_tiles(const Block& block, const Group& group, const Array& z, Edges& edges,
                             const Lookahead<typename Cell::Real>& ahead, const Step step) {
  for (int walked = 0; walked < group.rows; walked += kRowsAtOnce) {
    const int row = Direction::kReversed ? group.rows - kRowsAtOnce - walked : walked;
    if (Cell::kIsLight && 1 << block.row_shift >= kRowsAtOnce) {
      walk_rows<Cell, Direction, 1, false>(block, row, group.columns, z.data, z.stride, edges, ahead, step);
    } else if (Cell::kIsLight && block.column_shift == 0) {
      walk_rows<Cell, Direction, kRowsAtOnce, true>(block, row, group.columns, z.data, z.stride, edges, ahead,
                                                    step);
    } else {
      walk_rows<Cell, Direction, kRowsAtOnce, false>(block, row, group.columns, z.data, z.stride, edges,
                                                     ahead, step);
    }
  }
}
