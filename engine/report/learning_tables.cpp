// The tables of classification and regression.
#include <algorithm>
#include <cmath>
#include <functional>

#include "report/path_rows.hpp"
#include "sigscope/regress.hpp"

namespace sigscope {
namespace {

/// A row for each path that was not trained on or, if there is none, for each training path.
Table table_of_paths(std::span<const Path> x, std::span<const Path> y, bool is_learnt_from_x,
                     const std::function<void(Table&, std::size_t)>& add_prediction) {
  const bool has_all = !is_learnt_from_x || (y.empty() && std::ranges::count(x, "", &Path::label) == 0);
  Table table;
  for (std::size_t path = 0; path < x.size() + y.size(); ++path) {
    if (has_all || path >= x.size() || x[path].label.empty()) {
      add_prediction(detail::add_path(table.start_row(), detail::path_among(x, y, path)), path);
    }
  }
  return table;
}

void add_goodness(Table& table, const std::string& prefix, const std::optional<Goodness>& goodness) {
  const Goodness figures = goodness.value_or(Goodness{NAN});
  table.add(prefix + "rmse", figures.rmse).add(prefix + "r2", figures.r2.value_or(NAN));
}

}  // namespace

Table classification_table(const Classification& result) {
  Table table;
  table.add("accuracy", result.accuracy.value_or(NAN));
  table.add("validation_accuracy", result.is_learnt_from_x ? result.validation_accuracy : NAN);
  table.add("cost", result.cost).add_settings(frozen(result.model));
  return table.add("kernels", std::max<std::int64_t>(std::ssize(result.predictor.kernels), 1));
}

Table regression_table(const Regression& result) {
  const Predictor& predictor = result.predictor;
  Table table;
  add_goodness(table, "", result.test);
  add_goodness(table, "validation_", result.is_learnt_from_x ? result.validation : std::nullopt);
  table.add("cost", predictor.cost).add_settings(frozen(predictor.best_model()));
  return table.add("kernels", std::int64_t{std::ssize(predictor.kernels)});
}

Table kernel_table(const Predictor& predictor) {
  Table table;
  for (const auto& [options, weight, error, aspect] : predictor.kernels) {
    const Transforms& transforms = options.transforms;
    table.start_row().add("weight", weight).add("validation_error", error);
    table.add("aspect", std::string(name_of(aspect)));
    table.add("increments", transforms.increments ? "true" : "false");
    table.add("lags", transforms.lags).add("lag_step", transforms.lag_step);
    table.add("scale", transforms.scale).add("basepoint", transforms.basepoint ? "true" : "false");
    table.add("time_weight", transforms.time ? transforms.time_weight : 0);
    table.add("sigma", options.static_kernel.has_width() ? options.static_kernel.sigma : NAN);
    table.add("accumulate", options.levels.accumulate ? "true" : "false");
    table.add("levels", options.levels.highest ? static_cast<double>(*options.levels.highest) : NAN);
  }
  return table;
}

Table prediction_table(std::span<const Path> x, std::span<const Path> y, const Classification& result) {
  detail::require_one_each(x.size() + y.size(), result.predictions.size());
  const std::vector<int> numbers = class_numbers_of(
      result.predictions, result.predictor.empty() ? classes_among(labels_of(x)) : result.predictor.classes);
  return table_of_paths(x, y, result.is_learnt_from_x, [&](Table& table, std::size_t path) {
    table.add("predicted", result.predictions[path]).add("predicted_class", std::int64_t{numbers[path]});
    table.add("confidence", path < result.confidences.size() ? result.confidences[path] : NAN);
  });
}

Table prediction_table(std::span<const Path> x, std::span<const Path> y, const Regression& result) {
  detail::require_one_each(x.size() + y.size(), result.predictions.size());
  return table_of_paths(x, y, result.is_learnt_from_x, [&](Table& table, std::size_t path) {
    table.add("predicted", result.predictions[path]);
  });
}

Table prediction_table(std::span<const Path> paths, const Predictor& predictor,
                       const Predictions& predictions) {
  detail::require_one_each(paths.size(), static_cast<std::size_t>(predictions.values.rows()));
  Table table;
  for (std::size_t path = 0; path < paths.size(); ++path) {
    table.start_row().add("path", paths[path].name);
    if (predictor.is_classifier()) {
      const std::size_t number = predictions.class_of(path);
      table.add("predicted", predictor.classes.at(number))
          .add("predicted_class", static_cast<std::int64_t>(number));
      table.add("confidence", predictions.confidence_of(path));
    } else {
      table.add("predicted", predictions.values(static_cast<Eigen::Index>(path), 0));
    }
  }
  return table;
}

Table confusion_table(const Confusion& confusion) {
  Table table;
  for (Eigen::Index row = 0; const std::string& label : confusion.classes) {
    table.start_row().add("label", label);
    for (Eigen::Index column = 0; const std::string& predicted : confusion.classes) {
      table.add(predicted, static_cast<std::int64_t>(confusion.counts(row, column++)));
    }
    ++row;
  }
  return table;
}

}  // namespace sigscope
