#include "solve/whole_pairs.hpp"

#include <algorithm>
#include <cmath>

namespace sigscope::detail {
namespace {

constexpr double kMostCells = 1 << 24;

template <class Value>
Value* from_pair(Value* per_pair, std::int64_t first) {
  return per_pair != nullptr ? per_pair + first : nullptr;
}

/// Empty unless the gram comes from paths, and its gradient goes to them.
std::optional<WholePairs> whole_pairs(const Problem& problem, const GramSource& source,
                                      const Outputs& outputs, std::int64_t first, std::int64_t count) {
  const std::optional<LiftBlock> paths =
      source.paths_of({first, count, 0, problem.gram_rows, 0, problem.gram_columns});
  const std::optional<FeatureGradients> gradients =
      outputs.gradient != nullptr ? outputs.gradient->feature_gradients() : FeatureGradients();
  if (!paths || !gradients) {
    return std::nullopt;
  }
  Block block;
  block.scheme = problem.scheme;
  block.pairs = paths->pairs;
  block.rows = static_cast<int>(problem.rows());
  block.columns = static_cast<int>(problem.columns());
  block.paths = *paths;
  block.row_shift = problem.row_order;
  block.column_shift = problem.column_order;
  block.gram_scale = std::ldexp(problem.gram_scale, -problem.row_order - problem.column_order);
  block.split = problem.split;
  block.values = from_pair(outputs.values, first);
  block.weights = from_pair(outputs.weights, first);
  block.estimates = problem.scheme.is_checked ? outputs.estimates + first : nullptr;
  return WholePairs{block, outputs.gradient != nullptr, *gradients,
                    outputs.levels.from(first, problem.scheme)};
}

/// Even shares, each within the wait that the back end allows between two chances to cancel.
std::int64_t pairs_at_once(const Backend& backend, const Problem& problem, int channels) {
  // Roughly, in finite-difference cells.
  const double cost_of_entry = 4 + channels / 4.0;
  const double cost = problem.cells() * cost_of_cell(problem.scheme) +
                      std::ldexp(problem.cells(), -problem.row_order - problem.column_order) * cost_of_entry;
  return divide_up(problem.pairs, static_cast<std::int64_t>(std::ceil(cost / backend.limits().cells)));
}

}  // namespace

bool solve_as_whole_pairs(Backend& backend, const Problem& problem, const GramSource& source,
                          const Outputs& outputs, const Progress& progress) {
  if (problem.pairs == 1 || outputs.nodes != nullptr || problem.scheme.is_seeded ||
      problem.cells() > kMostCells * static_cast<double>(problem.pairs)) {
    return false;
  }
  const std::optional<WholePairs> first_pair = whole_pairs(problem, source, outputs, 0, 1);
  if (!first_pair) {
    return false;
  }
  const std::int64_t share = pairs_at_once(backend, problem, first_pair->block.paths.channels);
  const auto share_from = [&](std::int64_t first) {
    WholePairs pairs =
        whole_pairs(problem, source, outputs, first, std::min(share, problem.pairs - first)).value();
    pairs.workspace_bytes =
        problem.workspace_bytes > 0 ? problem.workspace_bytes : backend.limits().workspace_bytes;
    return pairs;
  };
  if (!backend.suits(share_from(0))) {
    return false;
  }
  for (std::int64_t first = 0; first < problem.pairs; first += share) {
    if (progress && first > 0) {
      backend.wait();
    }
    throw_if_cancelled(progress, static_cast<double>(first) / static_cast<double>(problem.pairs));
    backend.solve_whole(share_from(first));
  }
  return true;
}

}  // namespace sigscope::detail
