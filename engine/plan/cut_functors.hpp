// From a gram to that of the same paths with long segments cut into pieces, and back, for `for_each`. A path
// is straight in feature space, so each piece has an equal share of its segment's entries.
#pragma once

#include "solve/gram_source.hpp"

namespace sigscope::detail {

/// How the paths on one side of some pairs are cut. Each has a run of `words`: every segment's first piece,
/// the count of the pieces, and then every piece's segment. Pieces that only pad the path repeat its last
/// segment.
struct Cuts {
  const int* words = nullptr;
  const int* run_of_pair = nullptr;
  std::int64_t segments = 0;
  std::int64_t pieces = 0;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE const int* first_pieces(std::int64_t pair) const {
    return words + run_of_pair[pair] * (segments + 1 + pieces);
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int segment_of(std::int64_t pair, std::int64_t piece) const {
    return first_pieces(pair)[segments + 1 + piece];
  }
};

/// A part of the cut gram, and the part of the whole segments' gram that it lies in.
struct CutRanges {
  Cuts x;
  Cuts y;
  BatchRange cut;
  BatchRange whole;
};

/// An index for each entry of the cut part.
struct SpreadGram {
  CutRanges ranges;
  BatchView<const double> whole;
  double* cut;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const std::int64_t line = index / ranges.cut.columns;
    const std::int64_t pair = ranges.cut.first_pair + line / ranges.cut.rows;
    const std::int64_t row = ranges.cut.first_row + line % ranges.cut.rows;
    const std::int64_t column = ranges.cut.first_column + index % ranges.cut.columns;
    const int down = ranges.x.segment_of(pair, row);
    const int across = ranges.y.segment_of(pair, column);
    const int* rows = ranges.x.first_pieces(pair) + down;
    const int* columns = ranges.y.first_pieces(pair) + across;
    const double entry = whole.row(pair - ranges.cut.first_pair,
                                   down - ranges.whole.first_row)[across - ranges.whole.first_column];
    cut[index] = row < rows[1] && column < columns[1]
                     ? entry / (static_cast<double>(rows[1] - rows[0]) * (columns[1] - columns[0]))
                     : 0;
  }
};

/// The adjoint, with an index for each entry of the whole segments' part.
struct GatherGram {
  CutRanges ranges;
  BatchView<const double> cut;
  double* whole;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const BatchRange& part = ranges.cut;
    const std::int64_t line = index / ranges.whole.columns;
    const std::int64_t pair = line / ranges.whole.rows;
    const int* rows =
        ranges.x.first_pieces(part.first_pair + pair) + ranges.whole.first_row + line % ranges.whole.rows;
    const int* columns = ranges.y.first_pieces(part.first_pair + pair) + ranges.whole.first_column +
                         index % ranges.whole.columns;
    double sum = 0;
    for (std::int64_t row = std::max<std::int64_t>(rows[0] - part.first_row, 0);
         row < std::min(rows[1] - part.first_row, part.rows); ++row) {
      for (std::int64_t column = std::max<std::int64_t>(columns[0] - part.first_column, 0);
           column < std::min(columns[1] - part.first_column, part.columns); ++column) {
        sum += cut.row(pair, row)[column];
      }
    }
    whole[index] = sum / (static_cast<double>(rows[1] - rows[0]) * (columns[1] - columns[0]));
  }
};

}  // namespace sigscope::detail
