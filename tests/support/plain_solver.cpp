#include "support/plain_solver.hpp"

#include <cmath>

namespace sigscope::test {

PlainSolution solve_plainly(const RowMatrix& gram, int row_order, int column_order) {
  using Matrix = Eigen::Matrix<long double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;
  const Eigen::Index rows = gram.rows() << row_order;
  const Eigen::Index columns = gram.cols() << column_order;
  const long double scale = std::ldexp(1.0L, -row_order - column_order);

  Matrix k = Matrix::Ones(rows + 1, columns + 1);
  for (Eigen::Index i = 0; i < rows; ++i) {
    for (Eigen::Index j = 0; j < columns; ++j) {
      const long double z = scale * gram(i >> row_order, j >> column_order);
      k(i + 1, j + 1) = (k(i + 1, j) + k(i, j + 1)) * (1 + z / 2 + z * z / 12) - k(i, j) * (1 - z * z / 12);
    }
  }

  Matrix adjoint = Matrix::Zero(rows + 1, columns + 1);
  Matrix gradient = Matrix::Zero(gram.rows(), gram.cols());
  adjoint(rows, columns) = 1;
  for (Eigen::Index i = rows - 1; i >= 0; --i) {
    for (Eigen::Index j = columns - 1; j >= 0; --j) {
      const long double z = scale * gram(i >> row_order, j >> column_order);
      const long double weight = adjoint(i + 1, j + 1);
      adjoint(i + 1, j) += weight * (1 + z / 2 + z * z / 12);
      adjoint(i, j + 1) += weight * (1 + z / 2 + z * z / 12);
      adjoint(i, j) -= weight * (1 - z * z / 12);
      gradient(i >> row_order, j >> column_order) +=
          scale * weight * ((k(i + 1, j) + k(i, j + 1)) * (0.5L + z / 6) + k(i, j) * z / 6);
    }
  }
  return {k.cast<double>(), gradient.cast<double>()};
}

}  // namespace sigscope::test
