#include "sigscope/kernel.hpp"

#include <algorithm>
#include <cmath>

#include "model/accuracy.hpp"
#include "model/diagnosis.hpp"
#include "model/job.hpp"
#include "sigscope/similarity.hpp"

namespace sigscope {
namespace {

using detail::PairSolution;
using detail::RefinedPair;

template <class Value>
MatrixView<Value> single(Value& value) {
  return {&value, 1, 1};
}

struct Solutions {
  PairSolution xy;
  PairSolution xx;
  PairSolution yy;

  [[nodiscard]] KernelTriple<const double> kernels() const {
    return {single(xy.kernel), single(xx.kernel), single(yy.kernel)};
  }
};

Comparison compare(const Solutions& solutions, const Model& model, const RefinedPair& pair,
                   std::vector<Warning>& warnings) {
  Comparison comparison{solutions.xx.kernel, solutions.yy.kernel};
  const double least = std::min(comparison.kernel_xx, comparison.kernel_yy);
  if (least <= 0) {
    const char* what =
        least == comparison.kernel_xx ? "the kernel of X with itself" : "the kernel of Y with itself";
    warnings.push_back(detail::not_positive(what, least, model, pair));
    return comparison;
  }
  similarity(solutions.kernels(), single(comparison.similarity.emplace()));
  double squared = 0;
  squared_distance(solutions.kernels(), single(squared));
  const double rounding = model.options.precision == Precision::kFloat32 ? 1e-5 : 1e-13;
  if (squared >= -rounding * (comparison.kernel_xx + comparison.kernel_yy)) {
    comparison.distance = std::sqrt(std::max(squared, 0.0));
  } else {
    warnings.push_back(detail::not_positive("the squared distance", squared, model, pair));
  }
  return comparison;
}

/// Turns the gradients in `solutions.xy` into those of the similarity.
void chain_similarity(Solutions& solutions) {
  const double one = 1;
  double to_xy = 0;
  double to_xx = 0;
  double to_yy = 0;
  similarity_backprop(solutions.kernels(), single(one), {single(to_xy), single(to_xx), single(to_yy)});
  PairSolution& xy = solutions.xy;
  xy.gradient_x = to_xy * xy.gradient_x + to_xx * (solutions.xx.gradient_x + solutions.xx.gradient_y);
  xy.gradient_y = to_xy * xy.gradient_y + to_yy * (solutions.yy.gradient_x + solutions.yy.gradient_y);
}

PairResult solve_on_one_device(const Path& x, const Path& y, const Model& model, const PairRequest& request,
                               const Progress& progress) {
  const RefinedPair pair(x, y, model);
  const bool of_similarity = request.gradient == GradientOf::kSimilarity;
  const bool compares = request.comparison || of_similarity;
  const double own_cells = cells_between(pair.x, pair.x) + cells_between(pair.y, pair.y);
  detail::Job job(model.options, pair.cells(), progress, compares ? own_cells : 0);
  const auto require_finite = [&](bool finite, const char* what) {
    if (!finite) {
      throw detail::overflow_error(what, {&x, 1}, {&y, 1}, model, progress);
    }
  };

  Solutions solutions;
  solutions.xy = solve_refined(job, pair.x, pair.y,
                               {.gradient = request.gradient != GradientOf::kNothing,
                                .window = request.window ? &*request.window : nullptr});
  require_finite(std::isfinite(solutions.xy.kernel), "the kernel");
  PairResult result;
  result.kernel = solutions.xy.kernel;
  std::vector<Warning> warnings = detail::diagnose(x, y, model, pair, result.kernel, compares);
  if (compares) {
    solutions.xx = solve_refined(job, pair.x, pair.x, {.gradient = of_similarity});
    solutions.yy = solve_refined(job, pair.y, pair.y, {.gradient = of_similarity});
    require_finite(std::isfinite(solutions.xx.kernel) && std::isfinite(solutions.yy.kernel),
                   "a path's kernel with itself");
    result.comparison = compare(solutions, model, pair, warnings);
  }
  result.summary = job.summary(std::move(warnings));

  if (of_similarity) {
    require_similarity(result);
    chain_similarity(solutions);
  }
  if (request.gradient != GradientOf::kNothing) {
    result.gradient_x = pull_back(x, model, solutions.xy.gradient_x);
    result.gradient_y = pull_back(y, model, solutions.xy.gradient_y);
    require_finite(result.gradient_x.allFinite() && result.gradient_y.allFinite(), "the gradient");
  }
  if (request.window) {
    result.image = std::move(solutions.xy.image);
  }
  return result;
}

}  // namespace

PairResult solve_pair(const Path& x, const Path& y, const Model& model, const PairRequest& request,
                      const Progress& progress) {
  return detail::surviving_the_gpu(model.options,
                                   [&] { return solve_on_one_device(x, y, model, request, progress); });
}

double error_of(double value, const Path& x, const Path& y, const Model& model, bool is_similarity,
                const Progress& progress) {
  const RefinedPair pair(x, y, model);
  if (!is_similarity) {
    return truth_beside(value, model.options, pair.x, pair.y, progress).error_of(value);
  }
  const auto truth_of = [&](const detail::Refined& first, const detail::Refined& second) {
    return true_kernel(model.options, first, second, [](double) { return 0.0; }, progress);
  };
  return true_similarity(truth_of(pair.x, pair.y), truth_of(pair.x, pair.x), truth_of(pair.y, pair.y))
      .error_of(value);
}

double require_similarity(const PairResult& result) {
  if (result.comparison && result.comparison->similarity) {
    return *result.comparison->similarity;
  }
  const std::vector<Warning>& warnings = result.summary.warnings;
  const auto cause = std::ranges::find(warnings, WarningKind::kNotPositive, &Warning::kind);
  if (cause == warnings.end()) {
    throw Error(ErrorKind::kInvalidOption, "the similarity was not asked for");
  }
  throw Error(ErrorKind::kNumerical, "there is no similarity: " + cause->message, cause->remedy);
}

}  // namespace sigscope
