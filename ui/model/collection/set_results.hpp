// What is worked out from a collection. These functions may run on any thread, and throw `Error`.
#pragma once

#include <map>

#include "sigscope/embedding.hpp"
#include "sigscope/health.hpp"
#include "sigscope/two_sample.hpp"
#include "ui/model/collection/pool.hpp"

namespace sigscope::ui {

using PoolPointer = std::shared_ptr<const Pool>;

/// Of X and Y together.
struct SetGram {
  PoolPointer pool;
  Model model;
  RowMatrix values{};
  Summary summary{};
  std::optional<Clipping> clipping{};
};

using GramPointer = std::shared_ptr<const SetGram>;

Model fit_to(const Pool& pool, Options options, const Progress& progress);
SetGram gram_of(const PoolPointer& pool, const Model& model, bool clips,
                const std::function<void(const PartialGram&)>& on_partial, const Progress& progress);

struct TestReport {
  ByRole<Members> groups;
  TwoSampleResult result;
  std::vector<double> scores;  ///< Of the second group's paths, with the first as samples.
};

TestReport test_in(const GramPointer& gram, const TestSettings& settings, const Progress& progress);

/// What a sketch is compared with: the paths on the channels that it has.
struct SketchBasis {
  std::shared_ptr<const PathSet> paths;
  Model model;
  int channel = kPlane;
  bool has_all_channels = true;
};

using BasisPointer = std::shared_ptr<const SketchBasis>;

SketchBasis basis_for(const GramPointer& gram, const Options& options, int channel, const Progress& progress);

struct Neighbours {
  Path query;
  BasisPointer basis{};            ///< Null if the query is one of the pool's paths.
  Eigen::VectorXd similarities{};  ///< With each of the pool's paths.
  Members nearest{};
  std::optional<Eigen::VectorXd>
      kernels{};  ///< Like a row of the Gram matrix, if the query has all channels.
};

Neighbours neighbours_of_sketch(const PoolPointer& pool, const BasisPointer& basis,
                                const std::shared_ptr<const Path>& sketch, const Progress& progress);
Neighbours neighbours_in(const SetGram& gram, int path);
/// The nearest first. If X has labels, these are paths that a classifier learns from.
Members nearest_in_x(const SetGram& gram, int path, std::size_t most);
/// Of those, the commonest label first.
std::vector<std::pair<std::string, int>> labels_near(const SetGram& gram, int path, std::size_t most);

/// What the classifier takes from the settings; it searches the rest.
Options fixed_for_classifier(const Options& options);
/// The search of the `classify` command, around the transforms and the static kernel of `options`.
Classification classification_of(const Pool& pool, const Options& options, const Progress& progress);

/// The paths behind each count of a confusion matrix, and in a last row any that have no label.
struct ConfusedPaths {
  using Cell = std::pair<int, int>;  ///< The label's row, and the prediction's column.

  std::vector<std::string> classes{};
  std::map<Cell, Members> cells{};  ///< Those that have any.
  std::vector<double> row_sums{};
};

ConfusedPaths confused_paths(const Pool& pool, const Classification& result);

}  // namespace sigscope::ui
