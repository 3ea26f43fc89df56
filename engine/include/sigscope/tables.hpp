// The figures of data sets, as tables to be written.
#pragma once

#include <cstdint>
#include <span>
#include <string>
#include <variant>
#include <vector>

#include "sigscope/classify.hpp"
#include "sigscope/embedding.hpp"
#include "sigscope/health.hpp"
#include "sigscope/two_sample.hpp"
#include "sigscope/write.hpp"

namespace sigscope {

/// Named columns, filled in row by row.
class Table {
 public:
  using Cell = std::variant<std::string, double, std::int64_t>;

  Table& start_row();
  /// Every row must add the same columns in the same order.
  Table& add(std::string_view column, Cell cell);
  /// Under the names of the command line's options.
  Table& add_settings(const Options& options);

  /// CSV has a header, and leaves a NaN empty. .npy has the columns of numbers, as a vector if there is one.
  void write(Output& output, Format format = Format::kCsv) const;

 private:
  void write_csv(Output& output) const;
  void write_npy(Output& output) const;

  std::vector<std::string> columns_;
  std::vector<std::vector<Cell>> rows_;
};

/// One row.
Table health_table(const Health& health);
/// `path,label,pc1,pc2`, and then `set` if the last `count_in_y` paths are of a second one.
Table scatter_table(std::span<const Path> paths, const Embedding& embedding, std::size_t count_in_y = 0);

/// One row: the statistics, then every setting that they depend on.
Table test_table(const TwoSampleResult& result, const Permutations& permutations, const Model& model,
                 bool normalize);
/// `mmd2`
Table null_table(const TwoSampleResult& result);
/// `set,path,label,witness`
Table witness_table(std::span<const Path> x, std::span<const Path> y, const TwoSampleResult& result,
                    const std::string& x_name = "X", const std::string& y_name = "Y");
/// `path,label,score`, and `error` if there are any.
Table score_table(std::span<const Path> observed, std::span<const double> scores,
                  std::span<const double> errors = {});

/// One row: the accuracies, then the settings chosen.
Table classification_table(const Classification& result);
/// `path,label,predicted,predicted_class`, where the last counts from 0 among the training set's classes. It
/// has the paths that were not trained on or, if there are none, the training paths.
Table prediction_table(std::span<const Path> x, std::span<const Path> y, const Classification& result);
/// `label,<classes>`
Table confusion_table(const Confusion& confusion);

}  // namespace sigscope
