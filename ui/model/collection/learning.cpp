#include "ui/model/collection/learning.hpp"

#include <algorithm>
#include <functional>

#include "sigscope/regress.hpp"

namespace sigscope::ui {
namespace {

Learnt kept(Classification result) {
  result.model = {frozen(result.model)};
  return {.classification = std::make_shared<const Classification>(std::move(result))};
}

Learnt kept(Regression result) {
  return {.regression = std::make_shared<const Regression>(std::move(result))};
}

/// Among the other paths of X whose labels pass, from the nearest.
std::vector<Precedent> nearest_among(const Pool& pool, const Predictor& predictor, int path, std::size_t most,
                                     const std::function<bool(const std::string&)>& passes,
                                     const Progress& progress) {
  Members others = pool.members(Role::kX);
  std::erase_if(others, [&](int other) {
    return other == path || pool[other].label.empty() || !passes(pool[other].label);
  });
  if (others.empty()) {
    return {};
  }
  const RowMatrix similarities =
      similarities_under(predictor, {&pool[path], 1}, pool.paths_of(others), progress);
  std::vector<Precedent> nearest;
  for (Eigen::Index column = 0; const int other : others) {
    nearest.push_back({other, similarities(0, column++)});
  }
  std::ranges::sort(nearest, {}, [](const Precedent& any) { return std::pair(-any.similarity, any.path); });
  nearest.resize(std::min(nearest.size(), most));
  return nearest;
}

}  // namespace

const Predictor* Learnt::predictor() const {
  if (regression) {
    return &regression->predictor;
  }
  return classification && !classification->predictor.empty() ? &classification->predictor : nullptr;
}

const Options& Learnt::options() const {
  return regression ? regression->predictor.path_options() : classification->model.options;
}

bool Learnt::is_learnt_from_x() const {
  return regression ? regression->is_learnt_from_x : !classification || classification->is_learnt_from_x;
}

Options fixed_for_learning(const Options& options, const FieldNames& by_hand) {
  Options fixed{.static_kernel = options.static_kernel};
  fixed.static_kernel.sigma = 1;
  FieldNames names{"log", "rebase", "standardize", "lead_lag"};
  if (by_hand.contains("increments")) {
    names.insert("increments");
  }
  if (by_hand.contains("lags")) {
    names.insert({"lags", "lag_step"});
  }
  copy_fields(names, options, fixed);
  fixed.levels = by_hand.contains("levels") && options.levels.highest ? options.levels : usual_levels();
  return fixed;
}

Learnt learn_from(const Pool& pool, Target target, const Options& options, const FieldNames& by_hand,
                  const Progress& progress) {
  ClassifyRequest request{.options = fixed_for_learning(options, by_hand),
                          .searches_increments = !by_hand.contains("increments"),
                          .searches_lags = !by_hand.contains("lags"),
                          .searches_accumulate = !by_hand.contains("accumulate") || !options.levels.highest,
                          .searches_levels = !by_hand.contains("levels") || !options.levels.highest};
  copy_fields({"device", "threads"}, options, request.options);
  const std::span<const Path> x = pool.set(Role::kX);
  const std::span<const Path> y = pool.set(Role::kY);
  return target == Target::kClasses ? kept(classify(x, y, request, progress))
                                    : kept(regress(x, y, request, progress));
}

Learnt predicted_by(Predictor predictor, const Pool& pool, const Options& options, const Progress& progress) {
  predictor.run_as(options);
  const std::span<const Path> x = pool.set(Role::kX);
  const std::span<const Path> y = pool.set(Role::kY);
  if (predictor.is_classifier()) {
    return kept(classify_with(std::move(predictor), x, y, progress));
  }
  return kept(regress_with(std::move(predictor), x, y, progress));
}

std::vector<Precedent> precedents_for(const std::shared_ptr<const Pool>& pool, const Learnt& learnt,
                                      const Options& options, int path, const Progress& progress) {
  Predictor predictor = *learnt.predictor();
  predictor.run_as(options);
  if (learnt.regression) {
    return nearest_among(*pool, predictor, path, 2, [](const std::string&) { return true; }, progress);
  }
  const auto nearest_of = [&](const std::string& label) {
    return nearest_among(*pool, predictor, path, 1, std::bind_front(is_same_class, label), progress);
  };
  const std::string& predicted = learnt.classification->predictions[static_cast<std::size_t>(path)];
  std::vector<Precedent> precedents = nearest_of(predicted);
  if (const std::string& label = (*pool)[path].label; !is_same_class(label, predicted)) {
    std::ranges::copy(nearest_of(label), std::back_inserter(precedents));
  }
  return precedents;
}

ConfusedPaths confused_paths(const Pool& pool, const Classification& result) {
  Confusion confusion = confusion_of(pool.set(Role::kX), pool.set(Role::kY), result);
  ConfusedPaths found{std::move(confusion.classes)};
  const auto number_of = [&](const std::string& label) {
    return static_cast<int>(std::ranges::find_if(found.classes, std::bind_front(is_same_class, label)) -
                            found.classes.begin());
  };
  const Eigen::VectorXd sums = confusion.counts.rowwise().sum();
  found.row_sums.assign(sums.begin(), sums.end());
  for (std::size_t path = 0; path < pool.paths.size(); ++path) {
    const std::string& label = pool.paths[path].label;
    if (label.empty() || (path >= confusion.first && path < confusion.end)) {
      found.cells[{number_of(label), number_of(result.predictions[path])}].push_back(static_cast<int>(path));
    }
  }
  if (const auto unlabelled = std::ranges::count(pool.class_numbers, -1); unlabelled > 0) {
    found.row_sums.push_back(static_cast<double>(unlabelled));
  }
  return found;
}

}  // namespace sigscope::ui
