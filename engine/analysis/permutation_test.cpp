// The two-sample test on a known Gram matrix.
#include <fmt/core.h>
#include <tbb/parallel_for.h>

#include <algorithm>
#include <numeric>

#include "analysis/checks.hpp"
#include "analysis/groups.hpp"
#include "analysis/shuffler.hpp"
#include "base/cpu_threads.hpp"
#include "base/require.hpp"
#include "sigscope/two_sample.hpp"

namespace sigscope {
namespace {

constexpr Eigen::Index kPanelRows = 128;
constexpr Eigen::Index kSplitsAtOnce = 256;

/// The Gram matrix of two groups together, and MMD² for any split of it into groups of their sizes.
class Pool {
 public:
  Pool(const RowMatrix& gram, const Members& x, const Members& y, int threads)
      : gram_(gram),
        members_(x),
        x_size_(static_cast<double>(x.size())),
        y_size_(static_cast<double>(y.size())),
        threads_(threads),
        offset_(gram(x[0], y[0])) {
    members_.insert(members_.end(), y.begin(), y.end());
    diagonal_.resize(size());
    with_x_.resize(size());
    with_y_.resize(size());
    for_each_panel([&](Eigen::Index first, Eigen::Index count) {
      const RowMatrix rows = panel(first, count, size());
      diagonal_.segment(first, count) = rows.diagonal(first);
      with_x_.segment(first, count) = rows.leftCols(std::ssize(x)).rowwise().sum();
      with_y_.segment(first, count) = rows.rightCols(std::ssize(y)).rowwise().sum();
    });
    detail::require_finite_entries(std::isfinite(with_x_.sum() + with_y_.sum()));
  }

  [[nodiscard]] Eigen::Index size() const { return std::ssize(members_); }

  /// For each column of `splits`, which is 1 for a member of the first group and else 0.
  [[nodiscard]] Eigen::ArrayXd mmd2(const Eigen::MatrixXd& splits, bool biased) const {
    const Eigen::VectorXd row_sums = with_x_ + with_y_;
    const Eigen::ArrayXd xx = sums_within(splits);
    const Eigen::ArrayXd xy = (splits.transpose() * row_sums).array() - xx;
    const Eigen::ArrayXd yy = row_sums.sum() - xx - 2 * xy;
    const Eigen::ArrayXd across = 2 * xy / (x_size_ * y_size_);
    if (biased) {
      return xx / (x_size_ * x_size_) + yy / (y_size_ * y_size_) - across;
    }
    const Eigen::ArrayXd own_x = splits.transpose() * diagonal_;
    return (xx - own_x) / (x_size_ * (x_size_ - 1)) +
           (yy - (diagonal_.sum() - own_x)) / (y_size_ * (y_size_ - 1)) - across;
  }

  [[nodiscard]] std::vector<double> witness(const Eigen::ArrayXd& in_x) const {
    const Eigen::ArrayXd values = (with_x_.array() - in_x * diagonal_.array()) / (x_size_ - in_x) -
                                  (with_y_.array() - (1 - in_x) * diagonal_.array()) / (y_size_ - 1 + in_x);
    return {values.begin(), values.end()};
  }

  /// Splits that differ by less than this differ by rounding, and count as equal.
  [[nodiscard]] double resolution() const {
    const double fewer = std::min(x_size_, y_size_);
    return 1e-14 * (diagonal_.cwiseAbs().mean() * std::pow(static_cast<double>(size()) / fewer, 2) +
                    std::abs(offset_));
  }

 private:
  template <class Visit>
  void for_each_panel(const Visit& visit) const {
    detail::cpu::run_on(threads_, [&] {
      tbb::parallel_for(Eigen::Index{0}, size(), kPanelRows,
                        [&](Eigen::Index first) { visit(first, std::min(kPanelRows, size() - first)); });
    });
  }

  /// Less a typical entry, which leaves MMD² as it is and keeps the digits of kernels that are all near 1.
  [[nodiscard]] RowMatrix panel(Eigen::Index first, Eigen::Index rows, Eigen::Index columns) const {
    return RowMatrix::NullaryExpr(rows, columns, [&](Eigen::Index row, Eigen::Index column) {
      return gram_(members_[static_cast<std::size_t>(first + row)],
                   members_[static_cast<std::size_t>(column)]) -
             offset_;
    });
  }

  /// From the lower triangle. The panels are summed in order, so that the threads leave no mark.
  [[nodiscard]] Eigen::ArrayXd sums_within(const Eigen::MatrixXd& splits) const {
    Eigen::MatrixXd sums((size() + kPanelRows - 1) / kPanelRows, splits.cols());
    for_each_panel([&](Eigen::Index first, Eigen::Index count) {
      RowMatrix rows = panel(first, count, first + count);
      rows.leftCols(first) *= 2;
      const Eigen::MatrixXd products = rows * splits.topRows(first + count);
      sums.row(first / kPanelRows) = products.cwiseProduct(splits.middleRows(first, count)).colwise().sum();
    });
    return sums.colwise().sum().transpose();
  }

  const RowMatrix& gram_;
  Members members_;
  double x_size_;
  double y_size_;
  int threads_;
  double offset_;
  Eigen::VectorXd diagonal_;
  Eigen::VectorXd with_x_;  ///< Each member's sum of kernels with the group.
  Eigen::VectorXd with_y_;
};

}  // namespace

Members consecutive(std::size_t first, std::size_t count) {
  Members members(count);
  std::iota(members.begin(), members.end(), static_cast<int>(first));
  return members;
}

void Permutations::validate() const {
  detail::require(count >= 1 && count <= kMostPermutations, "the number of permutations",
                  fmt::format("from 1 to {}", kMostPermutations), count);
}

TwoSampleResult two_sample_test(const RowMatrix& gram, const Members& x, const Members& y,
                                const Permutations& permutations, int threads, const Progress& progress) {
  permutations.validate();
  detail::require_two_each(x.size(), y.size());
  detail::require_disjoint_within(gram, x, y);
  const Pool pool(gram, x, y, threads);
  std::vector<int> in_x(x.size(), 1);
  in_x.resize(x.size() + y.size(), 0);
  const auto split = [&]() -> Eigen::VectorXd {
    return Eigen::VectorXi::Map(in_x.data(), pool.size()).cast<double>();
  };
  TwoSampleResult result{.mmd2 = pool.mmd2(split(), false)[0],
                         .mmd2_biased = pool.mmd2(split(), true)[0],
                         .witness = pool.witness(split())};

  detail::Shuffler shuffler(permutations.seed);
  while (std::ssize(result.null) < permutations.count) {
    throw_if_cancelled(progress, static_cast<double>(result.null.size()) / permutations.count);
    Eigen::MatrixXd splits(pool.size(),
                           std::min(kSplitsAtOnce, permutations.count - std::ssize(result.null)));
    for (auto column : splits.colwise()) {
      shuffler.shuffle(in_x);
      column = split();
    }
    const Eigen::ArrayXd values = pool.mmd2(splits, false);
    result.null.insert(result.null.end(), values.begin(), values.end());
  }
  const double least = result.mmd2 - pool.resolution();
  const auto reached = std::ranges::count_if(result.null, [least](double value) { return value >= least; });
  result.p_value = static_cast<double>(1 + reached) / (1 + permutations.count);
  return result;
}

}  // namespace sigscope
