#include "sigscope/two_sample.hpp"

#include "sigscope/generators.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

double mean_kernel(const PathSet& x, const PathSet& y, const Model& model, bool skips_diagonal) {
  double sum = 0;
  double count = 0;
  for (std::size_t i = 0; i < x.size(); ++i) {
    for (std::size_t j = 0; j < y.size(); ++j) {
      if (i != j || !skips_diagonal) {
        sum += solve_pair(x[i], y[j], model).kernel;
        ++count;
      }
    }
  }
  return sum / count;
}

/// Against central differences, at one coordinate of each path.
void verify_gradients(PathSet& paths, const std::vector<Eigen::MatrixXd>& gradients,
                      const std::function<double()>& value) {
  constexpr double kStep = 1e-5;
  Eigen::VectorXd exact(paths.size());
  Eigen::VectorXd differences(paths.size());
  for (int index = 0; index < exact.size(); ++index) {
    double& coordinate = paths[index].points(index % 4, index % 2);
    const double before = coordinate;
    coordinate = before + kStep;
    const double above = value();
    coordinate = before - kStep;
    differences[index] = (above - value()) / (2 * kStep);
    coordinate = before;
    exact[index] = gradients.at(index)(index % 4, index % 2);
  }
  VERIFY_CLOSE(exact, differences, 1e-6);
}

/// Of 200 trials, at the 5% level.
int rejections(double x_hurst, double y_hurst) {
  int count = 0;
  std::uint64_t seed = 0;
  for (std::uint64_t trial = 0; trial < 200; ++trial) {
    PathSet x;
    PathSet y;
    while (x.size() < 40) {
      x.push_back(generate({.shape = Shape::kFractionalBrownian,
                            .length = 50,
                            .channels = 1,
                            .hurst = x_hurst,
                            .seed = ++seed}));
      y.push_back(generate({.shape = Shape::kFractionalBrownian,
                            .length = 50,
                            .channels = 1,
                            .hurst = y_hurst,
                            .seed = ++seed}));
    }
    const Model model = fit_model(
        on_device(
            {.transforms = {.lead_lag = true, .time = true}, .order_x = 0, .order_y = 0, .auto_scale = true}),
        x, y);
    count += two_sample_test(x, y, model, {.seed = trial}).p_value <= 0.05 ? 1 : 0;
  }
  qInfo("Hurst %g against %g: %d of 200 rejected", x_hurst, y_hurst, count);
  return count;
}

}  // namespace

class TwoSampleTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void the_statistics_are_those_of_their_definitions() {
    const PathSet x = random_walks(5, 1);
    const PathSet y = random_walks(3, 2);
    const Model model{on_device({.order_x = 1, .order_y = 1})};
    const TwoSampleResult result = two_sample_test(x, y, model);
    const double across = mean_kernel(x, y, model, false);
    for (const bool biased : {false, true}) {
      const double expected =
          mean_kernel(x, x, model, !biased) + mean_kernel(y, y, model, !biased) - 2 * across;
      VERIFY_CLOSE(biased ? result.mmd2_biased : result.mmd2, expected, 1e-11);
      VERIFY_CLOSE(solve_mmd(x, y, model, {biased}).mmd2, expected, 1e-11);
    }
    VERIFY_CLOSE(result.witness[0],
                 mean_kernel({x[0]}, x, model, true) - mean_kernel({x[0]}, y, model, false), 1e-11);
    VERIFY_CLOSE(result.witness[5],
                 mean_kernel({y[0]}, x, model, false) - mean_kernel({y[0]}, y, model, true), 1e-11);
    const double score = mean_kernel(x, x, model, true) - 2 * mean_kernel(x, {y[1]}, model, false);
    VERIFY_CLOSE(solve_score(x, y, model).values(1, 0), score, 1e-12);
    PathSet both = x;
    both.push_back(y[1]);
    VERIFY_CLOSE(scores_in(solve_gram(both, model).values, consecutive(0, 5), {5}).front(), score, 1e-12);
  }

  static void gradients_match_finite_differences() {
    PathSet x = random_walks(4, 3);
    PathSet y = random_walks(3, 4);
    const Model model = fit_model(on_device({.transforms = {.standardize = true, .time = true},
                                             .static_kernel = {StaticKernelKind::kRbf, 9},
                                             .solver = Solver::kSeries}),
                                  x, y);
    const RowMatrix weights{{1}, {-2}, {0.5}};
    for (const bool normalize : {false, true}) {
      const MmdResult mmd = solve_mmd(x, y, model, {normalize, normalize, true});
      const auto loss = [&] { return solve_mmd(x, y, model, {normalize, normalize}).mmd2; };
      verify_gradients(x, mmd.gradients_x, loss);
      verify_gradients(y, mmd.gradients_y, loss);
      const SetResult score = solve_score(x, y, model, {normalize, weights});
      const auto total = [&] {
        return solve_score(x, y, model, {normalize}).values.cwiseProduct(weights).sum();
      };
      verify_gradients(x, score.gradients_x, total);
      verify_gradients(y, score.gradients_y, total);
    }
  }

  static void the_seed_decides_the_permutations_and_the_threads_do_not() {
    const RowMatrix gram = solve_gram(random_walks(300, 5), {on_device()}).values;
    const auto run = [&](std::uint64_t seed, int threads) {
      return two_sample_test(gram, consecutive(0, 170), consecutive(170, 130), {300, seed}, threads);
    };
    const TwoSampleResult result = run(1, 1);
    QVERIFY(result.null.size() == 300 && result.null == run(1, 0).null && result.null != run(2, 0).null);
    const double within =
        (gram.topLeftCorner(170, 170).sum() - gram.diagonal().head(170).sum()) / (170 * 169) +
        (gram.bottomRightCorner(130, 130).sum() - gram.diagonal().tail(130).sum()) / (130 * 129);
    VERIFY_CLOSE(result.mmd2, within - 2 * gram.topRightCorner(170, 130).mean(), 1e-9);
  }

  static void ties_count_against_rejection() {
    const PathSet same(6, random_walk(9, 2, 1));
    QCOMPARE(two_sample_test(same, same, {on_device()}).p_value, 1.0);
    // Of the three ways to halve four paths, one is the way given.
    const PathSet x = random_walks(2, 1, 0.01);
    const PathSet y{path_of({{0, 0}, {1, 0}}), path_of({{0, 0}, {1.1, 0}})};
    VERIFY_CLOSE(two_sample_test(x, y, {on_device()}, {9999}).p_value, 1.0 / 3, 0.05);
  }

  static void it_keeps_its_level() {
    const int count = rejections(0.5, 0.5);
    QVERIFY(count >= 4 && count <= 18);
  }

  static void it_tells_rough_paths_from_smooth() { QVERIFY(rejections(0.3, 0.7) >= 180); }

  static void faults_are_named() {
    const PathSet two = random_walks(2, 1);
    const Model model{on_device()};
    VERIFY_CONTAINS(message_from([&] { two_sample_test(two, random_walks(1, 2), model); }),
                    "these have 2 and 1");
    VERIFY_CONTAINS(message_from([&] { two_sample_test(two, PathSet(2, path_of({{1}, {2}})), model); }),
                    "channel");
    VERIFY_CONTAINS(message_from([&] { two_sample_test(two, two, model, {0}); }),
                    "permutations must be from 1");
    VERIFY_CONTAINS(message_from([&] { solve_score(random_walks(1, 2), two, model); }),
                    "at least 2 sample paths");
    VERIFY_CONTAINS(message_from([] { two_sample_test(RowMatrix::Ones(4, 4), {0, 1}, {1, 2}); }),
                    "no path in common");
    VERIFY_CONTAINS(message_from([] { two_sample_test(RowMatrix::Ones(4, 4), {0, 1}, {2, 4}); }), "no row");
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::TwoSampleTest)
#include "two_sample_test.moc"
