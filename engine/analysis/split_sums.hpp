#pragma once

#include <Eigen/Core>
#include <optional>
#include <vector>

#include "analysis/shuffler.hpp"
#include "sigscope/batch.hpp"
#include "sigscope/two_sample.hpp"

namespace sigscope::detail {

/// Deals out random splits of two groups together into groups of their sizes.
class Dealer {
 public:
  Dealer(std::size_t x_size, std::size_t y_size, std::uint64_t seed) : in_x_(x_size, 1), shuffler_(seed) {
    in_x_.resize(x_size + y_size, 0);
  }

  /// 1 for each member of the first group, and else 0.
  const std::vector<int>& next() {
    shuffler_.shuffle(in_x_);
    return in_x_;
  }

 private:
  std::vector<int> in_x_;
  Shuffler shuffler_;
};

/// MMD² of two groups, and of some other splits of them, from the tiles of their Gram matrix, X's members
/// first.
class SplitSums {
 public:
  SplitSums(Eigen::Index x_size, Eigen::Index y_size, Dealer& dealer, Eigen::Index splits, int threads);

  /// Each tile on or above the diagonal must come once.
  void add(const Tile& tile, const Progress& cancellation);

  /// All but the null distribution and the p-value.
  [[nodiscard]] TwoSampleResult as_given() const;
  /// Unbiased, of each split dealt.
  [[nodiscard]] std::vector<double> null() const;
  /// Splits that differ by less than this differ by rounding, and count as equal.
  [[nodiscard]] double resolution() const;

 private:
  [[nodiscard]] Eigen::Index size() const { return diagonal_.size(); }
  /// A column of ones and zeros for each split. Split 0 is the one given.
  [[nodiscard]] Eigen::MatrixXd memberships(Eigen::Index first_member, Eigen::Index members,
                                            Eigen::Index first_split, Eigen::Index splits) const;
  [[nodiscard]] double mmd2(Eigen::Index split, bool biased) const;

  double x_size_;
  double y_size_;
  int threads_;
  std::vector<bool> in_x_;  ///< Split by split.
  /// A typical entry, which all are taken less. That leaves MMD² as it is, and keeps the digits of kernels
  /// near 1.
  std::optional<double> offset_;
  Eigen::VectorXd diagonal_;
  Eigen::VectorXd row_sums_;
  Eigen::VectorXd with_x_;    ///< Each member's sum of kernels with X as given.
  Eigen::VectorXd within_x_;  ///< Each split's sum of kernels within its first group.
};

}  // namespace sigscope::detail
