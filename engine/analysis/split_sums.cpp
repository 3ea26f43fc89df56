#include "analysis/split_sums.hpp"

#include <algorithm>

#include "analysis/checks.hpp"
#include "device/for_each.hpp"

namespace sigscope::detail {

using Eigen::Index;

SplitSums::SplitSums(Index x_size, Index y_size, Dealer& dealer, Index splits, int threads)
    : x_size_(static_cast<double>(x_size)),
      y_size_(static_cast<double>(y_size)),
      threads_(threads),
      in_x_(static_cast<std::size_t>(x_size), true),
      diagonal_(Eigen::VectorXd::Zero(x_size + y_size)),
      row_sums_(diagonal_),
      with_x_(diagonal_),
      within_x_(Eigen::VectorXd::Zero(splits + 1)) {
  in_x_.reserve(static_cast<std::size_t>(size() * (splits + 1)));
  in_x_.resize(static_cast<std::size_t>(size()), false);
  for (Index split = 0; split < splits; ++split) {
    const std::vector<int>& dealt = dealer.next();
    in_x_.insert(in_x_.end(), dealt.begin(), dealt.end());
  }
}

Eigen::MatrixXd SplitSums::memberships(Index first_member, Index members, Index first_split,
                                       Index splits) const {
  return Eigen::MatrixXd::NullaryExpr(members, splits, [&](Index member, Index split) {
    return static_cast<double>(
        in_x_[static_cast<std::size_t>((first_split + split) * size() + first_member + member)]);
  });
}

void SplitSums::add(const Tile& tile, const Progress& cancellation) {
  // Each split's sum is one task's, so that the threads leave no mark.
  constexpr Index kSplitsPerTask = 32;
  constexpr Index kSplitsPerRound = 64 * kSplitsPerTask;
  offset_ = offset_.value_or(tile.values[tile.columns - 1]);
  const RowMatrix entries = RowMatrix::Map(tile.values, tile.rows, tile.columns).array() - *offset_;
  require_finite_entries(std::isfinite(entries.sum()));
  row_sums_.segment(tile.first_row, tile.rows) += entries.rowwise().sum();
  with_x_.segment(tile.first_row, tile.rows) += entries * memberships(tile.first_column, tile.columns, 0, 1);
  if (tile.is_mirrored) {
    row_sums_.segment(tile.first_column, tile.columns) += entries.colwise().sum().transpose();
    with_x_.segment(tile.first_column, tile.columns) +=
        entries.transpose() * memberships(tile.first_row, tile.rows, 0, 1);
  } else {
    diagonal_.segment(tile.first_row, tile.rows) = entries.diagonal();
  }

  const auto add_splits = [&](Index first) {
    const Index count = std::min(kSplitsPerTask, within_x_.size() - first);
    const Eigen::MatrixXd products = entries * memberships(tile.first_column, tile.columns, first, count);
    within_x_.segment(first, count) +=
        (tile.is_mirrored ? 2 : 1) *
        products.cwiseProduct(memberships(tile.first_row, tile.rows, first, count))
            .colwise()
            .sum()
            .transpose();
  };
  for (Index first = 0; first < within_x_.size(); first += kSplitsPerRound) {
    throw_if_cancelled(cancellation, 0);
    const Index tasks =
        (std::min(kSplitsPerRound, within_x_.size() - first) + kSplitsPerTask - 1) / kSplitsPerTask;
    for_each_range(threads_, tasks, 1, [&](Index begin, Index end) {
      for (Index task = begin; task < end; ++task) {
        add_splits(first + task * kSplitsPerTask);
      }
    });
  }
}

double SplitSums::mmd2(Index split, bool biased) const {
  const Eigen::VectorXd in_x = memberships(0, size(), split, 1);
  const double xx = within_x_[split];
  const double xy = in_x.dot(row_sums_) - xx;
  const double yy = row_sums_.sum() - xx - 2 * xy;
  const double across = 2 * xy / (x_size_ * y_size_);
  if (biased) {
    return xx / (x_size_ * x_size_) + yy / (y_size_ * y_size_) - across;
  }
  const double own_x = in_x.dot(diagonal_);
  return (xx - own_x) / (x_size_ * (x_size_ - 1)) +
         (yy - (diagonal_.sum() - own_x)) / (y_size_ * (y_size_ - 1)) - across;
}

TwoSampleResult SplitSums::as_given() const {
  const Eigen::ArrayXd in_x = memberships(0, size(), 0, 1);
  const Eigen::ArrayXd witness =
      (with_x_.array() - in_x * diagonal_.array()) / (x_size_ - in_x) -
      ((row_sums_ - with_x_).array() - (1 - in_x) * diagonal_.array()) / (y_size_ - 1 + in_x);
  return {.mmd2 = mmd2(0, false), .mmd2_biased = mmd2(0, true), .witness = {witness.begin(), witness.end()}};
}

std::vector<double> SplitSums::null() const {
  std::vector<double> values(static_cast<std::size_t>(within_x_.size() - 1));
  std::ranges::generate(values, [&, split = Index{0}]() mutable { return mmd2(++split, false); });
  return values;
}

double SplitSums::resolution() const {
  const double fewer = std::min(x_size_, y_size_);
  return 1e-14 * (diagonal_.cwiseAbs().mean() * std::pow(static_cast<double>(size()) / fewer, 2) +
                  std::abs(offset_.value_or(0)));
}

}  // namespace sigscope::detail
