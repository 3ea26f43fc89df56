// The kernel cut at a level, through pairs, sets, grids, gradients and the command line.
#include "sigscope/gradient_check.hpp"
#include "sigscope/layers.hpp"
#include "sigscope/levels.hpp"
#include "sigscope/sets.hpp"
#include "support/files.hpp"
#include "support/gradient_check.hpp"
#include "support/hard_paths.hpp"

namespace sigscope::test {
namespace {

std::vector<Levels> kinds_of_levels() {
  const std::vector<double> weights{0.5, 2, 0, 3, 1};
  return {{4},
          {4, weights},
          {4, {}, true},
          {4, weights, true},
          {.highest = 4, .discrete = true},
          {4, weights, true, true},
          {4, weights, true, true, true},
          {.highest = 2, .accumulate = true},
          {1},
          {0, {3}}};
}

/// The definition, from the levels one by one.
double sum_of(const std::vector<Level>& terms, const Levels& levels) {
  double sum = 0;
  double total = 0;
  for (int level = levels.normalize ? 1 : 0; level < std::ssize(terms); ++level) {
    const Level& term = terms[static_cast<std::size_t>(level)];
    sum += levels.weight(level) * (levels.normalize ? term.similarity.value_or(0) : term.kernel);
    total += levels.weight(level);
  }
  return levels.normalize ? sum / total : sum;
}

Model model_of(const Levels& levels, Options options = {}) {
  options.levels = levels;
  return {on_device(options)};
}

PathSet ragged_walks(int count, unsigned seed) {
  PathSet paths;
  for (int path = 0; path < count; ++path) {
    paths.push_back(random_walk(6 + path * 7 % 31, 2, seed + path));
  }
  return paths;
}

/// The sum over all pairs of subsequences of up to `length` points, which start at `row` and `column` or
/// later.
// NOLINTNEXTLINE(misc-no-recursion): it is the definition, and only `length` deep.
double subsequence_kernel(const Eigen::MatrixXd& of_points, int length, Eigen::Index row = 0,
                          Eigen::Index column = 0) {
  double sum = 1;
  for (Eigen::Index down = row; length > 0 && down < of_points.rows(); ++down) {
    for (Eigen::Index across = column; across < of_points.cols(); ++across) {
      sum += of_points(down, across) * subsequence_kernel(of_points, length - 1, down + 1, across + 1);
    }
  }
  return sum;
}

Eigen::MatrixXd rbf_between(const Path& x, const Path& y) {
  return Eigen::MatrixXd::NullaryExpr(x.length(), y.length(), [&](Eigen::Index row, Eigen::Index column) {
    return std::exp(-(x.points.row(row) - y.points.row(column)).squaredNorm());
  });
}

std::vector<StaticKernel> rbf_built_in_and_as_formula() {
  return {{StaticKernelKind::kRbf},
          {.kind = StaticKernelKind::kFormula, .formula = KernelFormula("exp(-r2)")}};
}

/// Of the sum of `values()` times the weights, along a seeded direction through all the points.
void verify_slope(PathSet& paths, const std::vector<Eigen::MatrixXd>& gradients, const RowMatrix& weights,
                  const std::function<RowMatrix()>& values) {
  constexpr double kStep = 1e-5;
  const PathSet start = paths;
  double slope = 0;
  const auto loss_at = [&](double step) {
    slope = 0;
    for (std::size_t path = 0; path < paths.size(); ++path) {
      const Eigen::MatrixXd direction = random_walk(paths[path].length(), 2, 900 + path).points;
      paths[path].points = start[path].points + step * direction;
      slope += direction.cwiseProduct(gradients.at(path)).sum();
    }
    return values().cwiseProduct(weights).sum();
  };
  const double measured = (loss_at(kStep) - loss_at(-kStep)) / (2 * kStep);
  paths = start;
  QVERIFY2(std::abs(slope - measured) <= 1e-6 * std::max(std::abs(measured), 1e-3),
           qPrintable(QString("%1 against %2").arg(slope).arg(measured)));
}

}  // namespace

class LevelKernelsTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void a_gram_is_made_of_inner_products_of_signatures() {
    const PathSet paths = ragged_walks(11, 1);
    const RowMatrix plain = solve_gram(paths, model_of({5})).values;
    const RowMatrix normalised = solve_gram(paths, model_of({5, {}, true})).values;
    for (Eigen::Index entry = 0; entry < plain.size(); ++entry) {
      const std::vector<Eigen::VectorXd> x = signature_of(paths[entry / plain.cols()], 5);
      const std::vector<Eigen::VectorXd> y = signature_of(paths[entry % plain.cols()], 5);
      double sum = 1;
      double mean = 0;
      for (int level = 1; level <= 5; ++level) {
        sum += x[level].dot(y[level]);
        mean += x[level].normalized().dot(y[level].normalized()) / 5;
      }
      QVERIFY(std::abs(plain(entry) - sum) <= 1e-12 * std::max(1.0, std::abs(sum)));
      QVERIFY(std::abs(normalised(entry) - mean) <= 1e-12);
    }
    QVERIFY(normalised == normalised.transpose() && normalised.diagonal().isOnes(0));
  }

  static void every_static_kernel_and_kind_of_levels_has_its_sum() {
    const PathSet x = ragged_walks(3, 1);
    const PathSet y = ragged_walks(5, 50);
    std::vector<StaticKernel> kernels{
        {.kind = StaticKernelKind::kFormula, .formula = KernelFormula("exp(-r2) * (1 + dot)")}};
    for (const StaticKernelKind kind : kStaticKernelKinds) {
      kernels.push_back({.kind = kind, .power = 2});
    }
    for (const StaticKernel& kernel : kernels) {
      for (const Levels& levels : kinds_of_levels()) {
        const Model model = model_of(levels, {.static_kernel = kernel});
        const RowMatrix gram = solve_gram(x, y, model).values;
        const LevelsRequest request{levels.highest.value_or(0), levels.discrete, levels.accumulate};
        VERIFY_CLOSE(gram(1, 4), sum_of(solve_levels(x[1], y[4], model, request).levels, levels), 1e-12);
        VERIFY_CLOSE(gram(2, 3), solve_pair(x[2], y[3], model).kernel, 0);
      }
    }
  }

  static void accumulated_levels_count_subsequences_and_no_padding() {
    PathSet paths;
    for (unsigned path = 0; path < 90; ++path) {
      paths.push_back(random_walk(1 + path % 9, 2, path));
    }
    paths.back().points.row(8) = paths.back().points.row(7);
    for (const StaticKernel& kernel : rbf_built_in_and_as_formula()) {
      const Model model = model_of({.highest = 3, .discrete = true, .accumulate = true},
                                   {.transforms = {.basepoint = true}, .static_kernel = kernel});
      const RowMatrix expected = RowMatrix::NullaryExpr(90, 90, [&](Eigen::Index row, Eigen::Index column) {
        return subsequence_kernel(rbf_between(paths[row], paths[column]), 3);
      });
      VERIFY_CLOSE(solve_gram(paths, model).values, expected, 1e-13);
      VERIFY_CLOSE(gram_matrix(paths[5], paths[8], model), rbf_between(paths[5], paths[8]), 1e-14);
    }
  }

  static void accumulating_the_linear_kernel_takes_running_sums() {
    const PathSet paths = ragged_walks(12, 1);
    PathSet sums = paths;
    for (Path& path : sums) {
      for (Eigen::Index point = 1; point < path.length(); ++point) {
        path.points.row(point) += path.points.row(point - 1);
      }
    }
    for (const bool discrete : {false, true}) {
      const SetRequest request{.weights = random_gram(12, 12, 1)};
      VERIFY_CLOSE(solve_gram(paths, model_of({6, {}, true, discrete, true}), request).values,
                   solve_gram(sums, model_of({6, {}, true, discrete}), request).values, 1e-11);
    }
  }

  static void accumulated_levels_keep_their_padding_out_of_every_block() {
    PathSet x{random_walk(300, 2, 1), random_walk(291, 2, 2)};
    const PathSet y{random_walk(540, 2, 3), random_walk(515, 2, 4)};
    const Levels levels{3, {}, true, true, true};
    const SetRequest request{.weights = random_gram(2, 2, 1)};
    for (const StaticKernel& kernel : rbf_built_in_and_as_formula()) {
      const Model model = model_of(levels, {.static_kernel = kernel, .workspace_bytes = 1 << 20});
      const SetResult cut = solve_gram(x, y, model, request);
      VERIFY_CLOSE(cut.values(1, 1),
                   solve_pair(x[1], y[1], model_of(levels, {.static_kernel = kernel})).kernel, 1e-14);
      verify_slope(x, cut.gradients_x, request.weights, [&] { return solve_gram(x, y, model).values; });
    }
  }

  static void warnings_and_the_automatic_scale_allow_for_accumulating() {
    Path x = random_walk(100, 2, 1);
    x.points.array() += 1000;
    const Levels levels{.highest = 6, .accumulate = true};
    const Model fitted = fit_model(on_device({.auto_scale = true, .levels = levels}), x, x);
    const double kernel = solve_pair(x, x, fitted).kernel;
    QVERIFY(kernel > 5 && kernel <= 10);
    const auto warning_under = [&](const StaticKernel& lift) {
      return solve_pair(x, x, model_of(levels, {.transforms = {.rebase = true}, .static_kernel = lift}))
          .summary.warnings.at(0);
    };
    const Warning huge = warning_under({StaticKernelKind::kRbf, 100});
    QVERIFY(huge.kind == WarningKind::kHuge && huge.remedy.empty());
    QVERIFY(warning_under({.kind = StaticKernelKind::kFormula, .formula = KernelFormula("-sqrt(r2)")}).kind ==
            WarningKind::kIndefiniteFormula);
  }

  static void a_pairs_gradients_pass_the_checker() {
    const Path x = random_walk(21, 2, 1);
    const Path y = random_walk(11, 2, 2);
    for (const StaticKernelKind kind :
         {StaticKernelKind::kLinear, StaticKernelKind::kRbf, StaticKernelKind::kPolynomial}) {
      for (const Levels& levels : kinds_of_levels()) {
        const Model model = model_of(levels, {.transforms = {.time = true}, .static_kernel = {kind}});
        for (const GradientOf target : {GradientOf::kKernel, GradientOf::kSimilarity}) {
          const GradientCheck check = check_gradient(x, y, model, target);
          QVERIFY2(check.passed(), outcome_of(check).c_str());
        }
      }
    }
    verify_gradient(x, y, {.levels = {12}}, GradientOf::kKernel);
  }

  static void the_gradients_of_sets_match_differences() {
    PathSet x = ragged_walks(10, 1);
    PathSet y = ragged_walks(10, 50);
    for (const Levels& levels : kinds_of_levels()) {
      for (const bool normalize : {false, true}) {
        const Model model = model_of(levels, {.static_kernel = {StaticKernelKind::kRbf}});
        const SetRequest values{.normalize = normalize};
        const SetRequest square{.normalize = normalize, .weights = random_gram(10, 10, 3)};
        const SetRequest column{.normalize = normalize, .weights = random_gram(10, 1, 4)};
        verify_slope(x, solve_gram(x, model, square).gradients_x, square.weights,
                     [&] { return solve_gram(x, model, values).values; });
        verify_slope(y, solve_gram(x, y, model, square).gradients_y, square.weights,
                     [&] { return solve_gram(x, y, model, values).values; });
        verify_slope(x, solve_zipped(x, y, model, column).gradients_x, column.weights,
                     [&] { return solve_zipped(x, y, model, values).values; });
      }
    }
  }

  static void sigma_has_its_gradient() {
    const Path x = random_walk(9, 2, 1);
    const Path y = random_walk(12, 2, 2);
    const auto solved = [&](double sigma) {
      return solve_pair(x, y, model_of({3, {}, true}, {.static_kernel = {StaticKernelKind::kRbf, sigma}}),
                        {.gradient = GradientOf::kKernel, .parameter_gradients = true});
    };
    VERIFY_CLOSE(solved(2).parameter_gradients.sigma,
                 (solved(2 + 1e-5).kernel - solved(2 - 1e-5).kernel) / 2e-5, 1e-6);
  }

  static void a_small_workspace_changes_nothing() {
    constexpr std::size_t kWorkspace = 3 << 20;
    const Path x = random_walk(700, 2, 1);
    const Path y = random_walk(431, 2, 2);
    const PairRequest request{.gradient = GradientOf::kKernel, .window = GridWindow{{.resolution = 30}, {}}};
    for (const bool discrete : {false, true}) {
      const Levels levels{4, {2, 1, 1, 1, 1}, false, discrete};
      const PairResult whole = solve_pair(x, y, model_of(levels), request);
      const PairResult cut = solve_pair(x, y, model_of(levels, {.workspace_bytes = kWorkspace}), request);
      QVERIFY(cut.summary.peak_bytes < 2 * kWorkspace && whole.summary.peak_bytes > 2 * kWorkspace);
      QCOMPARE(cut.kernel, whole.kernel);
      VERIFY_CLOSE(cut.gradient_x, whole.gradient_x, 1e-13);
      VERIFY_CLOSE(cut.gradient_y, whole.gradient_y, 1e-13);
      VERIFY_CLOSE(cut.image.value_or(GridImage()).highest, whole.image.value_or(GridImage()).highest, 0);
    }
  }

  static void a_node_is_the_kernel_of_the_paths_so_far() {
    const Path x = random_walk(12, 2, 1);
    const Path y = random_walk(20, 2, 2);
    for (const Levels& levels : kinds_of_levels()) {
      const Model model = model_of(levels, {.order_x = 2, .order_y = 1});
      const RowMatrix grid = full_grid(x, y, model);
      QCOMPARE(grid.rows(), levels.discrete ? 12 : 45);
      VERIFY_CLOSE(grid(grid.size() - 1), solve_pair(x, y, model).kernel, 1e-13);
      if (!levels.normalize) {
        VERIFY_CLOSE(grid(levels.discrete ? 5 : 20, levels.discrete ? 17 : 34),
                     solve_pair(x.slice(0, 6), y.slice(0, 18), model).kernel, 1e-13);
        QVERIFY(grid.row(0).isConstant(levels.weight(0)) && grid.col(0).isConstant(levels.weight(0)));
      }
    }
  }

  static void an_image_leaves_a_pairs_figures_as_they_are() {
    const Path x = random_walk(45, 2, 1);
    const Path y = random_walk(70, 2, 2);
    const GridWindow shrunk{{.resolution = 9}, {.resolution = 9}};
    for (const Levels& levels :
         {Levels{.highest = 5}, {.highest = 3, .normalize = true}, {.highest = 4, .discrete = true}}) {
      const Model model = fit_model(on_device({.levels = levels}), x, y);
      const PairResult alone = solve_pair(x, y, model, {true, GradientOf::kSimilarity});
      for (const GridWindow& window : {GridWindow{}, shrunk, GridWindow{{0, 20}, {}}}) {
        PairRequest request{true, GradientOf::kSimilarity};
        request.window = window;
        const PairResult pictured = solve_pair(x, y, model, request);
        VERIFY_CLOSE(pictured.kernel, alone.kernel, 0);
        VERIFY_CLOSE(require_similarity(pictured), require_similarity(alone), 0);
        VERIFY_CLOSE(pictured.gradient_x, alone.gradient_x, 0);
        VERIFY_CLOSE(Layer(pictured, x, y, model).image({}).samples,
                     Layer(alone, x, y, model).image({}).samples, 0);
      }
    }
  }

  static void a_shrunk_grid_keeps_its_extremes() {
    const Path x = random_walk(400, 2, 1);
    const Path y = random_walk(350, 2, 2);
    const Model model = model_of({2, {0, 0, 1}}, {.order_x = 2, .order_y = 2, .workspace_bytes = 4 << 20});
    const RowMatrix grid = full_grid(x, y, model);
    const GridImage image = grid_window(x, y, model, {{.resolution = 7}, {3, INT64_MAX, 9}});
    for (Eigen::Index row = 0; row < image.samples.rows(); ++row) {
      for (Eigen::Index column = 0; column < image.samples.cols(); ++column) {
        const auto bin =
            grid(Eigen::seq(row * image.rows.step, image.rows.sampled_node(row)),
                 Eigen::seq(3 + column * image.columns.step, image.columns.sampled_node(column)));
        QCOMPARE(image.samples(row, column), bin(Eigen::indexing::last, Eigen::indexing::last));
        QCOMPARE(image.lowest(row, column), bin.minCoeff());
        QCOMPARE(image.highest(row, column), bin.maxCoeff());
      }
    }
  }

  static void a_refined_grid_has_the_same_sensitivity_and_a_gradient_of_its_own() {
    Path x = random_walk(7, 2, 1);
    const Path y = random_walk(12, 2, 2);
    const Model model = model_of({3, {1, 2, 3, 4}}, {.order_x = 2, .order_y = 1});
    VERIFY_CLOSE(Layer(LayerKind::kSensitivity, x, y, model).image({}).samples,
                 gram_gradient(x, y, model_of(model.options.levels)), 1e-13);
    const RowMatrix weights = random_gram(25, 23, 1);
    VERIFY_CLOSE(
        solve_pair(x, y, model, {.gradient = GradientOf::kKernel, .grid_weights = weights}).gradient_x,
        numerical_gradient(x.points, [&] { return full_grid(x, y, model).cwiseProduct(weights).sum(); }),
        1e-7);
  }

  static void a_term_that_vanishes_is_like_only_another_that_does() {
    const PathSet paths{path_of({{0.1, 0.2}, {0.7, 0.3}, {0.4, 0.9}, {0.1, 0.2}}),
                        path_of({{0.3, 0.1}, {1.1, 0.2}, {0.9, 0.7}, {0.2, 0.6}, {0.3, 0.1}}),
                        path_of({{0, 0}, {1, 0}}), path_of({{4, 4}})};
    const Model model = model_of({2, {}, true});
    const Eigen::Matrix4d expected{{1, 1, 0, 0.5}, {1, 1, 0, 0.5}, {0, 0, 1, 0}, {0.5, 0.5, 0, 1}};
    const SetResult result = solve_gram(paths, paths, model, {.weights = random_gram(4, 4, 1)});
    VERIFY_CLOSE(result.values, expected, 1e-14);
    QVERIFY(result.gradients_x[0].allFinite() && result.summary.warnings.empty());
    VERIFY_CLOSE(full_grid(paths[0], paths[1], model)(3, 4), 1.0, 1e-14);
  }

  static void rounding_is_within_the_tolerance_or_is_told_of() {
    int told = 0;
    for (unsigned seed = 0; seed < 200; ++seed) {
      const double size = std::exp2(seed % 8);
      const int highest = 2 + static_cast<int>(seed % 9);
      const Path x = hard_path(static_cast<Trouble>(seed % kTroubles), 2, size, seed);
      const Path y = hard_path(static_cast<Trouble>(seed / kTroubles % kTroubles), 2, size, 500 + seed);
      const std::vector<Eigen::VectorXd> of_x = signature_of(x, highest);
      const std::vector<Eigen::VectorXd> of_y = signature_of(y, highest);
      double truth = 0;
      for (int level = 0; level <= highest; ++level) {
        truth += of_x[level].dot(of_y[level]);
      }
      PairResult result;
      if (const auto error = error_from([&] { result = solve_pair(x, y, model_of({highest})); })) {
        VERIFY_CONTAINS(error->what(), "rounding leaves");
        ++told;
      } else {
        const bool is_warned =
            std::ranges::count(result.summary.warnings, WarningKind::kInaccurate, &Warning::kind) > 0;
        QVERIFY2(
            std::abs(result.kernel - truth) <= (is_warned ? 1e-2 : 1e-6) * std::max(1.0, std::abs(truth)),
            qPrintable(QString("seed %1: %2 against %3").arg(seed).arg(result.kernel).arg(truth)));
      }
    }
    QVERIFY(told > 0 && told < 50);
  }

  static void levels_that_make_no_sense_are_refused() {
    const auto refusal = [](const Levels& levels) {
      return message_from([&] { Options{.levels = levels}.validate(); });
    };
    VERIFY_CONTAINS(refusal({2, {1, 1}}), "3, for levels 0 to 2");
    VERIFY_CONTAINS(refusal({1, {1, -1}}), "a level's weight");
    VERIFY_CONTAINS(refusal({1, {1, 0}, true}), "whose weight is above 0");
    VERIFY_CONTAINS(refusal({.discrete = true}), "need a highest level");
    const Path huge = random_walk(5, 2, 1, 1e40);
    VERIFY_CONTAINS(message_from([&] { solve_pair(huge, huge, model_of({8})); }), "would work");
    VERIFY_CONTAINS(message_from([&] { solve_pair(huge, huge, model_of({8, {}, true})); }), "would work");
  }

  static void the_commands_take_levels() {
    const Folder folder;
    const QStringList words{"kernel", folder.write("x.csv", "x,y\n0,0\n2,0\n2,3\n"),
                            folder.write("y.csv", "x,y\n0,0\n0,3\n2,3\n"), "--device",
                            std::string(name_of(current_device())).c_str()};
    const auto row_with = [&](const QStringList& more) { return Csv(run_cli(words + more).output); };
    QCOMPARE(row_with({"--levels", "2"}).number(0, "kernel"), 1 + 13 + 24.25);
    QCOMPARE(row_with({"--levels", "2", "--discrete", "--order", "3"}).number(0, "kernel"), 14.0);
    QCOMPARE(row_with({"--level-weights", "0,2,4"}).number(0, "kernel"), 26.0 + 97);
    QCOMPARE(row_with({"--levels", "2", "--normalize-levels"}).number(0, "kernel"), (1 + 24.25 / 60.25) / 2);
    QCOMPARE(row_with({"--levels", "1", "--accumulate"}).number(0, "kernel"), 1.0 + 4 * 2 + 3 * 6);
    for (const char* option : {"--discrete", "--accumulate"}) {
      VERIFY_CONTAINS(run_cli(words + QStringList{option}).errors, QString(option) + " needs --levels");
    }
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::LevelKernelsTest)
#include "level_kernels_test.moc"
