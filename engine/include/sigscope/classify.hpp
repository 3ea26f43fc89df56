// Classification by ridge regression on the one-hot labels, under the best of many signature kernels.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sigscope/grid.hpp"
#include "sigscope/model.hpp"
#include "sigscope/predictor.hpp"

namespace sigscope {

/// What is tried unless other levels, or a solver for the whole kernel, are asked for.
inline Levels usual_levels() {
  return {.highest = 4, .normalize = true, .discrete = true};
}

/// What is searched replaces the matching value in `options`.
struct ClassifyRequest {
  Options options{.transforms = {.standardize = true}, .static_kernel = {.kind = StaticKernelKind::kRbf}};
  bool searches_width = true;  ///< Sigma or, for a static kernel without one, the scale.
  bool searches_time = true;
  bool searches_basepoint = true;
  std::optional<double> cost{};  ///< The inverse of the ridge; searched if empty.
  std::uint64_t seed = 1;        ///< Of the samples that are taken of a large set.
  bool searches_increments = true;
  bool searches_lags = true;
  int most_points = 104;  ///< A longer path is averaged down to this; 0 for no limit.
  bool searches_accumulate = true;
  bool searches_levels = true;  ///< Where they are the usual ones, shapes are also tried at level 1 alone.
};

struct Classification {
  Model model;  ///< The predictor's `best_model`.
  double cost = 1;
  /// For each path of X and then of Y. That of a training path is by a fit that had not seen it.
  std::vector<std::string> predictions{};
  /// The share of those in X that are right. It flatters, as the kernels were chosen on it.
  double validation_accuracy = 0;
  std::optional<double> accuracy{};  ///< On the labelled paths of Y, if there are any.
  Summary summary{};
  std::vector<double> confidences{};  ///< Each prediction's probability of being right.
  Predictor predictor{};              ///< Empty only where a document has none.
  bool is_learnt_from_x = true;       ///< If not, the predictor was given, and no path is held out.
};

/// Learns from the labelled paths of `x`, on which alone every setting is chosen.
Classification classify(std::span<const Path> x, std::span<const Path> y, const ClassifyRequest& request = {},
                        const Progress& progress = {});
/// The same figures for a predictor that was learnt elsewhere.
Classification classify_with(Predictor predictor, std::span<const Path> x, std::span<const Path> y,
                             const Progress& progress = {});

/// The share that is right, among the paths that have a label, if any has.
std::optional<double> accuracy_of(std::span<const Path> paths, std::span<const std::string> predictions);

/// Spellings of one number, such as 1, 1.0 and +1e0, are. One with leading zeros, such as 007, is text.
bool is_same_class(const std::string& label, const std::string& other);
/// The first label of each class, less the empty one: numbers in their order, and then the others in theirs.
std::vector<std::string> classes_among(std::vector<std::string> labels);
/// Each label's place among the classes, or -1.
std::vector<int> class_numbers_of(std::span<const std::string> labels, std::span<const std::string> classes);
std::vector<std::string> labels_of(std::span<const Path> paths);

/// What in the labels and windows bears on the accuracy, a line each.
std::vector<std::string> notes_on(std::span<const Path> x, std::span<const Path> y);

struct Confusion {
  std::vector<std::string> classes;
  RowMatrix counts;       ///< A row per label and a column per prediction.
  std::size_t first = 0;  ///< The paths counted lie between these, among those of X and then of Y.
  std::size_t end = 0;
};

/// Of the labelled paths of Y or, if there are none, of the training paths.
Confusion confusion_of(std::span<const Path> x, std::span<const Path> y, const Classification& result);

}  // namespace sigscope
