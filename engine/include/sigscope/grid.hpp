#pragma once

#include <Eigen/Core>
#include <cstdint>
#include <functional>

#include "sigscope/model.hpp"

namespace sigscope {

using RowMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The nodes of k_grid: rows run along X and columns along Y.
struct GridShape {
  std::int64_t rows = 0;
  std::int64_t columns = 0;

  [[nodiscard]] double nodes() const { return static_cast<double>(rows) * static_cast<double>(columns); }
  bool operator==(const GridShape&) const = default;
};

GridShape grid_shape(const Path& x, const Path& y, const Options& options);

/// Nodes `begin` to `end` - 1 along one axis, clipped to the grid, to be shown in at most `resolution` bins.
struct WindowAxis {
  std::int64_t begin = 0;
  std::int64_t end = INT64_MAX;
  std::int64_t resolution = 512;

  bool operator==(const WindowAxis&) const = default;
};

struct GridWindow {
  WindowAxis rows{};
  WindowAxis columns{};

  bool operator==(const GridWindow&) const = default;
};

/// Nodes `begin` to `end` - 1 in bins of `step`, of which the last may be shorter.
struct ImageAxis {
  std::int64_t begin = 0;
  std::int64_t end = 0;
  std::int64_t step = 1;

  [[nodiscard]] std::int64_t bins() const { return (end - begin + step - 1) / step; }
  [[nodiscard]] std::int64_t bin_of(std::int64_t node) const { return (node - begin) / step; }
  /// The node whose value stands for a bin: its last, so that the last bin of the grid holds the kernel.
  [[nodiscard]] std::int64_t sampled_node(std::int64_t bin) const {
    return std::min(begin + (bin + 1) * step, end) - 1;
  }
};

/// A window of k_grid, with an entry per bin in each matrix.
struct GridImage {
  ImageAxis rows;
  ImageAxis columns;
  RowMatrix samples;  ///< The exact value at each bin's `sampled_node`.
  RowMatrix lowest;   ///< The extremes over each bin, so that shrinking loses no peak; NaN if it holds one.
  RowMatrix highest;
};

/// Any window, of a grid of any size: only the tiles under it are rebuilt.
GridImage grid_window(const Path& x, const Path& y, const Model& model, const GridWindow& window,
                      const Progress& progress = {});

/// Throws an `Error` that gives the grid's size and the largest order that would fit, unless the grid fits in
/// `available_bytes` at `bytes_per_node`. `place` names where it would go.
void require_room_for_grid(const Path& x, const Path& y, const Options& options, double bytes_per_node,
                           double available_bytes, const std::string& place);

/// The whole of k_grid. Refused, before allocating, if it would not fit in memory.
RowMatrix full_grid(const Path& x, const Path& y, const Model& model, const Progress& progress = {});

/// Hands over the whole of k_grid from top to bottom, a band of rows at a time.
using BandConsumer = std::function<void(const Eigen::Map<const RowMatrix>& band)>;
void stream_grid(const Path& x, const Path& y, const Model& model, const BandConsumer& consumer,
                 const Progress& progress = {});

/// The static kernel's second differences over the transformed paths' segments.
RowMatrix gram_matrix(const Path& x, const Path& y, const Model& model);

/// d kernel / d gram.
RowMatrix gram_gradient(const Path& x, const Path& y, const Model& model, const Progress& progress = {});

}  // namespace sigscope
