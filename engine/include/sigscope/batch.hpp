// The core's own interface: kernels and gradients of paths that lie in any memory, on a caller's device and
// stream. Transforms, normalising and the gradient's sums all run there. The functions on Eigen matrices are
// built on it.
#pragma once

#include <array>
#include <cstddef>
#include <cstdint>
#include <functional>
#include <span>
#include <vector>

#include "sigscope/context.hpp"
#include "sigscope/element_type.hpp"
#include "sigscope/options.hpp"
#include "sigscope/summary.hpp"

namespace sigscope {

/// One path's points, which are held elsewhere. Strides count elements.
template <class Data>
struct BasicPathView {
  Data* data = nullptr;
  std::int64_t points = 0;
  std::int64_t point_stride = 0;
  std::int64_t channel_stride = 1;
  const double* times =
      nullptr;  ///< One per point, in the same kind of memory; null if they are evenly spaced.
};

template <class Data>
struct BasicPathBatch {
  std::vector<BasicPathView<Data>> paths{};
  std::int64_t channels = 0;
  ElementType type = ElementType::kFloat64;  ///< Or `kFloat32`.
  Memory memory = Memory::kHost;
};

using PathView = BasicPathView<const void>;
using PathBatch = BasicPathBatch<const void>;
/// Where a batch's gradient goes. It has the batch's lengths and channels.
using GradientBatch = BasicPathBatch<void>;

/// An array of paths x points x channels, with strides in elements. A path with an entry in `lengths` ends
/// there. It gives a `PathBatch` for const elements, and else a `GradientBatch`.
template <class Value>
  requires std::is_floating_point_v<Value>
auto batch_of(Value* data, const std::array<std::int64_t, 3>& shape,
              const std::array<std::int64_t, 3>& strides, Memory memory = Memory::kHost,
              std::span<const std::int64_t> lengths = {}) {
  BasicPathBatch<std::conditional_t<std::is_const_v<Value>, const void, void>> batch{
      {}, shape[2], sizeof(Value) == sizeof(float) ? ElementType::kFloat32 : ElementType::kFloat64, memory};
  for (std::int64_t path = 0; path < shape[0]; ++path) {
    const std::int64_t points =
        path < std::ssize(lengths) ? lengths[static_cast<std::size_t>(path)] : shape[1];
    batch.paths.push_back({data + path * strides[0], points, strides[1], strides[2]});
  }
  return batch;
}

enum class Side { kX, kY };

/// Whose points a gradient is wanted for. A side that is left out costs nothing.
enum class GradientSides { kBoth, kX, kY };

enum class Pairing {
  kAll,
  kSymmetric,  ///< All pairs of one set, each solved once, so that the matrix is symmetric bit for bit.
  kZipped,     ///< A column with the sets paired in order; a single path pairs with each of the other set.
};

/// The derivative of some loss with respect to each value: `factor`, times an entry of the matrix if there is
/// one.
struct Weights {
  double factor = 0;
  const double* matrix = nullptr;  ///< Row-major, in the shape of the values.
  Memory memory = Memory::kHost;
  bool leaves_out_diagonal = false;  ///< Of a symmetric matrix.
  bool is_one_row = false;           ///< The matrix is a single row, which all rows share.
};

/// A rectangle of values, in host memory that is valid during the call. Of a symmetric matrix only the tiles
/// on and above the diagonal come; those on it are whole.
struct Tile {
  std::int64_t first_row = 0;
  std::int64_t rows = 0;
  std::int64_t first_column = 0;
  std::int64_t columns = 0;
  const double* values = nullptr;  ///< Row-major, with no gaps.
  bool is_mirrored = false;        ///< Its transpose is a part of the matrix too.
};

using TileSink = std::function<void(const Tile&)>;

/// Some pairs to solve, and where their values go. With only a sink, memory does not grow with their number.
struct Pairs {
  Side rows = Side::kX;
  Side columns = Side::kY;
  Pairing pairing = Pairing::kAll;
  double* values = nullptr;  ///< The whole matrix, row-major; may be null.
  Memory memory = Memory::kHost;
  TileSink sink{};
  Weights weights{};
};

struct BatchRequest {
  std::vector<Pairs> pairs{};
  bool normalize = false;  ///< Similarities in place of kernels.
  /// Each is overwritten with the gradient of the sum of weights times values, over all the pairs. A side
  /// with none costs nothing.
  const GradientBatch* gradient_x = nullptr;
  const GradientBatch* gradient_y = nullptr;
  bool parameter_gradients = false;
  bool small_tiles = false;  ///< Some tens of milliseconds each, for a picture of the matrix in the making.
  /// Overflow, or a similarity that does not exist, gives a value that is not finite, and a tolerance that is
  /// missed gives the best value found. Otherwise each is an `Error`.
  bool is_lenient = false;
};

/// Derivatives with respect to options. The channels' statistics count as constants.
struct ParameterGradients {
  double sigma = 0;
  double scale = 0;
  double time_weight = 0;
};

struct BatchResult {
  ParameterGradients parameter_gradients{};
  Summary summary{};
};

/// The options must leave nothing to `fit_model`, as those from `frozen` do; the context takes the place of
/// their device. `y` may be empty if no pairs need it. Returns when the results are complete, and throws
/// `Error`.
/// Unlike the functions on Eigen matrices, it never moves to the CPU when the GPU fails.
BatchResult solve_batch(const PathBatch& x, const PathBatch& y, const Options& options,
                        const BatchRequest& request, const Context& context = {},
                        const Progress& progress = {});

}  // namespace sigscope
