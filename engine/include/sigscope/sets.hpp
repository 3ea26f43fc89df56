// Kernels between many paths at once, in a fixed workspace however many pairs there are. Paths may differ in
// length.
#pragma once

#include <Eigen/Core>
#include <functional>
#include <span>
#include <vector>

#include "sigscope/batch.hpp"
#include "sigscope/grid.hpp"
#include "sigscope/model.hpp"
#include "sigscope/summary.hpp"

namespace sigscope {

/// A Gram matrix in the making: an entry by its row and column, or NaN if it is still to be solved.
using PartialGram = std::function<double(Eigen::Index row, Eigen::Index column)>;

struct SetRequest {
  bool normalize = false;  ///< Similarities in place of kernels.
  /// If not empty, it has the shape of the values, and asks for the gradient of the sum of their products.
  RowMatrix weights{};
  /// Called on the calling thread each time more of a Gram matrix is known. Its argument does not outlive the
  /// call.
  std::function<void(const PartialGram&)> on_partial{};
  GradientSides sides = GradientSides::kBoth;
  bool parameter_gradients = false;
  bool errors = false;      ///< Solves everything again, far more accurately, for `SetResult::errors`.
  bool is_lenient = false;  ///< See `BatchRequest`.
};

struct SetResult {
  RowMatrix values;
  /// One per path, with respect to its points as given.
  std::vector<Eigen::MatrixXd> gradients_x;
  std::vector<Eigen::MatrixXd> gradients_y;
  Summary summary;
  ParameterGradients parameter_gradients;
  RowMatrix errors;  ///< Each value's distance from the true one, in the sense of `error_of`.
};

/// The Gram matrix: a row per path of `x`, and a column per path of `y`.
SetResult solve_gram(std::span<const Path> x, std::span<const Path> y, const Model& model,
                     const SetRequest& request = {}, const Progress& progress = {});

/// The Gram matrix of a set with itself, symmetric bit for bit, which needs both orders to be the same. The
/// whole gradient is in `gradients_x`.
SetResult solve_gram(std::span<const Path> x, const Model& model, const SetRequest& request = {},
                     const Progress& progress = {});

/// A column with a value per pair. Sets are paired in order; a single path pairs with each of the other set.
SetResult solve_zipped(std::span<const Path> x, std::span<const Path> y, const Model& model,
                       const SetRequest& request = {}, const Progress& progress = {});

/// Hands a Gram matrix to `sink` tile by tile, so that it need not fit in memory. It is that of `x` with
/// itself if `y` is empty. Should the work move from a failed GPU to the CPU, tiles come again.
Summary stream_gram(std::span<const Path> x, std::span<const Path> y, const Model& model, bool normalize,
                    const TileSink& sink, const Progress& progress = {});

}  // namespace sigscope
