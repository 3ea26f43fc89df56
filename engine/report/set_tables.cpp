// The tables of a set's health, scatter, tests and classification.
#include <algorithm>
#include <cmath>

#include "sigscope/tables.hpp"

namespace sigscope {
namespace {

void require_one_each(std::size_t paths, std::size_t figures) {
  if (paths != figures) {
    throw Error(ErrorKind::kBadInput, "the figures are of other paths");
  }
}

Table& add_path(Table& table, const Path& path) {
  return table.add("path", path.name).add("label", path.label);
}

const Path& path_among(std::span<const Path> x, std::span<const Path> y, std::size_t index) {
  return index < x.size() ? x[index] : y[index - x.size()];
}

}  // namespace

Table health_table(const Health& health) {
  Table table;
  table.add("smallest_eigenvalue", health.smallest_eigenvalue)
      .add("largest_eigenvalue", health.largest_eigenvalue);
  table.add("lowest", health.quantile(0)).add("percentile_5", health.quantile(0.05));
  table.add("median", health.quantile(0.5));
  table.add("percentile_95", health.quantile(0.95)).add("highest", health.quantile(1));
  return table.add("paths", health.paths).add("examined", health.examined);
}

Table scatter_table(std::span<const Path> paths, const Embedding& embedding, std::size_t count_in_y) {
  require_one_each(paths.size(), static_cast<std::size_t>(embedding.points().rows()));
  Table table;
  for (Eigen::Index row = 0; const Path& path : paths) {
    const auto point = embedding.points().row(row++);
    add_path(table.start_row(), path).add("pc1", point[0]).add("pc2", point[1]);
    if (count_in_y > 0) {
      table.add("set", static_cast<std::size_t>(row) + count_in_y > paths.size() ? "Y" : "X");
    }
  }
  return table;
}

Table test_table(const TwoSampleResult& result, const Permutations& permutations, const Model& model,
                 bool normalize) {
  Table table;
  table.add("mmd2", result.mmd2).add("mmd2_biased", result.mmd2_biased).add("p_value", result.p_value);
  table.add("permutations", permutations.count).add("seed", std::to_string(permutations.seed));
  return table.add("normalize", normalize ? "true" : "false").add_settings(frozen(model));
}

Table null_table(const TwoSampleResult& result) {
  Table table;
  for (const double value : result.null) {
    table.start_row().add("mmd2", value);
  }
  return table;
}

Table witness_table(std::span<const Path> x, std::span<const Path> y, const TwoSampleResult& result,
                    const std::string& x_name, const std::string& y_name) {
  require_one_each(x.size() + y.size(), result.witness.size());
  Table table;
  for (std::size_t path = 0; path < result.witness.size(); ++path) {
    table.start_row().add("set", path < x.size() ? x_name : y_name);
    add_path(table, path_among(x, y, path)).add("witness", result.witness[path]);
  }
  return table;
}

Table score_table(std::span<const Path> observed, std::span<const double> scores,
                  std::span<const double> errors) {
  require_one_each(observed.size(), scores.size());
  Table table;
  for (std::size_t path = 0; path < scores.size(); ++path) {
    add_path(table.start_row(), observed[path]).add("score", scores[path]);
    if (path < errors.size()) {
      table.add("error", errors[path]);
    }
  }
  return table;
}

Table classification_table(const Classification& result) {
  Table table;
  table.add("accuracy", result.accuracy.value_or(NAN)).add("validation_accuracy", result.validation_accuracy);
  return table.add("cost", result.cost).add_settings(frozen(result.model));
}

Table prediction_table(std::span<const Path> x, std::span<const Path> y, const Classification& result) {
  require_one_each(x.size() + y.size(), result.predictions.size());
  const std::vector<std::string> labels = labels_of(x);
  const std::vector<std::string> classes = classes_among(labels);
  const bool has_others = !y.empty() || std::ranges::count(labels, "") > 0;
  Table table;
  for (std::size_t path = 0; path < result.predictions.size(); ++path) {
    const std::string& predicted = result.predictions[path];
    if (!has_others || path >= x.size() || labels[path].empty()) {
      add_path(table.start_row(), path_among(x, y, path)).add("predicted", predicted);
      table.add("predicted_class", std::ranges::find(classes, predicted) - classes.begin());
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
