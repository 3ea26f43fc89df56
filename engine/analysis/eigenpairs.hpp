// Eigenvalues of symmetric matrices. The libraries that find them are slow to compile, and stay behind this.
#pragma once

#include <Eigen/Core>
#include <functional>

#include "sigscope/summary.hpp"

namespace sigscope::detail {

struct Eigenpairs {
  Eigen::VectorXd values;   ///< Rising.
  Eigen::MatrixXd vectors;  ///< A column for each, if asked for.
};

Eigenpairs all_eigenpairs(const Eigen::MatrixXd& matrix, bool with_vectors);
/// With the vectors.
Eigenpairs cancellable_eigenpairs(Eigen::MatrixXd matrix, const Progress& progress);

using Product = std::function<Eigen::VectorXd(const Eigen::VectorXd&)>;

/// The `count` largest, or all if there are fewer, of a matrix known by its products with vectors. They are
/// found to about 1e-10, so the matrix should be of a size near 1.
Eigenpairs largest_eigenpairs(const Product& product, Eigen::Index size, Eigen::Index count);

}  // namespace sigscope::detail
