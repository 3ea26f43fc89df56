#include "analysis/eigenpairs.hpp"

#include <Spectra/SymEigsSolver.h>

#include <Eigen/Eigenvalues>
#include <future>
#include <thread>

#include "sigscope/error.hpp"

namespace sigscope::detail {
namespace {

constexpr Eigen::Index kLanczosVectors = 16;

/// The matrix plus the identity. Spectra's tolerance is relative, and could not be met at an eigenvalue of 0.
struct ShiftedOperator {
  using Scalar = double;

  const Product& product;
  Eigen::Index size;

  [[nodiscard]] Eigen::Index rows() const { return size; }
  [[nodiscard]] Eigen::Index cols() const { return size; }
  void perform_op(const double* input, double* output) const {
    const Eigen::VectorXd vector = Eigen::VectorXd::Map(input, size);
    Eigen::VectorXd::Map(output, size) = product(vector) + vector;
  }
};

void require_converged(bool converged) {
  if (!converged) {
    throw Error(ErrorKind::kNumerical, "the Gram matrix's eigenvalues could not be found");
  }
}

}  // namespace

Eigenpairs all_eigenpairs(const Eigen::MatrixXd& matrix, bool with_vectors) {
  const Eigen::SelfAdjointEigenSolver<Eigen::MatrixXd> solver(
      matrix, with_vectors ? Eigen::ComputeEigenvectors : Eigen::EigenvaluesOnly);
  require_converged(solver.info() == Eigen::Success);
  return {solver.eigenvalues(), with_vectors ? solver.eigenvectors() : Eigen::MatrixXd()};
}

Eigenpairs cancellable_eigenpairs(Eigen::MatrixXd matrix, const Progress& progress) {
  constexpr std::chrono::milliseconds kBetweenChecks(20);
  // Eigen's solver cannot be stopped, so it gets a thread and a matrix of its own, and is left to finish
  // unheard.
  std::packaged_task<Eigenpairs()> task(
      [matrix = std::move(matrix)] { return all_eigenpairs(matrix, true); });
  std::future<Eigenpairs> result = task.get_future();
  std::thread(std::move(task)).detach();
  while (result.wait_for(kBetweenChecks) != std::future_status::ready) {
    throw_if_cancelled(progress, 0);
  }
  return result.get();
}

Eigenpairs largest_eigenpairs(const Product& product, Eigen::Index size, Eigen::Index count) {
  if (size <= 4 * kLanczosVectors) {
    Eigen::MatrixXd matrix(size, size);
    for (Eigen::Index column = 0; column < size; ++column) {
      matrix.col(column) = product(Eigen::VectorXd::Unit(size, column));
    }
    const Eigenpairs all = all_eigenpairs(matrix, true);
    return {all.values.tail(std::min(count, size)), all.vectors.rightCols(std::min(count, size))};
  }
  ShiftedOperator shifted{product, size};
  Spectra::SymEigsSolver<ShiftedOperator> solver(shifted, count, kLanczosVectors);
  solver.init();
  solver.compute(Spectra::SortRule::LargestAlge, 1000, 1e-10, Spectra::SortRule::SmallestAlge);
  require_converged(solver.info() == Spectra::CompInfo::Successful);
  return {solver.eigenvalues().array() - 1, solver.eigenvectors()};
}

}  // namespace sigscope::detail
