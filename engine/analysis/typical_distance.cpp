#include "analysis/typical_distance.hpp"

#include <algorithm>
#include <cmath>

#include "analysis/shuffler.hpp"
#include "paths/transforms.hpp"

namespace sigscope::detail {

double median_squared_distance(std::span<const Path> paths, Model model) {
  constexpr int kPairs = 20'000;
  model.options.transforms.time = model.options.transforms.basepoint = false;
  std::vector<Eigen::MatrixXd> points(paths.size());
  std::ranges::transform(paths, points.begin(),
                         [&](const Path& path) { return transformed_points(path, model); });
  Shuffler shuffler(0);
  const auto any_point = [&]() -> Eigen::RowVectorXd {
    const Eigen::MatrixXd& path = points[shuffler.pick(points.size())];
    return path.row(static_cast<Eigen::Index>(shuffler.pick(static_cast<std::size_t>(path.rows()))));
  };
  std::vector<double> distances;
  for (int pair = 0; pair < kPairs; ++pair) {
    const Eigen::RowVectorXd first = any_point();
    if (const double distance = (first - any_point()).squaredNorm(); std::isnormal(distance)) {
      distances.push_back(distance);
    }
  }
  std::ranges::sort(distances);
  return distances.empty() ? 1 : distances[distances.size() / 2];
}

}  // namespace sigscope::detail
