// MMD and the scoring rule from paths. Each is a weighted sum of kernels, which gives its gradient.
#include "sigscope/two_sample.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "analysis/groups.hpp"
#include "model/job.hpp"
#include "spec/stages.hpp"

namespace sigscope {
namespace {

PathSet pooled(std::span<const Path> x, std::span<const Path> y) {
  PathSet paths(x.begin(), x.end());
  paths.insert(paths.end(), y.begin(), y.end());
  return paths;
}

/// Makes a square block the weights of its mean, with or without the diagonal.
void weigh_mean(Eigen::Ref<RowMatrix> block, bool with_diagonal) {
  const auto size = static_cast<double>(block.rows());
  block.setConstant(1 / (size * (with_diagonal ? size : size - 1)));
  block.diagonal() *= with_diagonal ? 1 : 0;
}

void require_samples(std::size_t samples) {
  if (samples < 2) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("the scoring rule needs at least 2 sample paths, and has {}", samples));
  }
}

double mean_off_diagonal(const RowMatrix& gram) {
  const auto size = static_cast<double>(gram.rows());
  return (gram.sum() - gram.trace()) / (size * (size - 1));
}

}  // namespace

bool are_windows(std::span<const Path> paths) {
  const auto is_window = [](const Path& path) {
    const std::size_t mark = path.name.find_last_not_of("0123456789");
    return mark != std::string::npos && mark + 1 < path.name.size() && path.name[mark] == '@';
  };
  return paths.size() > 1 && std::ranges::all_of(paths, is_window);
}

std::vector<std::string> notes_on_test(std::span<const Path> x, std::span<const Path> y) {
  if (are_windows(x) || are_windows(y)) {
    return {"windows are seldom independent, so the p-value may be far too small"};
  }
  return {};
}

TwoSampleResult two_sample_test(std::span<const Path> x, std::span<const Path> y, const Model& model,
                                const Permutations& permutations, bool normalize, const Progress& progress) {
  constexpr double kShareOfSolving = 0.8;
  permutations.validate();
  detail::require_two_each(x.size(), y.size());
  SetResult gram =
      solve_gram(pooled(x, y), model, {normalize}, detail::stage_of(progress, 0, kShareOfSolving));
  TwoSampleResult result =
      two_sample_test(gram.values, consecutive(0, x.size()), consecutive(x.size(), y.size()), permutations,
                      model.options.threads, detail::stage_of(progress, kShareOfSolving, 1));
  result.summary = std::move(gram.summary);
  return result;
}

MmdResult solve_mmd(std::span<const Path> x, std::span<const Path> y, const Model& model,
                    const MmdRequest& request, const Progress& progress) {
  if (x.empty() || y.empty()) {
    throw Error(ErrorKind::kBadInput, "there are no paths");
  }
  if (!request.biased) {
    detail::require_two_each(x.size(), y.size());
  }
  const Eigen::Index rows = std::ssize(x);
  const Eigen::Index columns = std::ssize(y);
  RowMatrix weights = detail::allocate_matrix("Gram matrix", rows + columns, rows + columns);
  weights.setConstant(-1 / static_cast<double>(rows * columns));
  weigh_mean(weights.topLeftCorner(rows, rows), request.biased);
  weigh_mean(weights.bottomRightCorner(columns, columns), request.biased);
  SetResult gram = solve_gram(pooled(x, y), model,
                              {request.normalize, request.gradient ? weights : RowMatrix()}, progress);
  // The weights sum to 0, so taking a typical entry off changes nothing but the rounding.
  MmdResult result{.mmd2 = (weights.array() * (gram.values.array() - gram.values(0, rows))).sum(),
                   .summary = std::move(gram.summary)};
  detail::require_finite_entries(std::isfinite(result.mmd2));
  if (request.gradient) {
    result.gradients_x.assign(gram.gradients_x.begin(), gram.gradients_x.begin() + rows);
    result.gradients_y.assign(gram.gradients_x.begin() + rows, gram.gradients_x.end());
  }
  return result;
}

SetResult solve_score(std::span<const Path> samples, std::span<const Path> observed, const Model& model,
                      const SetRequest& request, const Progress& progress) {
  require_samples(samples.size());
  const Eigen::Index count = std::ssize(samples);
  SetRequest within{request.normalize};
  SetRequest across{request.normalize};
  if (request.weights.size() > 0) {
    if (request.weights.rows() != std::ssize(observed) || request.weights.cols() != 1) {
      throw Error(ErrorKind::kInvalidOption,
                  fmt::format("the weights must be {} x 1, like the values", observed.size()));
    }
    within.weights = detail::allocate_matrix("Gram matrix", count, count);
    weigh_mean(within.weights, false);
    within.weights *= request.weights.sum();
    across.weights = (-2 / static_cast<double>(count) * request.weights.transpose()).replicate(count, 1);
  }
  const double share = static_cast<double>(count) / static_cast<double>(samples.size() + 2 * observed.size());
  const SetResult own = solve_gram(samples, model, within, detail::stage_of(progress, 0, share));
  SetResult result = solve_gram(samples, observed, model, across, detail::stage_of(progress, share, 1));
  result.values =
      RowMatrix(mean_off_diagonal(own.values) - 2 * result.values.colwise().mean().transpose().array());
  detail::require_finite_entries(result.values.allFinite());
  for (std::size_t sample = 0; sample < own.gradients_x.size(); ++sample) {
    result.gradients_x[sample] += own.gradients_x[sample];
  }
  detail::add_stage(result.summary, own.summary);
  return result;
}

std::vector<double> scores_in(const RowMatrix& gram, const Members& samples, const Members& observed) {
  require_samples(samples.size());
  detail::require_disjoint_within(gram, samples, observed);
  const double within = mean_off_diagonal(gram(samples, samples));
  std::vector<double> scores;
  scores.reserve(observed.size());
  for (const int path : observed) {
    scores.push_back(within - 2 * gram.row(path)(samples).mean());
  }
  return scores;
}

}  // namespace sigscope
