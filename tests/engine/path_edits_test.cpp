#include "sigscope/path_edits.hpp"

#include <numbers>

#include "sigscope/generators.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

Path timed_corner() {
  Path path = path_of({{0, 0}, {3, 0}, {3, 1}});
  path.times = {10, 11, 14};
  return path;
}

}  // namespace

class PathEditsTest : public QObject {
  Q_OBJECT

 private slots:
  static void rigid_edits_keep_the_centre() {
    const Path path = path_of({{0, 1, 5}, {2, 1, 7}});
    VERIFY_CLOSE(translated(path, Eigen::RowVector3d(1, 0, -5)).points,
                 path_of({{1, 1, 0}, {3, 1, 2}}).points, 0);
    VERIFY_CLOSE(rotated(path, std::numbers::pi / 2, 0, 1).points, path_of({{1, 0, 5}, {1, 2, 7}}).points,
                 1e-15);
    VERIFY_CLOSE(scaled(path, Eigen::RowVector3d(2, 9, 1)).points, path_of({{-1, 1, 5}, {3, 1, 7}}).points,
                 0);
    VERIFY_CONTAINS(message_from([&] { rotated(path, 1, 2, 2); }), "between two of the path's channels");
    VERIFY_CONTAINS(message_from([&] { translated(path, Eigen::RowVector3d(INFINITY, 0, 0)); }), "has inf");
  }

  static void reversing_mirrors_the_times() {
    const Path back = reversed(timed_corner());
    VERIFY_CLOSE(back.points, path_of({{3, 1}, {3, 0}, {0, 0}}).points, 0);
    QCOMPARE(back.times, std::vector<double>({10, 13, 14}));
  }

  static void resampling_is_even_in_time_or_in_length() {
    const Path in_time = resampled(timed_corner(), 3, Spacing::kTime);
    VERIFY_CLOSE(in_time.points, path_of({{0, 0}, {3, 1.0 / 3}, {3, 1}}).points, 1e-15);
    QCOMPARE(in_time.times, std::vector<double>({10, 12, 14}));
    VERIFY_CLOSE(resampled(timed_corner(), 5, Spacing::kArcLength).points,
                 path_of({{0, 0}, {1, 0}, {2, 0}, {3, 0}, {3, 1}}).points, 1e-15);
    VERIFY_CLOSE(resampled(path_of({{2}}), 2, Spacing::kArcLength).points, path_of({{2}, {2}}).points, 0);
    VERIFY_CONTAINS(message_from([] { resampled(timed_corner(), 1, Spacing::kTime); }), "2 or more");
  }

  static void smoothing_has_the_width_asked_for_and_keeps_lines() {
    const Eigen::VectorXd offsets = Eigen::VectorXd::LinSpaced(201, -100, 100);
    Path spike{Eigen::MatrixXd::Zero(201, 1)};
    spike.points(100, 0) = 1;
    for (const double width : {0.3, 1.0, 2.5, 11.0}) {
      const Eigen::VectorXd spread = smoothed(spike, width).points;
      VERIFY_CLOSE(spread.sum(), 1, 1e-13);
      VERIFY_CLOSE(spread.dot(offsets.cwiseAbs2()), width * width, 1e-9);
    }
    VERIFY_CLOSE(smoothed({offsets}, 1e6).points, offsets, 1e-13);
    const Path walk = random_walk(30, 2, 1);
    VERIFY_CLOSE(smoothed(walk, 4).points.row(29), walk.points.row(29), 0);
  }

  static void random_paths_have_their_covariance_data() {
    QTest::addColumn<int>("shape");
    QTest::addColumn<double>("hurst");
    QTest::newRow("brownian") << static_cast<int>(Shape::kBrownian) << 0.5;
    QTest::newRow("rough") << static_cast<int>(Shape::kFractionalBrownian) << 0.2;
    QTest::newRow("smooth") << static_cast<int>(Shape::kFractionalBrownian) << 0.85;
    QTest::newRow("reverting") << static_cast<int>(Shape::kOrnsteinUhlenbeck) << 0.0;
  }
  static void random_paths_have_their_covariance() {
    QFETCH(int, shape);
    QFETCH(double, hurst);
    // Each channel is a sample; five deviations of the estimate are 0.05 of the largest entry.
    constexpr Eigen::Index kSamples = 20'000;
    const Eigen::MatrixXd points = generate({.shape = static_cast<Shape>(shape),
                                             .length = 7,
                                             .channels = kSamples,
                                             .size = 2,
                                             .hurst = hurst > 0 ? hurst : 0.5,
                                             .reversion = 3})
                                       .points;
    const Eigen::MatrixXd expected =
        Eigen::MatrixXd::NullaryExpr(7, 7, [&](Eigen::Index row, Eigen::Index column) {
          const double s = static_cast<double>(row) / 6;
          const double t = static_cast<double>(column) / 6;
          return hurst > 0 ? 2 * (std::pow(s, 2 * hurst) + std::pow(t, 2 * hurst) -
                                  std::pow(std::abs(s - t), 2 * hurst))
                           : 4 * (std::exp(-3 * std::abs(s - t)) - std::exp(-3 * (s + t))) / 6;
        });
    VERIFY_CLOSE(points * points.transpose() / kSamples, expected, 0.05);
  }

  static void a_seed_gives_one_path() {
    for (const Shape shape : kShapes) {
      const Generator generator{.shape = shape, .length = 2, .channels = 3, .noise = 0.1, .seed = 7};
      Generator other = generator;
      ++other.seed;
      QVERIFY(generate(generator).points == generate(generator).points);
      QVERIFY(generate(generator).points != generate(other).points);
    }
    VERIFY_CLOSE(generate({.shape = Shape::kCircle, .length = 3, .size = 2, .turns = 0.5}).points,
                 path_of({{1, 0}, {0, 1}, {-1, 0}}).points, 1e-15);
    VERIFY_CONTAINS(message_from([] { generate({.hurst = 1}); }), "between 0 and 1");
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::PathEditsTest)
#include "path_edits_test.moc"
