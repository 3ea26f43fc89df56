// Whether the Gram matrix of one set is fit for use.
#pragma once

#include <vector>

#include "sigscope/grid.hpp"
#include "sigscope/options.hpp"
#include "sigscope/summary.hpp"

namespace sigscope {

inline constexpr Eigen::Index kMostExaminedPaths = 1024;
/// Clipping takes time in the cube of the number of paths.
inline constexpr Eigen::Index kMostClippedPaths = 2500;

struct Health {
  Eigen::Index paths = 0;
  /// If fewer than `paths`, the figures are of that many evenly spaced ones. The whole matrix's smallest
  /// eigenvalue is then no higher, and its largest no lower.
  Eigen::Index examined = 0;
  double smallest_eigenvalue = 0;
  double largest_eigenvalue = 0;
  std::vector<double> entries{};  ///< Those above the diagonal, in rising order.
  std::vector<Warning> warnings{};

  /// Of the entries, with `share` from 0 to 1; NaN for a single path.
  [[nodiscard]] double quantile(double share) const;
};

/// `options` are those asked for, before any fitting, and decide the remedies.
Health health_of(const RowMatrix& gram, const Options& options, Eigen::Index most = kMostExaminedPaths);

struct Clipping {
  Eigen::Index eigenvalues = 0;  ///< How many were below 0.
  double largest_change = 0;     ///< Of an entry.
};

/// Makes a symmetric matrix the nearest positive semi-definite one, in the Frobenius norm. If cancelled, it
/// leaves the matrix as it was.
Clipping clip_to_semidefinite(RowMatrix& gram, const Progress& progress = {});
/// Throws `Error` if a set of this size could not be clipped.
void require_clippable(Eigen::Index paths);

/// A phrase that says what was changed.
std::string describe(const Clipping& clipping);

}  // namespace sigscope
