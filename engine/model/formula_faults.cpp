#include "model/formula_faults.hpp"

#include <Eigen/Cholesky>
#include <cmath>

#include "device/moving_arguments.hpp"
#include "solve/point_kernel.hpp"

#include "paths/transforms.hpp"

namespace sigscope::detail {
namespace {

/// With the first and the last.
std::vector<Eigen::Index> spread_over(Eigen::Index count, Eigen::Index most) {
  std::vector<Eigen::Index> places(static_cast<std::size_t>(std::min(count, most)));
  for (Eigen::Index index = 0; Eigen::Index & place : places) {
    place = index++ * (count - 1) / std::max<Eigen::Index>(std::ssize(places) - 1, 1);
  }
  return places;
}

void append_sample(const Eigen::MatrixXd& points, Eigen::Index most, Eigen::MatrixXd& sample) {
  const std::vector<Eigen::Index> rows = spread_over(points.rows(), most);
  sample.conservativeResize(sample.rows() + std::ssize(rows), points.cols());
  sample.bottomRows(std::ssize(rows)) = points(rows, Eigen::indexing::all);
}

}  // namespace

std::optional<Warning> indefinite_formula(const Path& x, const Path& y, const Model& model) {
  constexpr Eigen::Index kPointsOfEach = 12;
  constexpr double kRounding = 1e-9;
  const StaticKernel& kernel = model.options.static_kernel;
  if (kernel.kind != StaticKernelKind::kFormula) {
    return std::nullopt;
  }
  Eigen::MatrixXd sample;
  append_sample(transformed_points(x, model), kPointsOfEach, sample);
  append_sample(transformed_points(y, model), kPointsOfEach, sample);
  Eigen::MatrixXd values(sample.rows(), sample.rows());
  for (Eigen::Index point = 0; point < sample.rows(); ++point) {
    values.col(point) = kernels_between(kernel, sample, sample.middleRows(point, 1));
  }
  const double rounding = kRounding * values.cwiseAbs().maxCoeff() + 1e-300;
  // Unless the levels accumulate, only differences of the kernel count, so one such as -sqrt(r2) is sound.
  if (!model.options.levels.accumulate) {
    values.rowwise() -= values.row(0).eval();
    values.colwise() -= values.col(0).eval();
  }
  values.diagonal().array() += rounding;
  if (values.llt().info() == Eigen::Success) {
    return std::nullopt;
  }
  return Warning{WarningKind::kIndefiniteFormula,
                 "the formula is not positive definite on these paths, so the similarity, the distance and "
                 "the stated error cannot be relied on"};
}

void require_defined_formula(std::span<const Path> x, std::span<const Path> y, const Model& model) {
  constexpr Eigen::Index kPathsOfEach = 4;
  constexpr Eigen::Index kPointsOfEachSet = 200;
  const StaticKernel& kernel = model.options.static_kernel;
  if (kernel.kind != StaticKernelKind::kFormula) {
    return;
  }
  Eigen::MatrixXd sample;
  for (const std::span<const Path>& set : {x, y}) {
    const std::vector<Eigen::Index> paths = spread_over(std::ssize(set), kPathsOfEach);
    for (const Eigen::Index path : paths) {
      append_sample(transformed_points(set[static_cast<std::size_t>(path)], model),
                    kPointsOfEachSet / std::ssize(paths), sample);
    }
  }
  const auto check = [&](const Program& program, const char* what) {
    for (Eigen::Index point = 0; point < sample.rows(); ++point) {
      formula_between(program, what, kernel.sigma, sample, sample.middleRows(point, 1));
    }
  };
  check(kernel.formula.programs().value, "the formula");
  for (const Argument argument : moving_arguments(kernel)) {
    check(kernel.formula.programs().slopes[argument], "the formula's derivative");
  }
}

}  // namespace sigscope::detail
