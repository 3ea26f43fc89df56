// The one rule that chooses how each pair is solved, and judges the result. It looks at the pair's two paths
// and at nothing else. docs/accuracy.md has the method. Written once for both devices.
#pragma once

#include <cmath>

#include "device/block.hpp"
#include "sigscope/batch.hpp"

namespace sigscope::detail {

/// What the planner knows of a path. Lengths are in the static kernel's feature space.
struct PathShape {
  double longest = 0;        ///< Of its segments.
  double long_segments = 1;  ///< About how many of them are that long.
  double length = 0;
  double reach = 0;  ///< How far it gets from either end.
  double size =
      0;  ///< The root of the largest static kernel, of which the gram is differences; 0 if it is not.
  double gain = 1;  ///< The most that a move of a point as given is magnified.
  double segments = 0;
};

/// A way to solve a pair.
struct Rung {
  int degree;
  Precision precision;
  int extra_cuts;  ///< How many more times the longest piece of a segment is halved.
};

inline constexpr int kFloat32Rungs = kHighestFloat32Degree / 2;
inline constexpr int kRungs = kFloat32Rungs + 8;

/// A pair climbs these until it passes: in float32 the degrees 2 to 8, and in float64 the same, 12, and 16 on
/// ever shorter pieces.
SIGSCOPE_HOST_DEVICE constexpr Rung rung_at(int index) {
  if (index < kFloat32Rungs) {
    return {2 * index + 2, Precision::kFloat32, 0};
  }
  const int step = index - kFloat32Rungs;
  if (step < 5) {
    return {step < 4 ? 2 * step + 2 : 12, Precision::kFloat64, 0};
  }
  return {16, Precision::kFloat64, step - 5};
}

/// One cell with this z already has a kernel of 1e440.
inline constexpr double kLargestSeriesEntry = 1 << 18;

/// How many times a series of a given degree halves all of a pair's cells each way, beyond `orders` halvings
/// in all, to bring every z down to 1.
SIGSCOPE_HOST_DEVICE int series_split(double largest_entry, int orders) {
  return static_cast<int>(std::fmax(0.0, std::ceil((std::log2(largest_entry) - orders) / 2)));
}

/// What all the pairs of a job are held to.
struct Demand {
  double tolerance = 0;
  Precision precision = Precision::kFloat64;
  bool gradient = false;
  /// How much of a path's reach lies along a typical segment of another. It only serves the first guess.
  double alignment = 1;
};

class PairPlanner {
 public:
  /// In place of a rung: only the pair's own rounding is left to be measured.
  static constexpr int kRoundingBound = kRungs;

  SIGSCOPE_HOST_DEVICE PairPlanner(const PathShape& x, const PathShape& y, const Demand& demand)
      : x_(x), y_(y), demand_(demand) {}

  /// Whether the paths are too large for a solve to be worth starting.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool is_hopeless() const {
    const bool is_in_range =
        x_.longest * y_.reach <= kLargestSeriesEntry && y_.longest * x_.reach <= kLargestSeriesEntry;
    return !is_in_range;
  }

  /// A segment longer than this is cut into equal pieces that are not. That bounds z by 4, and leaves paths
  /// of an ordinary size whole.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double longest_piece(Side side, int rung) const {
    const double own = side == Side::kX ? x_.reach : y_.reach;
    const double other = side == Side::kX ? y_.reach : x_.reach;
    const int extra = rung_at(rung).extra_cuts;
    if (own * other <= (extra == 0 ? 4 : 0)) {
      return HUGE_VAL;
    }
    return std::ldexp(1.0, std::ilogb(2 * std::sqrt(own / other)) - extra);
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE bool cuts(int rung) const {
    return x_.longest > longest_piece(Side::kX, rung) || y_.longest > longest_piece(Side::kY, rung);
  }

  [[nodiscard]] SIGSCOPE_HOST_DEVICE int first_rung() const {
    constexpr int kHighestGuess = kFloat32Rungs + 4;
    constexpr double kReachOfOverflow = 1e4;
    if (x_.reach * y_.reach > kReachOfOverflow) {
      return kFloat32Rungs + 1;  // A cheap solve finds out.
    }
    const bool suits_float32 = demand_.precision == Precision::kFloat32 &&
                               allowed() > demand_.alignment * rounding_grown(Precision::kFloat32) &&
                               allowed() > 16 * rounding_source(Precision::kFloat32);
    int rung = suits_float32 ? 0 : kFloat32Rungs;
    while (rung < kHighestGuess &&
           2 * predicted(rung, demand_.alignment) * gradient_factor(rung) > allowed()) {
      ++rung;
    }
    return rung;
  }

  /// How far the kernel is likely to be off at most.
  ///
  /// The estimate at the last node is the error's leading term, and in the median is within 2% of it. But it
  /// can cancel where the next terms do not, so the grid's largest error stands in for those. They also add
  /// up along a path that zigzags, where the leading ones alternate.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double error_of(int rung, double kernel,
                                                     const ErrorEstimate& estimate) const {
    const Rung way = rung_at(rung);
    const double drift =
        (long_length(x_) * y_.reach + long_length(y_) * x_.reach) / ((way.degree + 2) * (way.degree + 2));
    return 1.5 * std::abs(estimate.last) + (1.5 + 3 * drift) * estimate.largest +
           least_rounding(way.precision) * std::fmax(1, std::abs(kernel));
  }

  /// The share of the tolerance that an error takes; at most 1 if it passes. `scale` is what that is relative
  /// to.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double excess_of(int rung, double error, double scale) const {
    return error * gradient_factor(rung) / (allowed() * scale);
  }

  /// After a failure by that much.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE int next_rung(int rung, double excess) const {
    constexpr double kBelowRounding = 1e-17;
    const double before = predicted(rung, 1);
    if (rung >= kFloat32Rungs && (before < kBelowRounding || rung + 1 == kRungs)) {
      return kRoundingBound;
    }
    // In float32, an error far above the prediction is rounding, which no degree would cure.
    int next = rung < kFloat32Rungs && !(1e3 * before > allowed()) ? kFloat32Rungs : rung + 1;
    while (rung_at(next).degree < 16 &&
           (next < kFloat32Rungs || rung >= kFloat32Rungs ? excess * predicted(next, 1) > 4 * before
                                                          : predicted(next, 1) > allowed())) {
      ++next;
    }
    return next;
  }

  /// What rounding leaves even where nothing grows, as a share of the kernel or of 1.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double least_rounding(Precision precision) const {
    // Sums are compensated in float32. The gram is always formed in float64.
    const double of_sums = precision == Precision::kFloat32 ? 2 * rounding_source(precision)
                                                            : 0x1p-53 * std::sqrt(x_.segments + y_.segments) +
                                                                  rounding_grown(precision) / 2;
    return of_sums + rounding_of_gram();
  }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double rounding_of_gram() const { return 0x1p-51 * x_.size * y_.size; }

  /// The size of the first terms that a rung drops, from the shapes alone, with the reaches times
  /// `alignment`.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double predicted(int rung, double alignment) const {
    return dropped_term(Side::kX, rung, alignment) * terms_in_sum(x_) +
           dropped_term(Side::kY, rung, alignment) * terms_in_sum(y_);
  }

 private:
  /// Half, so that a similarity, which has the errors of three kernels, is within the whole.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double allowed() const { return demand_.tolerance / 2; }
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double rounding_grown(Precision precision) const {
    return rounding_source(precision) * x_.length * y_.length;
  }
  static SIGSCOPE_HOST_DEVICE double long_length(const PathShape& path) {
    return path.longest * path.long_segments;
  }
  static SIGSCOPE_HOST_DEVICE double straightness(const PathShape& path) {
    return path.length > 0 ? path.reach / path.length : 1;
  }
  /// Errors add up along a smooth path, and like a random walk along a rough one.
  static SIGSCOPE_HOST_DEVICE double terms_in_sum(const PathShape& path) {
    return std::fmax(std::sqrt(path.long_segments), path.long_segments * straightness(path));
  }

  [[nodiscard]] SIGSCOPE_HOST_DEVICE double piece(Side side, int rung) const {
    return std::fmin(side == Side::kX ? x_.longest : y_.longest, longest_piece(side, rung));
  }

  /// Of one of a side's longest pieces: (piece x the other's reach)^n / n!², for n one above the degree.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double dropped_term(Side side, int rung, double alignment) const {
    const double span = piece(side, rung) * alignment * (side == Side::kX ? y_.reach : x_.reach);
    double power = 1;
    double factorial = 1;
    for (int order = 1; order <= rung_at(rung).degree + 1; ++order) {
      power *= span;
      factorial *= order;
    }
    return power / (factorial * factorial);
  }

  /// How many times the kernel's error must be under its bound for the gradient to be under its own, which is
  /// ten times as wide. A dropped term's slope is (degree + 1) / piece times the term; rounding has no such
  /// factor.
  [[nodiscard]] SIGSCOPE_HOST_DEVICE double gradient_factor(int rung) const {
    constexpr double kMostGain = 1e4;
    if (!demand_.gradient) {
      return 1;
    }
    const double dropped = dropped_term(Side::kX, rung, 1) + dropped_term(Side::kY, rung, 1);
    if (dropped == 0) {
      return 1;
    }
    const auto slope_of = [&](Side side, const PathShape& path) {
      const double added_up = std::fmax(1, path.long_segments * straightness(path) * straightness(path));
      return std::fmin(std::fmax(path.gain, 1), kMostGain) / (piece(side, rung) * added_up);
    };
    const double share = dropped / (dropped + rounding_grown(rung_at(rung).precision));
    return std::fmax(
        1, 0.4 * (rung_at(rung).degree + 1) * share * (slope_of(Side::kX, x_) + slope_of(Side::kY, y_)));
  }

  PathShape x_;
  PathShape y_;
  Demand demand_;
};

}  // namespace sigscope::detail
