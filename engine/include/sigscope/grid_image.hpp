// Windows of k_grid, and their pictures.
#pragma once

#include <Eigen/Core>
#include <algorithm>
#include <cstdint>

namespace sigscope {

using RowMatrix = Eigen::Matrix<double, Eigen::Dynamic, Eigen::Dynamic, Eigen::RowMajor>;

/// The nodes of k_grid: rows run along X and columns along Y.
struct GridShape {
  std::int64_t rows = 0;
  std::int64_t columns = 0;

  [[nodiscard]] double nodes() const { return static_cast<double>(rows) * static_cast<double>(columns); }
  bool operator==(const GridShape&) const = default;
};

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

}  // namespace sigscope
