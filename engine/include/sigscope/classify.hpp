// Classification by a support vector machine on the normalised signature kernel.
#pragma once

#include <cstdint>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "sigscope/grid.hpp"
#include "sigscope/model.hpp"

namespace sigscope {

/// What is searched or chosen replaces the matching value in `options`. With no order, degree or tolerance
/// there, the similarities are within 0.01 during the search, and within 0.001 after it.
struct ClassifyRequest {
  Options options{.transforms = {.standardize = true}, .static_kernel = {.kind = StaticKernelKind::kRbf}};
  bool searches_width = true;  ///< Sigma or, for a static kernel without one, the scale.
  bool searches_time = true;
  bool searches_basepoint = true;
  std::optional<double> cost{};  ///< The machine's C; searched if empty.
  std::uint64_t seed = 1;        ///< Of the folds.
};

struct Classification {
  Model model;  ///< Fitted to the training paths alone.
  double cost = 1;
  /// For each path of X and then of Y. That of a training path is by a machine that had not seen it.
  std::vector<std::string> predictions{};
  /// The share of those that are right. It flatters, as the settings were chosen to raise it.
  double validation_accuracy = 0;
  std::optional<double> accuracy{};  ///< On the labelled paths of Y, if there are any.
  Summary summary{};
};

/// Learns from the labelled paths of `x`, on which alone every setting is chosen by cross-validation.
Classification classify(std::span<const Path> x, std::span<const Path> y, const ClassifyRequest& request = {},
                        const Progress& progress = {});

/// The distinct labels but the empty one: numbers in their order, and then the others in theirs.
std::vector<std::string> classes_among(std::vector<std::string> labels);
std::vector<std::string> labels_of(std::span<const Path> paths);

/// What in the labels bears on the accuracy, a line each.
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
