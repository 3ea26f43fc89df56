// With no order, degree or solver given, every result is within the tolerance, comes with the error that
// rounding left, or is refused with a scale that works.
#include <cmath>
#include <map>
#include <random>

#include "sigscope/sets.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"
#include "support/hard_paths.hpp"
#include "support/plain_solver.hpp"
#include "support/true_solver.hpp"

namespace sigscope::test {
namespace {

/// Five of each six have two paths of one kind, and one in eleven is a path with itself.
struct HardPair {
  Path x;
  Path y;
  double sigma = 0;
  bool normalize = false;

  explicit HardPair(unsigned seed)
      : sigma(seed / 6 % 2 == 0 ? 0 : 0.25 * (1 + seed % 7)), normalize(seed / 12 % 2 == 1) {
    std::mt19937_64 random(seed);
    const double size = 0.2 * std::pow(25, std::uniform_real_distribution(0.0, 1.0)(random));
    const auto channels = static_cast<Eigen::Index>(1 + random() % 4);
    const auto trouble = [&] {
      return static_cast<Trouble>(seed % 6 < kTroubles ? seed % 6 : random() % kTroubles);
    };
    x = hard_path(trouble(), channels, size, 2 * seed);
    y = seed % 11 == 0 ? x
                       : hard_path(trouble(), channels,
                                   size * std::uniform_real_distribution(0.3, 1.3)(random), 2 * seed + 1);
  }

  [[nodiscard]] Model model(Options options = {}) const {
    options.static_kernel = sigma > 0 ? StaticKernel{StaticKernelKind::kRbf, sigma} : StaticKernel();
    return {on_device(options)};
  }
  [[nodiscard]] SetResult solve(const Options& options, bool gradient) const {
    return solve_zipped({&x, 1}, {&y, 1}, model(options),
                        {normalize, gradient ? RowMatrix{{1.0}} : RowMatrix()});
  }
};

double share_off(const Eigen::ArrayXXd& values, const Eigen::ArrayXXd& truth) {
  return ((values - truth).abs() / truth.abs().max(1)).maxCoeff<Eigen::PropagateNaN>();
}

/// The tolerance or, with a warning, the error that was reached.
double bound_of(const Summary& summary, double tolerance) {
  const bool warns = std::ranges::count(summary.warnings, WarningKind::kInaccurate, &Warning::kind) > 0;
  return warns ? std::min(summary.error, 1e-3) : tolerance;
}

/// How much of its bound the value's or the gradient's error takes.
double share_of_bound(const SetResult& result, const TrueSolution& truth, double tolerance) {
  double error = share_off(result.values, Eigen::MatrixXd{{truth.value}});
  if (!result.gradients_x.empty()) {
    const double size =
        std::max({1.0, truth.gradient_x.cwiseAbs().maxCoeff(), truth.gradient_y.cwiseAbs().maxCoeff()});
    error =
        std::max({error, (result.gradients_x.front() - truth.gradient_x).cwiseAbs().maxCoeff() / size / 10,
                  (result.gradients_y.front() - truth.gradient_y).cwiseAbs().maxCoeff() / size / 10});
  }
  return error / bound_of(result.summary, tolerance);
}

/// Both devices' rows ask for the same ones.
const TrueSolution& truth_of(unsigned seed, const HardPair& pair) {
  static std::map<unsigned, TrueSolution> known;
  return known.contains(seed)
             ? known[seed]
             : known[seed] = solve_truly(pair.x.points, pair.y.points, pair.sigma, pair.normalize);
}

struct Tally {
  int solved = 0;
  int warned = 0;
  int refused = 0;
  double worst = 0;
  QStringList faults;

  void add(unsigned seed, const Options& options, bool gradient) {
    const HardPair pair(seed);
    try {
      const SetResult result = pair.solve(options, gradient);
      const double tolerance = method_of(options).tolerance;
      const double share = share_of_bound(result, truth_of(seed, pair), tolerance);
      ++(bound_of(result.summary, tolerance) == tolerance ? solved : warned);
      worst = std::max(worst, share);
      if (!(share <= 1)) {
        faults << QString("pair %1%2 takes %3 of its bound")
                      .arg(seed)
                      .arg(gradient ? "'s gradient" : "")
                      .arg(share);
      }
    } catch (const Error& error) {
      ++refused;
      Options advised = options;
      advised.apply(error.remedy());
      if (!QString(error.what()).contains("rounding") ||
          error_from([&] { static_cast<void>(pair.solve(advised, gradient)); })) {
        faults << QString("pair %1: %2").arg(seed).arg(error.what());
      }
    }
  }

  void verify(double least_share_solved) const {
    qInfo("%d within the tolerance, %d with a warning, %d refused; the worst takes %.2g of its bound", solved,
          warned, refused, worst);
    QVERIFY2(faults.empty(), qPrintable(faults.join('\n')));
    QVERIFY(solved >= least_share_solved * (solved + warned + refused));
  }
};

unsigned seed_count() {
  return std::max(2016, qEnvironmentVariableIntValue("SIGSCOPE_SEEDS"));
}

}  // namespace

class AccuracyRuleTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void the_true_solver_gives_bessel_functions() {
    const Eigen::MatrixXd line{{0}, {3}};
    const TrueSolution truth = solve_truly(line, line, 0, false);
    VERIFY_CLOSE(truth.value, std::cyl_bessel_i(0, 6), 1e-13);
    VERIFY_CLOSE(truth.gradient_x(1), std::cyl_bessel_i(1, 6), 1e-13);
  }

  static void holds_for_values_and_gradients_of_hard_pairs_data() {
    QTest::addColumn<bool>("in_float32");
    QTest::addColumn<double>("tolerance");
    QTest::newRow("default") << false << 0.0;
    QTest::newRow("float32") << true << 0.0;
    QTest::newRow("1e-3") << false << 1e-3;
    QTest::newRow("1e-10") << false << 1e-10;
  }
  static void holds_for_values_and_gradients_of_hard_pairs() {
    QFETCH(const bool, in_float32);
    QFETCH(const double, tolerance);
    const Options options{.precision = in_float32 ? Precision::kFloat32 : Precision::kFloat64,
                          .tolerance = tolerance};
    Tally tally;
    for (unsigned seed = 0; seed < seed_count(); ++seed) {
      tally.add(seed, options, false);
      tally.add(seed, options, true);
    }
    tally.verify(0.97);
  }

  static void holds_at_every_node_of_a_grid() {
    int solved = 0;
    for (unsigned seed = 0; seed < 120; ++seed) {
      const HardPair pair(seed);
      const int order = pair.x.length() * pair.y.length() < 400 ? 2 : 0;
      const Model model = pair.model({.order_x = order, .order_y = order, .solver = Solver::kAuto});
      RowMatrix grid;
      Summary summary;
      if (!error_from([&] {
            summary = stream_grid(pair.x, pair.y, model, [&](const auto& band) { grid = band; });
          })) {
        const double error = share_off(grid, true_grid(gram_matrix(pair.x, pair.y, model), order));
        QVERIFY2(error <= bound_of(summary, 1e-6), qPrintable(QString("pair %1: %2").arg(seed).arg(error)));
        ++solved;
      }
    }
    QVERIFY(solved > 115);
  }

  static void an_entry_of_a_mixed_set_is_that_of_its_pair_alone() {
    PathSet paths;
    for (unsigned seed = 0; seed < 30; ++seed) {
      paths.push_back(hard_path(static_cast<Trouble>(seed % kTroubles), 2, 0.3 + 0.07 * seed, seed));
    }
    for (const bool normalize : {false, true}) {
      const Model model{on_device()};
      const SetResult gram = solve_gram(paths, paths, model, {normalize, RowMatrix::Ones(30, 30)});
      const RowMatrix values = solve_gram(paths, paths, model, {normalize}).values;
      for (std::size_t row = 0; row < paths.size(); ++row) {
        const SetResult alone =
            solve_zipped({&paths[row], 1}, paths, model, {normalize, RowMatrix::Ones(30, 1)});
        VERIFY_CLOSE(gram.gradients_x[row], alone.gradients_x.front(), 1e-9);
        const std::size_t column = row * 7 % paths.size();
        QCOMPARE(values(row, column),
                 solve_zipped({&paths[row], 1}, {&paths[column], 1}, model, {normalize}).values(0));
      }
    }
  }

  static void holds_for_the_gram_matrices_of_real_sets_data() {
    QTest::addColumn<int>("most_paths");
    for (const auto& [name, most] : {std::pair{"pen/pendigits.tes", 600},
                                     {"ucr/GunPoint_TRAIN.ts", 30},
                                     {"uea/BasicMotions_TRAIN.ts", 40},
                                     {"uea/JapaneseVowels_TRAIN.ts", 270},
                                     {"uea/Libras_TRAIN.arff", 90},
                                     {"uea/RacketSports_TRAIN.ts", 151},
                                     {"uea/UWaveGestureLibrary_TRAIN.ts", 16},
                                     {"prices/yahoofinance-AAPL-20040819-20180120.csv", 60},
                                     {"nab/nyc_taxi.csv", 60},
                                     {"sensor/S06R02E0.csv", 100},
                                     {"gps/cerknicko-jezero.gpx", 7}}) {
      QTest::newRow(name) << (qEnvironmentVariableIsSet("SIGSCOPE_WHOLE_SETS") ? INT_MAX : most);
    }
  }
  static void holds_for_the_gram_matrices_of_real_sets() {
    QFETCH(const int, most_paths);
    const QString name = QTest::currentDataTag();
    if (data_file(name).isEmpty()) {
      QSKIP("the public data set is missing");
    }
    PathSet paths =
        read_paths(data_file(name).toStdString(),
                   name.startsWith("pen/") ? ReadOptions{.wide = true, .channels = 2} : ReadOptions())
            .paths;
    const bool is_series = paths.size() == 1;
    paths = is_series ? windows_of(paths, 30, 30) : paths;
    paths.resize(std::min<std::size_t>(paths.size(), most_paths));
    const Transforms transforms{.rebase = is_series,
                                .standardize = true,
                                .lead_lag = is_series,
                                .time = paths.front().channels() == 1};
    for (const bool has_width : {false, true}) {
      Model model = fit_model(
          on_device({.transforms = transforms,
                     .static_kernel = {has_width ? StaticKernelKind::kRbf : StaticKernelKind::kLinear},
                     .auto_scale = !has_width,
                     .auto_sigma = has_width}),
          paths);
      const SetResult kernels = solve_gram(paths, model);
      const SetResult similarities = solve_gram(paths, model, {.normalize = true});
      model.options.solver = Solver::kSeries;
      model.options.degree = 16;
      const RowMatrix truth = solve_gram(paths, model).values;
      const Eigen::VectorXd factors = truth.diagonal().array().rsqrt();
      const double error = share_off(kernels.values, truth);
      qInfo("%zu paths, %s: off by up to %.1e, and estimated at %.1e", paths.size(),
            has_width ? "rbf" : "linear", error, kernels.summary.error);
      QVERIFY(error <= bound_of(kernels.summary, 1e-6));
      QVERIFY(share_off(similarities.values, factors.asDiagonal() * truth * factors.asDiagonal()) <=
              bound_of(similarities.summary, 1e-6));
    }
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::AccuracyRuleTest)
#include "accuracy_rule_test.moc"
