#include "support/true_solver.hpp"

#include <array>
#include <cmath>
#include <vector>

namespace sigscope::test {
namespace {

using Eigen::Index;
using Real = long double;
using Matrix = Eigen::Matrix<Real, Eigen::Dynamic, Eigen::Dynamic>;

constexpr std::size_t kCoefficients = 15;
using Edge = std::array<Real, kCoefficients>;

struct Edges {
  Edge top{};
  Edge side{};
};

/// 1 / (p q)
const std::array<Edge, kCoefficients + 1> kShares = [] {
  std::array<Edge, kCoefficients + 1> shares{};
  for (std::size_t p = 1; p <= kCoefficients; ++p) {
    for (std::size_t q = 1; q < kCoefficients; ++q) {
      shares[p][q] = 1.0L / static_cast<Real>(p * q);
    }
  }
  return shares;
}();

/// Calls `visit(p, q, c, dc)` down the diagonal from c[p][q] = 1, with dc its derivative with respect to z.
template <class Visit>
void along_diagonal(std::size_t p, std::size_t q, Real z, const Visit& visit) {
  for (Real term = 1, slope = 0; p < kCoefficients && q < kCoefficients; ++p, ++q) {
    visit(p, q, term, slope);
    const Real share = q + 1 < kCoefficients ? kShares[p + 1][q + 1] : 0;
    slope = (slope * z + term) * share;
    term *= z * share;
  }
}

/// Calls `visit(edge, start, p, q)` for each coefficient that enters a cell. The corner is the top's.
template <class Visit>
void for_each_start(const Visit& visit) {
  for (std::size_t start = 0; start < kCoefficients; ++start) {
    visit(&Edges::top, start, start, std::size_t{0});
    if (start > 0) {
      visit(&Edges::side, start, std::size_t{0}, start);
    }
  }
}

Edges crossed(Real z, const Edges& in) {
  Edges out;
  for_each_start([&](Edge Edges::* edge, std::size_t start, std::size_t first_p, std::size_t first_q) {
    along_diagonal(first_p, first_q, z, [&](std::size_t p, std::size_t q, Real term, Real) {
      out.top[p] += term * (in.*edge)[start];
      out.side[q] += term * (in.*edge)[start];
    });
  });
  return out;
}

/// The transpose of `crossed`, which adds the derivative with respect to z to `to_z`.
Edges crossed_back(Real z, const Edges& in, const Edges& weights, Real& to_z) {
  Edges back;
  for_each_start([&](Edge Edges::* edge, std::size_t start, std::size_t first_p, std::size_t first_q) {
    along_diagonal(first_p, first_q, z, [&](std::size_t p, std::size_t q, Real term, Real slope) {
      (back.*edge)[start] += term * (weights.top[p] + weights.side[q]);
      to_z += slope * (in.*edge)[start] * (weights.top[p] + weights.side[q]);
    });
  });
  return back;
}

Matrix static_kernels(const Matrix& x, const Matrix& y, Real sigma) {
  return Matrix::NullaryExpr(x.rows(), y.rows(), [&](Index i, Index j) {
    return sigma > 0 ? std::exp(-(x.row(i) - y.row(j)).squaredNorm() / sigma) : x.row(i).dot(y.row(j));
  });
}

/// From the points to the steps between them.
Matrix differences(Index points) {
  Matrix steps = Matrix::Zero(points - 1, points);
  steps.diagonal().setConstant(-1);
  steps.diagonal(1).setConstant(1);
  return steps;
}

/// The squared distances between a path's points, in feature space.
Matrix distances_within(const Matrix& path, Real sigma) {
  const Matrix kernels = static_kernels(path, path, sigma);
  return (((-2 * kernels).colwise() + kernels.diagonal()).rowwise() + kernels.diagonal().transpose())
      .cwiseAbs();
}

struct Piece {
  Index segment;
  Real share;
};

std::vector<Piece> pieces_of(const Matrix& distances, const Matrix& others) {
  constexpr Real kLongestSpan = 2;
  std::vector<Piece> pieces;
  for (Index segment = 0; segment + 1 < distances.rows(); ++segment) {
    const Real count =
        1 + std::floor(std::sqrt(distances(segment, segment + 1) * others.maxCoeff()) / kLongestSpan);
    pieces.insert(pieces.end(), static_cast<std::size_t>(count), {segment, 1 / count});
  }
  return pieces;
}

/// Returns the kernel, and fills in its gradient with respect to the gram.
Real solve_gram(const Matrix& gram, const std::vector<Piece>& rows, const std::vector<Piece>& columns,
                Matrix& gradient) {
  const auto z_of = [&](const Piece& row, const Piece& column) {
    return gram(row.segment, column.segment) * row.share * column.share;
  };
  std::vector<Edges> entering;
  std::vector<Edge> tops(columns.size(), Edge{1});
  for (const Piece& row : rows) {
    Edge side{};
    for (std::size_t column = 0; column < columns.size(); ++column) {
      const Edges out = crossed(z_of(row, columns[column]), entering.emplace_back(tops[column], side));
      tops[column] = out.top;
      side = out.side;
    }
  }
  Real kernel = 0;
  for (const Real coefficient : tops.back()) {
    kernel += coefficient;
  }

  gradient.setZero(gram.rows(), gram.cols());
  std::ranges::fill(tops, Edge{});
  tops.back().fill(1);
  for (std::size_t row = rows.size(); row-- > 0;) {
    Edge side{};
    for (std::size_t column = columns.size(); column-- > 0;) {
      Real to_z = 0;
      const Edges back = crossed_back(z_of(rows[row], columns[column]),
                                      entering[row * columns.size() + column], {tops[column], side}, to_z);
      gradient(rows[row].segment, columns[column].segment) += to_z * rows[row].share * columns[column].share;
      tops[column] = back.top;
      side = back.side;
    }
  }
  return kernel;
}

struct Solution {
  Real kernel;
  Matrix x;
  Matrix y;
};

Solution solve_pair(const Matrix& x, const Matrix& y, Real sigma) {
  const Matrix kernels = static_kernels(x, y, sigma);
  const Index rows = x.rows() - 1;
  const Index columns = y.rows() - 1;
  const Matrix gram = kernels.bottomRightCorner(rows, columns) - kernels.bottomLeftCorner(rows, columns) -
                      kernels.topRightCorner(rows, columns) + kernels.topLeftCorner(rows, columns);
  const Matrix within_x = distances_within(x, sigma);
  const Matrix within_y = distances_within(y, sigma);
  Matrix to_gram;
  const Real kernel = solve_gram(gram, pieces_of(within_x, within_y), pieces_of(within_y, within_x), to_gram);
  const Matrix weights = differences(x.rows()).transpose() * to_gram * differences(y.rows());
  if (sigma == 0) {
    return {kernel, weights * y, weights.transpose() * x};
  }
  const Matrix pulls = 2 / sigma * weights.cwiseProduct(kernels);
  return {kernel, pulls * y - pulls.rowwise().sum().asDiagonal() * x,
          pulls.transpose() * x - pulls.colwise().sum().asDiagonal() * y};
}

}  // namespace

TrueSolution solve_truly(const Eigen::MatrixXd& x, const Eigen::MatrixXd& y, double sigma, bool normalize) {
  Solution xy = solve_pair(x.cast<Real>(), y.cast<Real>(), sigma);
  if (normalize) {
    const Solution xx = solve_pair(x.cast<Real>(), x.cast<Real>(), sigma);
    const Solution yy = solve_pair(y.cast<Real>(), y.cast<Real>(), sigma);
    const Real norm = std::sqrt(xx.kernel * yy.kernel);
    const Real similarity = xy.kernel / norm;
    xy = {similarity, xy.x / norm - similarity / (2 * xx.kernel) * (xx.x + xx.y),
          xy.y / norm - similarity / (2 * yy.kernel) * (yy.x + yy.y)};
  }
  return {static_cast<double>(xy.kernel), xy.x.cast<double>(), xy.y.cast<double>()};
}

}  // namespace sigscope::test
