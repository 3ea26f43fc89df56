#include "support/hard_paths.hpp"

#include <random>

#include "support/fixtures.hpp"

namespace sigscope::test {

Path hard_path(Trouble trouble, Eigen::Index channels, double size, unsigned seed) {
  using Eigen::Index;
  using Eigen::MatrixXd;
  std::mt19937_64 random(seed);
  const auto between = [&](double least, double most) {
    return std::uniform_real_distribution(least, most)(random);
  };
  const auto count = [&](double least, double most) { return static_cast<Index>(between(least, most + 1)); };
  const Eigen::RowVectorXd direction =
      Eigen::RowVectorXd::NullaryExpr(channels, [&] { return between(-1, 1); }).normalized();
  const auto times = [](Index points) -> Eigen::VectorXd { return Eigen::VectorXd::LinSpaced(points, 0, 1); };
  switch (trouble) {
    case Trouble::kRough:
      return random_walk(count(2, 40), channels, seed, size);
    case Trouble::kSmoothAndLong: {
      MatrixXd points(count(20, 110), channels);
      for (auto channel : points.colwise()) {
        const double rate = between(1, 14);
        channel = size / 2 * (rate * times(points.rows()).array() + between(0, 6)).sin();
      }
      return {points};
    }
    case Trouble::kZigzag: {
      const Index points = count(3, 70);
      const Eigen::VectorXd teeth =
          Eigen::VectorXd::NullaryExpr(points, [](Index point) { return static_cast<double>(point % 2); });
      const auto drift = static_cast<double>(count(0, 1));
      return {size * between(0.05, 0.6) * teeth * direction + drift * times(points) * direction.reverse()};
    }
    case Trouble::kThereAndBack: {
      const MatrixXd there = count(0, 1) == 0 ? random_walk(count(2, 15), channels, seed, size).points
                                              : MatrixXd(1.6 * size * times(count(2, 20)) * direction);
      MatrixXd points(2 * there.rows() - 1, channels);
      points << there, there.colwise().reverse().bottomRows(there.rows() - 1);
      return {points};
    }
    case Trouble::kOneLongStep:
      break;
  }
  Path path = random_walk(count(3, 40), channels, seed, 0.7);
  path.points.bottomRows(count(1, static_cast<double>(path.length() - 1))).rowwise() += 2 * size * direction;
  return path;
}

}  // namespace sigscope::test
