#include "analysis/scan/windows.hpp"

#include <algorithm>

#include "paths/naming.hpp"
#include "sigscope/matrix_utilities.hpp"

namespace sigscope::detail {

namespace {

/// A row that lies across the edge between two shares counts for both, in proportion.
Eigen::MatrixXd means_of(const Eigen::Ref<const Eigen::MatrixXd>& rows, Eigen::Index count) {
  Eigen::MatrixXd means = Eigen::MatrixXd::Zero(count, rows.cols());
  const Eigen::Index length = rows.rows();
  for (Eigen::Index channel = 0; channel < rows.cols(); ++channel) {
    for (Eigen::Index share = 0; share < count; ++share) {
      // From the share's first value, so that a constant stays exactly so.
      const double origin = rows(share * length / count, channel);
      for (Eigen::Index row = share * length / count; row * count < (share + 1) * length; ++row) {
        const Eigen::Index overlap =
            std::min((row + 1) * count, (share + 1) * length) - std::max(row * count, share * length);
        means(share, channel) += static_cast<double>(overlap) * (rows(row, channel) - origin);
      }
      means(share, channel) = origin + means(share, channel) / static_cast<double>(length);
    }
  }
  return means;
}

}  // namespace

Path averaged(Path path, std::int64_t points) {
  if (path.length() > points) {
    path.points = means_of(path.points, points);
    if (!path.times.empty()) {
      const Eigen::VectorXd times =
          means_of(Eigen::VectorXd::Map(path.times.data(), std::ssize(path.times)), points);
      path.times.assign(times.begin(), times.end());
    }
  }
  return path;
}

Path window_at(std::span<const Path> series, const WindowPlace& place, const WindowSizes& sizes) {
  return averaged(window_of(series[static_cast<std::size_t>(place.series)], place.start, sizes.length),
                  sizes.points);
}

WindowList::WindowList(std::span<const Path> series, const WindowSizes& sizes)
    : series_(series), sizes_(sizes), firsts_{0} {
  for (const Path& path : series) {
    firsts_.push_back(firsts_.back() +
                      (path.length() < sizes.length ? 0 : (path.length() - sizes.length) / sizes.stride + 1));
  }
}

WindowPlace WindowList::place_of(std::int64_t window) const {
  const auto first = std::ranges::upper_bound(firsts_, window) - 1;
  return {first - firsts_.begin(), (window - *first) * sizes_.stride};
}

std::int64_t WindowList::chunk_size() const {
  constexpr std::int64_t kMostWindows = 1024;
  constexpr std::int64_t kMostNumbers = 1 << 21;
  return std::clamp<std::int64_t>(kMostNumbers / sizes_.points / (series_.front().channels() + 1), 2,
                                  kMostWindows);
}

PathSet WindowList::cut(std::int64_t first, std::int64_t count) const {
  PathSet paths(static_cast<std::size_t>(count));
  std::ranges::generate(paths, [&] { return window_at(series_, place_of(first++), sizes_); });
  return paths;
}

PathSet WindowList::sample() const {
  PathSet paths(static_cast<std::size_t>(std::min(size(), chunk_size())));
  for (std::int64_t index = 0; Path & path : paths) {
    path = window_at(series_, place_of(index++ * size() / std::ssize(paths)), sizes_);
  }
  return paths;
}

Tensor series_ids(std::span<const ScoredWindow> windows, std::int64_t length) {
  constexpr std::int64_t kColumns = 3;
  const std::int64_t first = windows.front().place.series;
  const Tensor of_series =
      create_seq_ids(windows.back().place.series - first + 1, length, ElementType::kInt64);
  offset_seq_ids(of_series, first);
  Tensor ids({{std::ssize(windows), kColumns}, ElementType::kInt64});
  auto* row = static_cast<std::int64_t*>(ids.writable_data());
  for (const ScoredWindow& window : windows) {
    row = std::copy_n(
        static_cast<const std::int64_t*>(of_series.data()) + (window.place.series - first) * kColumns,
        kColumns, row);
  }
  return ids;
}

}  // namespace sigscope::detail
