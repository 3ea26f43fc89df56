// The work on each pair of a tile, for `for_each`.
#pragma once

#include "plan/path_functors.hpp"

#ifdef __CUDACC__
#include <cooperative_groups.h>
#include <cooperative_groups/reduce.h>
#endif

namespace sigscope::detail {

/// `raise_to` for a target that all the indices share. A warp's threads would each wait their turn at it.
SIGSCOPE_HOST_DEVICE void raise_together(double& target, double value) {
#ifdef __CUDA_ARCH__
  namespace groups = cooperative_groups;
  const groups::coalesced_group threads = groups::coalesced_threads();
  value = groups::reduce(threads, std::fmax(value, 0.0), groups::greater<double>());
  if (threads.thread_rank() > 0) {
    return;
  }
#endif
  raise_to(target, value);
}

/// A rectangle of a matrix, whose pairs are numbered row by row.
struct TileShape {
  Pairing pairing = Pairing::kAll;
  std::int64_t first_row = 0;
  int rows = 0;
  std::int64_t first_column = 0;
  int columns = 0;
  int x_paths = 0;  ///< In the whole set.
  int y_paths = 0;
  /// If above 0, each so many rows have `y_paths` columns' paths of their own.
  int rows_per_subset = 0;

  struct Entry {
    int row;
    int column;
  };

  /// It lies on the diagonal of a symmetric matrix, and has the pairs on and above that.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool is_triangle() const {
    return pairing == Pairing::kSymmetric && first_row == first_column;
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int pairs() const {
    return is_triangle() ? rows * (rows + 1) / 2 : rows * columns;
  }
  /// Of the entry or, below the diagonal, of its mirror image.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int pair_at(int row, int column) const {
    if (!is_triangle()) {
      return row * columns + column;
    }
    const int upper = row < column ? row : column;
    return upper * rows - upper * (upper + 1) / 2 + (row + column - upper);
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE Entry entry_of(int pair) const {
    if (!is_triangle()) {
      return {pair / columns, pair % columns};
    }
    // From the end, the rows have 1, 2, 3, ... pairs.
    const int rows_below = static_cast<int>((std::sqrt(8.0 * (pairs() - 1 - pair) + 1) - 1) / 2);
    const int row = rows - 1 - rows_below;
    return {row, row + pair - pair_at(row, row)};
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int x_of(const Entry& entry) const {
    return x_paths == 1 ? 0 : static_cast<int>(first_row + entry.row);
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int y_of(const Entry& entry) const {
    const std::int64_t number =
        pairing == Pairing::kZipped ? first_row + entry.row : first_column + entry.column;
    return (y_paths == 1 ? 0 : static_cast<int>(number)) +
           (rows_per_subset > 0 ? x_of(entry) / rows_per_subset * y_paths : 0);
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool is_diagonal(const Entry& entry) const {
    return is_triangle() && entry.row == entry.column;
  }
};

/// What the device tells the host. Each member only ever rises, and a number counts from 1.
struct Findings {
  double bad_input = 0;
  double has_failures = 0;  ///< Of a tile's pairs; the latest round that had any.
  double overflow = 0;      ///< The number of a pair of the tile, or 1 for the gradient.
  double not_positive = 0;  ///< The number of a path, by its kernel with itself.
  double farthest = 0;      ///< Of a kernel from 1.
  double error = 0;
  double degree = 0;
};

/// Pairs with one key are solved together. Its step is a rung or, for a given degree, the cells' halvings.
struct PairKey {
  static constexpr std::uint32_t kCut = 1U << 7;
  /// These stand alone.
  static constexpr std::uint32_t kSettled = 127;
  static constexpr std::uint32_t kHopeless = 126;
  static constexpr std::uint32_t kRoundingBound = 125;

  std::uint32_t bits;

  static SIGSCOPE_HOST_DEVICE std::uint32_t of(int x_group, int y_group, int step, bool is_cut) {
    return static_cast<std::uint32_t>(x_group << 16 | y_group << 8 | step) | (is_cut ? kCut : 0);
  }
  [[nodiscard]] int x_group() const { return static_cast<int>(bits >> 16); }
  [[nodiscard]] int y_group() const { return static_cast<int>(bits >> 8 & 0xff); }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int step() const { return static_cast<int>(bits & (kCut - 1)); }
  [[nodiscard]] bool is_cut() const { return (bits & kCut) != 0; }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool is_to_solve() const {
    return step() < static_cast<int>(kRoundingBound);
  }
};

/// What the functors know of the set on one side.
struct TileSide {
  const PathPlace* places = nullptr;
  const PathShape* shapes = nullptr;    ///< Null for finite differences.
  const double* own_kernels = nullptr;  ///< Null unless normalising.
};

/// A tile, with an entry for each pair in every array.
struct TilePairs {
  TileShape shape;
  TileSide x;
  TileSide y;
  Solver solver = Solver::kAuto;
  int orders = 0;  ///< Both together.
  Demand demand{};
  Findings* findings = nullptr;
  std::uint32_t* keys = nullptr;
  std::uint8_t* rungs = nullptr;  ///< Of the latest solve.
  double* kernels = nullptr;
  /// If not null, a pair is first solved as if no gradient were wanted, so that asking for one leaves its
  /// value's bits as they are. That value is NaN until it has passed.
  double* first_passed = nullptr;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool awaits_value(int pair) const {
    return first_passed != nullptr && std::isnan(first_passed[pair]);
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double value_of(int pair) const {
    return first_passed == nullptr || awaits_value(pair) ? kernels[pair] : first_passed[pair];
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE PairPlanner planner_of(int pair) const {
    const TileShape::Entry entry = shape.entry_of(pair);
    Demand own = demand;
    own.gradient = demand.gradient && !awaits_value(pair);
    return {x.shapes[shape.x_of(entry)], y.shapes[shape.y_of(entry)], own};
  }
  /// What divides a kernel to give its similarity. The roots are taken apart, as their product overflows far
  /// sooner.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double norm_of(const TileShape::Entry& entry) const {
    return x.own_kernels == nullptr
               ? 1
               : std::sqrt(x.own_kernels[shape.x_of(entry)]) * std::sqrt(y.own_kernels[shape.y_of(entry)]);
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::uint32_t key_of(const TileShape::Entry& entry, int step,
                                                          bool is_cut) const {
    return PairKey::of(x.places[shape.x_of(entry)].group, y.places[shape.y_of(entry)].group, step, is_cut);
  }
};

/// What planning or judging a pair costs, for `for_each`.
inline constexpr int kStepsToPlan = 100;

/// Gives each pair its first key.
struct PlanPairs {
  TilePairs tile;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t pair) const {
    const TileShape::Entry entry = tile.shape.entry_of(static_cast<int>(pair));
    if (tile.first_passed != nullptr) {
      tile.first_passed[pair] = NAN;
    }
    if (tile.solver == Solver::kFiniteDifference) {
      tile.keys[pair] = tile.key_of(entry, 0, false);
    } else if (tile.solver == Solver::kSeries) {
      const double largest =
          tile.x.shapes[tile.shape.x_of(entry)].longest * tile.y.shapes[tile.shape.y_of(entry)].longest;
      tile.keys[pair] = largest <= kLargestSeriesEntry
                            ? tile.key_of(entry, series_split(largest, tile.orders), false)
                            : PairKey::kHopeless;
    } else if (const PairPlanner planner = tile.planner_of(static_cast<int>(pair)); planner.is_hopeless()) {
      tile.keys[pair] = PairKey::kHopeless;
    } else {
      const int rung = planner.first_rung();
      tile.keys[pair] = tile.key_of(entry, rung, planner.cuts(rung));
    }
    tile.kernels[pair] = NAN;
    tile.rungs[pair] = 0;
  }
};

/// The pairs in the order in which they are solved, with an entry for each in every array.
struct Queue {
  int* pairs = nullptr;  ///< Null if that is the order of their numbers.
  int* x_places = nullptr;
  int* y_places = nullptr;
  double* kernels = nullptr;
  ErrorEstimate* estimates = nullptr;
  double* weights = nullptr;

  [[nodiscard]] SIGSCOPE_HOST_DEVICE int pair_at(std::int64_t index) const {
    return pairs != nullptr ? pairs[index] : static_cast<int>(index);
  }
};

struct FillQueue {
  TilePairs tile;
  Queue queue;
  const double* weights;  ///< One per pair, or null.

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const int pair = queue.pair_at(index);
    const TileShape::Entry entry = tile.shape.entry_of(pair);
    queue.x_places[index] = tile.x.places[tile.shape.x_of(entry)].place;
    queue.y_places[index] = tile.y.places[tile.shape.y_of(entry)].place;
    if (weights != nullptr) {
      queue.weights[index] = weights[pair];
    }
  }
};

/// Takes each kernel from the queue and, under `Solver::kAuto`, settles its pair or gives that its next key.
struct JudgePairs {
  TilePairs tile;
  Queue queue;
  int round;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const int pair = queue.pair_at(index);
    const PairKey key{tile.keys[pair]};
    if (!key.is_to_solve()) {
      return;
    }
    tile.kernels[pair] = queue.kernels[index];
    tile.rungs[pair] = static_cast<std::uint8_t>(key.step());
    tile.keys[pair] =
        tile.solver == Solver::kAuto ? verdict(pair, key.step(), queue.estimates[index]) : PairKey::kSettled;
    if (tile.keys[pair] == PairKey::kSettled && tile.awaits_value(pair)) {
      tile.first_passed[pair] = tile.kernels[pair];
      tile.keys[pair] = verdict_for_gradient(pair, key.step(), queue.estimates[index]);
    }
    if (tile.keys[pair] != PairKey::kSettled) {
      raise_together(tile.findings->has_failures, round);
    }
  }

 private:
  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::uint32_t verdict(int pair, int rung,
                                                           const ErrorEstimate& estimate) const {
    const double kernel = tile.kernels[pair];
    const TileShape::Entry entry = tile.shape.entry_of(pair);
    const double scale = std::fmax(std::fmax(1, std::abs(kernel)), tile.norm_of(entry));
    if (!std::isfinite(scale + kernel) && rung >= kFloat32Rungs) {
      return PairKey::kSettled;  // Overflow, which is reported with the values.
    }
    const PairPlanner planner = tile.planner_of(pair);
    const double error = planner.error_of(rung, kernel, estimate);
    const double excess = planner.excess_of(rung, error, scale);
    if (excess <= 1 && std::isfinite(kernel)) {
      raise_together(tile.findings->error, error / scale);
      raise_together(tile.findings->degree, rung_at(rung).degree);
      return PairKey::kSettled;
    }
    const int next = planner.next_rung(rung, excess);
    return next == PairPlanner::kRoundingBound ? PairKey::kRoundingBound
                                               : tile.key_of(entry, next, planner.cuts(next));
  }

  /// The solve that gave the value serves, unless the gradient would have started higher or needs to.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE std::uint32_t verdict_for_gradient(int pair, int rung,
                                                                        const ErrorEstimate& estimate) const {
    const PairPlanner planner = tile.planner_of(pair);
    const int first = planner.first_rung();
    return first > rung && std::isfinite(tile.kernels[pair])
               ? tile.key_of(tile.shape.entry_of(pair), first, planner.cuts(first))
               : verdict(pair, rung, estimate);
  }
};

/// The weight of each pair's value. A pair of a symmetric matrix has its mirror image's too.
struct WeighValues {
  TileShape shape;
  Weights source;
  double* weights;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t pair) const {
    const TileShape::Entry entry = shape.entry_of(static_cast<int>(pair));
    const std::int64_t width = shape.pairing == Pairing::kZipped ? 1 : shape.y_paths;
    const auto at = [&](std::int64_t row, std::int64_t column) {
      return source.factor *
             (source.matrix != nullptr ? source.matrix[(source.is_one_row ? 0 : row * width) + column] : 1);
    };
    const std::int64_t down = shape.first_row + entry.row;
    const std::int64_t across = shape.first_column + entry.column;
    if (shape.is_diagonal(entry)) {
      weights[pair] = source.leaves_out_diagonal ? 0 : at(down, across);
    } else {
      weights[pair] = at(down, across) + (shape.pairing == Pairing::kSymmetric ? at(across, down) : 0);
    }
  }
};

/// Turns the values' weights into the kernels', and gives each pair that has any the key of its latest solve.
struct PlanGradient {
  TilePairs tile;
  double* weights;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t pair) const {
    const TileShape::Entry entry = tile.shape.entry_of(static_cast<int>(pair));
    // A path's similarity with itself is 1, wherever its points are.
    const bool is_constant = tile.x.own_kernels != nullptr && tile.shape.is_diagonal(entry);
    weights[pair] = is_constant ? 0 : weights[pair] / tile.norm_of(entry);
    const int step = tile.solver == Solver::kFiniteDifference ? 0 : tile.rungs[pair];
    const bool is_cut = tile.solver == Solver::kAuto && tile.planner_of(static_cast<int>(pair)).cuts(step);
    tile.keys[pair] = weights[pair] != 0 && std::isfinite(tile.kernels[pair])
                          ? tile.key_of(entry, step, is_cut)
                          : PairKey::kSettled;
  }
};

/// The pairs of a tile, by their path on one side. Those paths have indices from 0.
struct PairsOfPaths {
  TileShape shape;
  Side side;

  /// How many pairs each path has.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int partners() const {
    if (shape.pairing == Pairing::kZipped) {
      return (side == Side::kX ? shape.x_paths : shape.y_paths) == 1 ? shape.rows : 1;
    }
    return side == Side::kX ? shape.columns : shape.rows;
  }
  [[nodiscard]] int paths() const { return shape.rows * shape.columns / partners(); }
  /// Its number in the set.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int path(std::int64_t index) const {
    const TileShape::Entry entry = entry_of(static_cast<int>(index), 0);
    return side == Side::kX ? shape.x_of(entry) : shape.y_of(entry);
  }
  /// Of `term(pair)` over a path's pairs, in a fixed order.
  template <class Term>
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double sum(std::int64_t index, const Term& term) const {
    double total = 0;
    for (int partner = 0; partner < partners(); ++partner) {
      const TileShape::Entry entry = entry_of(static_cast<int>(index), partner);
      total +=
          shape.is_triangle() && entry.row > entry.column ? 0 : term(shape.pair_at(entry.row, entry.column));
    }
    return total;
  }

 private:
  [[nodiscard]] SIGSCOPE_HOST_DEVICE TileShape::Entry entry_of(int own, int partner) const {
    if (shape.pairing == Pairing::kZipped) {
      return {own + partner, 0};
    }
    return side == Side::kX ? TileShape::Entry{own, partner} : TileShape::Entry{partner, own};
  }
};

/// Adds to the weight of each path's kernel with itself what its similarities owe to that. It has an index
/// for each path of one side of the tile.
struct WeighOwnKernels {
  TilePairs tile;
  PairsOfPaths pairs;
  const double* weights;  ///< Of the kernels.
  double* own_weights;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const double sum = pairs.sum(index, [&](int pair) { return weights[pair] * tile.kernels[pair]; });
    const int path = pairs.path(index);
    own_weights[path] -= sum / (2 * (pairs.side == Side::kX ? tile.x : tile.y).own_kernels[path]);
  }
};

/// Writes the tile as a rectangle, with an index for each entry.
struct WriteValues {
  TilePairs tile;
  double* values;
  std::int64_t row_stride;
  double* mirrored;  ///< Takes the transpose, with the same stride; may be null.
  bool must_be_positive;

  SIGSCOPE_HOST_DEVICE void operator()(std::int64_t index) const {
    const TileShape::Entry entry{static_cast<int>(index) / tile.shape.columns,
                                 static_cast<int>(index) % tile.shape.columns};
    const int pair = tile.shape.pair_at(entry.row, entry.column);
    const double kernel = tile.value_of(pair);
    if (!std::isfinite(kernel)) {
      raise_to(tile.findings->overflow, pair + 1);
    } else if (must_be_positive && kernel <= 0) {
      raise_to(tile.findings->not_positive, tile.shape.x_of(entry) + 1);
    }
    raise_together(tile.findings->farthest, std::abs(kernel - 1));
    const double norm = tile.norm_of(entry);
    const bool is_own_similarity = tile.x.own_kernels != nullptr && tile.shape.is_diagonal(entry);
    const double value = (is_own_similarity ? norm : kernel) / norm;
    values[entry.row * row_stride + entry.column] = value;
    if (mirrored != nullptr) {
      mirrored[entry.column * row_stride + entry.row] = value;
    }
  }
};

}  // namespace sigscope::detail
