#pragma once

#include <Eigen/Core>

#include "sigscope/grid.hpp"
#include "sigscope/summary.hpp"

namespace sigscope {

/// Kernel PCA: a set's paths on the two axes of the kernel's feature space along which they differ most.
class Embedding {
 public:
  Embedding() = default;
  /// From the Gram matrix of one set. An axis along which the paths do not differ has them all at 0.
  explicit Embedding(const RowMatrix& gram, int threads = 0, const Progress& progress = {});

  /// A row per path.
  [[nodiscard]] const Eigen::MatrixX2d& points() const { return points_; }
  /// The share of the set's variance that lies along each axis.
  [[nodiscard]] const Eigen::Array2d& shares() const { return shares_; }
  /// Where another path falls, given its kernel with each of the set's.
  [[nodiscard]] Eigen::RowVector2d place(const Eigen::VectorXd& kernels) const;

 private:
  Eigen::VectorXd means_;  ///< Of the matrix's rows.
  Eigen::MatrixX2d points_;
  Eigen::MatrixX2d projection_;
  Eigen::Array2d shares_ = Eigen::Array2d::Zero();
};

}  // namespace sigscope
