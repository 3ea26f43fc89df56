#include "sigscope/sets.hpp"

#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

/// Of lengths from 1 up, some alike and some far apart.
PathSet ragged_set(int count, int channels, unsigned seed) {
  PathSet paths;
  for (int index = 0; index < count; ++index) {
    paths.push_back(random_walk(1 + (index * index * 7 + seed) % (index % 4 == 3 ? 160 : 12), channels,
                                seed + index, 0.5));
  }
  return paths;
}

/// The same, pair by pair. `zips` takes X's and Y's paths in step.
SetResult pair_by_pair(const PathSet& x, const PathSet& y, const Model& model, const SetRequest& request,
                       bool zips) {
  SetResult expected;
  expected.values = request.weights;
  for (const Path& path : x) {
    expected.gradients_x.emplace_back(0 * path.points);
  }
  for (const Path& path : y) {
    expected.gradients_y.emplace_back(0 * path.points);
  }
  for (int row = 0; row < request.weights.rows(); ++row) {
    for (int column = 0; column < request.weights.cols(); ++column) {
      const std::size_t i = row % x.size();
      const std::size_t j = zips ? row % y.size() : column;
      const PairResult pair = solve_pair(
          x[i], y[j], model, {.gradient = request.normalize ? GradientOf::kSimilarity : GradientOf::kKernel});
      expected.values(row, column) = request.normalize ? require_similarity(pair) : pair.kernel;
      expected.gradients_x[i] += request.weights(row, column) * pair.gradient_x;
      expected.gradients_y[j] += request.weights(row, column) * pair.gradient_y;
    }
  }
  return expected;
}

Eigen::MatrixXd stacked(const std::vector<Eigen::MatrixXd>& gradients) {
  Eigen::MatrixXd all(0, gradients.front().cols());
  for (const Eigen::MatrixXd& gradient : gradients) {
    all.conservativeResize(all.rows() + gradient.rows(), Eigen::NoChange);
    all.bottomRows(gradient.rows()) = gradient;
  }
  return all;
}

void verify_same(const SetResult& actual, const SetResult& expected, double of_gradients = 1e-11) {
  VERIFY_CLOSE(actual.values, expected.values, 1e-12);
  VERIFY_CLOSE(stacked(actual.gradients_x), stacked(expected.gradients_x), of_gradients);
  VERIFY_CLOSE(stacked(actual.gradients_y), stacked(expected.gradients_y), of_gradients);
}

}  // namespace

class SetsTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void a_gram_holds_each_pairs_kernel_and_gradient_data() {
    QTest::addColumn<int>("kernel");
    QTest::addColumn<int>("channels");
    QTest::addColumn<int>("order");
    QTest::addColumn<int>("degree");
    for (const StaticKernelKind kind : kStaticKernelKinds) {
      QTest::addRow("%s", std::string(name_of(kind)).c_str()) << static_cast<int>(kind) << 3 << 0 << 0;
    }
    for (const int kernel : {0, 1}) {
      QTest::addRow("kernel %d, one channel", kernel) << kernel << 1 << 1 << 0;
      QTest::addRow("kernel %d, refined", kernel) << kernel << 4 << 2 << 0;
      QTest::addRow("kernel %d, many channels", kernel) << kernel << 130 << 0 << 0;
      QTest::addRow("kernel %d, series", kernel) << kernel << 2 << 0 << 5 + 7 * kernel;
    }
  }
  static void a_gram_holds_each_pairs_kernel_and_gradient() {
    QFETCH(const int, kernel);
    QFETCH(const int, channels);
    QFETCH(const int, order);
    QFETCH(const int, degree);
    const PathSet x = ragged_set(8, channels, 0);
    const PathSet y = ragged_set(5, channels, 100);
    Model model{on_device({.static_kernel = {.kind = static_cast<StaticKernelKind>(kernel), .gamma = 0.2},
                           .order_x = order,
                           .order_y = order,
                           .solver = degree > 0 ? Solver::kSeries : Solver::kFiniteDifference,
                           .degree = std::max(degree, 1)})};
    for (const bool normalize : {false, true}) {
      const SetRequest request{normalize, random_gram(8, 5, 1)};
      const SetResult expected = pair_by_pair(x, y, model, request, false);
      for (const std::size_t workspace : {0, 100'000}) {
        model.options.workspace_bytes = workspace;
        verify_same(solve_gram(x, y, model, request), expected);
        VERIFY_CLOSE(solve_gram(x, y, model, {normalize}).values, expected.values, 1e-12);
      }
    }
  }

  static void many_short_pairs_give_what_each_does_alone_data() {
    QTest::addColumn<Options>("options");
    const StaticKernel rbf{.kind = StaticKernelKind::kRbf, .sigma = 0.8};
    const StaticKernel formula{.kind = StaticKernelKind::kFormula,
                               .formula = KernelFormula("exp(-r2/sigma) + dot/(1 + xx)/(1 + yy)")};
    QTest::newRow("linear") << Options{.order_x = 0, .order_y = 0};
    QTest::newRow("RBF") << Options{.static_kernel = rbf, .order_x = 1, .order_y = 2};
    QTest::newRow("float32") << Options{
        .static_kernel = rbf, .order_x = 0, .order_y = 0, .precision = Precision::kFloat32};
    QTest::newRow("linear in float32")
        << Options{.order_x = 1, .order_y = 1, .precision = Precision::kFloat32};
    QTest::newRow("order 2") << Options{.order_x = 2, .order_y = 2};
    QTest::newRow("automatic") << Options{.static_kernel = rbf};
    QTest::newRow("polynomial") << Options{
        .static_kernel = {.kind = StaticKernelKind::kPolynomial}, .order_x = 1, .order_y = 1};
    QTest::newRow("Matern") << Options{
        .static_kernel = {.kind = StaticKernelKind::kMatern32}, .order_x = 0, .order_y = 0};
    QTest::newRow("formula") << Options{.static_kernel = formula, .order_x = 0, .order_y = 0};
    QTest::newRow("discrete levels") << Options{
        .static_kernel = rbf, .levels = {.highest = 4, .normalize = true, .discrete = true}};
    QTest::newRow("accumulated levels") << Options{.static_kernel = rbf, .levels = {5, {}, true, true, true}};
    QTest::newRow("8 linear levels") << Options{.levels = {.highest = 8, .discrete = true}};
  }

  /// The sizes lie either side of a vector, a group of channels, a band and a panel.
  static void many_short_pairs_give_what_each_does_alone() {
    QFETCH(Options, options);
    options.threads = 2;
    for (const auto& [rows, columns, channels] :
         {std::tuple{2, 2, 1}, {4, 9, 3}, {17, 7, 15}, {66, 131, 2}, {10, 33, 20}, {35, 12, 70}}) {
      PathSet x;
      PathSet y;
      for (unsigned seed = 0; seed < 7; ++seed) {
        x.push_back(random_walk(rows, channels, seed, 0.5));
        y.push_back(random_walk(columns, channels, 10 + seed, 0.5));
      }
      const SetRequest request{.weights = RowMatrix::Random(7, 7)};
      const SetResult together = solve_gram(x, y, {on_device(options)}, request);
      const SetResult alone = pair_by_pair(x, y, {on_device(options)}, request, false);
      QVERIFY(solve_gram(x, y, {on_device(options)}).values == alone.values);
      // The planner may give a set's gradient another degree than one pair's, so that goes through blocks.
      Options in_blocks = on_device(options);
      in_blocks.workspace_bytes = 1;
      const bool is_planned = method_of(options).is_automatic() && !options.levels.highest;
      const SetResult expected = is_planned ? solve_gram(x, y, {in_blocks}, request) : alone;
      // A GPU transposes a batch's grids for X's gradient, which float32 rounds differently.
      verify_same(together, expected,
                  options.precision == Precision::kFloat32 && on_device(options).device != Device::kCpu
                      ? 1e-5
                      : 1e-11);
      QVERIFY(together.values == expected.values);

      Options on_one_thread = on_device(options);
      on_one_thread.threads = 1;
      const SetResult serial = solve_gram(x, y, {on_one_thread}, request);
      QVERIFY(stacked(serial.gradients_x) == stacked(together.gradients_x));
      QVERIFY(stacked(serial.gradients_y) == stacked(together.gradients_y));
    }
  }

  static void a_batch_that_fills_a_card_gives_each_pairs_result_data() {
    QTest::addColumn<Options>("options");
    QTest::addColumn<int>("channels");
    QTest::addColumn<double>("drift");
    const StaticKernel rbf{.kind = StaticKernelKind::kRbf};
    const Options plain{.order_x = 0, .order_y = 0};
    QTest::newRow("linear") << plain << 3 << 0.0;
    QTest::newRow("17 channels") << plain << 17 << 0.0;
    // Running the scheme backwards would lose these gradients.
    QTest::newRow("kernels of 1e10") << plain << 2 << 10.0;
    QTest::newRow("RBF") << Options{.static_kernel = rbf, .order_x = 1, .order_y = 1} << 5 << 0.0;
    QTest::newRow("checkpoints that do not all fit")
        << Options{.static_kernel = rbf, .order_x = 0, .order_y = 0, .workspace_bytes = 24 << 20} << 2 << 0.0;
    QTest::newRow("series") << Options{.order_x = 0, .order_y = 0, .solver = Solver::kSeries, .degree = 4}
                            << 2 << 0.0;
    QTest::newRow("levels") << Options{.levels = {.highest = 3, .discrete = true}} << 9 << 0.0;
    QTest::newRow("accumulated levels") << Options{.levels = {3, {}, true, true, true}} << 2 << 0.0;
  }

  static void a_batch_that_fills_a_card_gives_each_pairs_result() {
    QFETCH(Options, options);
    QFETCH(int, channels);
    QFETCH(double, drift);
    const Model model{on_device(options)};
    const int count = model.options.device == Device::kCpu ? 12 : 75;
    const auto walks = [&](int points, int first_seed) {
      PathSet paths;
      for (int seed = 0; seed < count; ++seed) {
        Path& path = paths.emplace_back(random_walk(points - seed % 3, channels, first_seed + seed, 0.5));
        path.points.colwise() += Eigen::VectorXd::LinSpaced(path.length(), 0, drift);
      }
      return paths;
    };
    const PathSet x = walks(67, 0);
    const PathSet y = walks(139, count);
    const RowMatrix weights = random_gram(count, count, 1);
    const SetResult all = solve_gram(x, y, model, {.weights = weights});
    const SetResult row = pair_by_pair({x.back()}, y, model, {.weights = weights.bottomRows(1)}, false);
    const SetResult column = pair_by_pair(x, {y[5]}, model, {.weights = weights.col(5)}, false);
    QVERIFY(all.values.bottomRows(1) == row.values && all.values.col(5) == column.values);
    QVERIFY(all.values == solve_gram(x, y, model).values);
    QVERIFY(drift == 0 || all.values.mean() > 1e10);
    VERIFY_CLOSE(all.gradients_x.back(), row.gradients_x[0], 1e-11);
    VERIFY_CLOSE(all.gradients_y[5], column.gradients_y[0], 1e-11);
    QVERIFY(stacked(solve_gram(x, y, model, {.weights = weights}).gradients_x) == stacked(all.gradients_x));
  }

  static void the_gram_of_one_set_is_symmetric_bit_for_bit() {
    const PathSet x = ragged_set(9, 2, 3);
    const Model model =
        fit_model(on_device({.transforms = {.scale = 0.8, .time = true}, .order_x = 1, .order_y = 1}), x);
    for (const bool normalize : {false, true}) {
      const SetRequest request{normalize, random_gram(9, 9, 2)};
      const SetResult result = solve_gram(x, model, request);
      const SetResult expected = pair_by_pair(x, x, model, request, false);
      VERIFY_CLOSE(result.values, result.values.transpose(), 0);
      VERIFY_CLOSE(result.values, expected.values, 1e-12);
      VERIFY_CLOSE(stacked(result.gradients_x), stacked(expected.gradients_x) + stacked(expected.gradients_y),
                   1e-11);
      VERIFY_CLOSE(stacked(solve_gram(x, model, request).gradients_x), stacked(result.gradients_x), 0);
    }
  }

  static void sets_are_zipped_and_a_single_path_pairs_with_each() {
    const Model model{on_device({.order_x = 1, .order_y = 2})};
    for (const auto& [x_count, y_count] : {std::pair{7, 7}, {1, 7}, {7, 1}}) {
      const PathSet x = ragged_set(x_count, 2, 5);
      const PathSet y = ragged_set(y_count, 2, 55);
      for (const bool normalize : {false, true}) {
        const SetRequest request{normalize, random_gram(7, 1, 3)};
        verify_same(solve_zipped(x, y, model, request), pair_by_pair(x, y, model, request, true));
      }
    }
  }

  static void a_large_batch_of_long_paths_gives_each_pairs_result() {
    PathSet paths;
    for (unsigned seed = 0; seed < 40; ++seed) {
      // Too many channels for the gram to be formed within the sweep.
      paths.push_back(random_walk(seed < 20 ? 41 : 301, 5, seed));
    }
    const PathSet x(paths.begin(), paths.begin() + 20);
    const PathSet y(paths.begin() + 20, paths.end());
    const SetRequest request{.weights = random_gram(20, 20, 1)};
    Model model{on_device({.order_x = 0, .order_y = 0})};
    const SetResult expected = pair_by_pair(x, y, model, request, false);
    verify_same(solve_gram(x, y, model, request), expected);
    VERIFY_CLOSE(solve_gram(x, y, model).values, expected.values, 1e-12);
    model.options.precision = Precision::kFloat32;
    const SetResult single = solve_gram(x, y, model, request);
    VERIFY_CLOSE(single.values, expected.values, 2e-5);
    VERIFY_CLOSE(stacked(single.gradients_y), stacked(expected.gradients_y), 2e-5);
  }

  static void many_paths_need_no_more_than_the_workspace() {
    PathSet x;
    for (unsigned seed = 0; seed < 600; ++seed) {
      x.push_back(random_walk(8, 2, seed, 0.5));
    }
    const Model model{on_device({.static_kernel = {StaticKernelKind::kMatern32},
                                 .order_x = 0,
                                 .order_y = 0,
                                 .workspace_bytes = 4'000'000})};
    const SetResult result = solve_gram(x, model, {.weights = RowMatrix::Ones(600, 600)});
    const SetResult row = solve_zipped({&x[550], 1}, x, model, {.weights = RowMatrix::Constant(600, 1, 2)});
    VERIFY_CLOSE(result.values.col(550), row.values, 1e-12);
    VERIFY_CLOSE(result.gradients_x[550], row.gradients_x[0], 1e-11);
    QVERIFY(result.summary.peak_bytes < 8'000'000);
  }

  static void faults_are_named() {
    PathSet x = ragged_set(3, 1, 1);
    const Model model{on_device()};
    VERIFY_CONTAINS(message_from([&] { solve_zipped(x, ragged_set(2, 1, 1), model); }),
                    "X holds 3 paths and Y holds 2");
    VERIFY_CONTAINS(message_from([&] { solve_gram(x, ragged_set(2, 2, 1), model); }),
                    "same number of channels");
    VERIFY_CONTAINS(message_from([&] { solve_gram(x, {on_device({.order_x = 1})}); }), "same order");
    VERIFY_CONTAINS(message_from([&] { solve_gram(x, model, {.weights = RowMatrix::Ones(1, 3)}); }), "3 x 3");
    VERIFY_CONTAINS(message_from([&] { solve_gram(x, model, {}, [](double) { return false; }); }),
                    "cancelled");
    VERIFY_CONTAINS(message_from([&] { solve_gram(x, {on_device({{.scale = 1e99}})}); }), "a scale of");
    x.push_back({.points = path_of({{0}, {-1}, {2}, {1}}).points, .name = "zigzag"});
    VERIFY_CONTAINS(
        message_from([&] { solve_gram(x, {on_device({.order_x = 0, .order_y = 0})}, {.normalize = true}); }),
        "\"zigzag\" with itself");
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::SetsTest)
#include "sets_test.moc"
