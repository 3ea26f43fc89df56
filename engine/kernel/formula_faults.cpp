#include "kernel/formula_faults.hpp"

#include <Eigen/Cholesky>
#include <cmath>

#include "lift/kernel_programs.hpp"
#include "lift/point_kernel.hpp"
#include "ops/formula/evaluator.hpp"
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

void append_sample(const Eigen::MatrixXd& points, Eigen::Index most,
                   std::vector<Eigen::RowVectorXd>& sample) {
  for (const Eigen::Index point : spread_over(points.rows(), most)) {
    sample.emplace_back(points.row(point));
  }
}

}  // namespace

std::optional<Warning> indefinite_formula(const StaticKernel& kernel, const RefinedPair& pair) {
  constexpr Eigen::Index kPointsOfEach = 12;
  constexpr double kRounding = 1e-9;
  if (kernel.kind != StaticKernelKind::kFormula) {
    return std::nullopt;
  }
  std::vector<Eigen::RowVectorXd> sample;
  append_sample(pair.x.points, kPointsOfEach, sample);
  append_sample(pair.y.points, kPointsOfEach, sample);
  const Eigen::Index size = std::ssize(sample);
  const Eigen::MatrixXd values =
      Eigen::MatrixXd::NullaryExpr(size, size, [&](Eigen::Index row, Eigen::Index column) {
        return evaluate(kernel.formula.programs().value,
                        variables_of(kernel, sample[static_cast<std::size_t>(row)],
                                     sample[static_cast<std::size_t>(column)]))
            .front();
      });
  // Only differences of the kernel count, so one such as -sqrt(r2) is sound.
  Eigen::MatrixXd differences = values.rowwise() - values.row(0);
  differences.colwise() -= differences.col(0).eval();
  differences.diagonal().array() += kRounding * values.cwiseAbs().maxCoeff() + 1e-300;
  if (!differences.allFinite() || differences.llt().info() == Eigen::Success) {
    return std::nullopt;
  }
  return Warning{WarningKind::kIndefiniteFormula,
                 "the formula is not positive definite on these paths, so the similarity, the distance and "
                 "the stated error cannot be relied on"};
}

std::optional<Error> undefined_formula(std::span<const Path> x, std::span<const Path> y, const Model& model) {
  constexpr Eigen::Index kPathsOfEach = 4;
  constexpr Eigen::Index kPointsOfEachSet = 200;
  const StaticKernel& kernel = model.options.static_kernel;
  if (kernel.kind != StaticKernelKind::kFormula) {
    return std::nullopt;
  }
  std::vector<Eigen::RowVectorXd> sample;
  for (const std::span<const Path>& set : {x, y}) {
    const std::vector<Eigen::Index> paths = spread_over(std::ssize(set), kPathsOfEach);
    for (const Eigen::Index path : paths) {
      append_sample(transformed_points(set[static_cast<std::size_t>(path)], model),
                    kPointsOfEachSet / std::ssize(paths), sample);
    }
  }
  const auto fault_in = [&](const Program& program, const char* what) -> std::optional<Error> {
    for (std::size_t pair = 0; pair < sample.size() * sample.size(); ++pair) {
      const auto variables = variables_of(kernel, sample[pair / sample.size()], sample[pair % sample.size()]);
      if (const double value = evaluate(program, variables).front(); !std::isfinite(value)) {
        return undefined_at(program, what, value, variables);
      }
    }
    return std::nullopt;
  };
  const KernelPrograms& programs = kernel.formula.programs();
  std::optional<Error> fault = fault_in(programs.value, "the formula");
  for (const Argument argument : moving_arguments(kernel)) {
    fault = fault ? fault : fault_in(programs.slopes[argument], "the formula's derivative");
  }
  return fault;
}

}  // namespace sigscope::detail
