#pragma once

#include "sigscope/scan.hpp"
#include "sigscope/tensor.hpp"

namespace sigscope::detail {

/// With at most `points` points, each the mean over an equal share of the path's.
Path averaged(Path path, std::int64_t points);

struct WindowSizes {
  std::int64_t length;
  std::int64_t stride;
  std::int64_t points;  ///< Once averaged.
};

Path window_at(std::span<const Path> series, const WindowPlace& place, const WindowSizes& sizes);

/// The windows of some series, numbered series by series. None is cut until it is asked for.
class WindowList {
 public:
  /// The series must outlive it.
  WindowList(std::span<const Path> series, const WindowSizes& sizes);

  [[nodiscard]] std::int64_t size() const { return firsts_.back(); }
  [[nodiscard]] const WindowSizes& sizes() const { return sizes_; }
  [[nodiscard]] WindowPlace place_of(std::int64_t window) const;
  /// As many as are worth solving together, and no burden on the memory.
  [[nodiscard]] std::int64_t chunk_size() const;
  [[nodiscard]] PathSet cut(std::int64_t first, std::int64_t count) const;
  /// Up to a chunk of them, evenly spaced.
  [[nodiscard]] PathSet sample() const;

 private:
  std::span<const Path> series_;
  WindowSizes sizes_;
  std::vector<std::int64_t> firsts_;  ///< Each series' first window, and then the count.
};

/// A row of segment ids for each of some windows in order, which is that of its series.
Tensor series_ids(std::span<const ScoredWindow> windows, std::int64_t length);

}  // namespace sigscope::detail
