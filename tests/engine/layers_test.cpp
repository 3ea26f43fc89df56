#include "sigscope/layers.hpp"

#include "sigscope/studies.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

RowMatrix streamed(const Layer& layer, const GridWindow& window = {}) {
  const GridShape shape = layer.shape_of(window);
  RowMatrix entries(shape.rows, shape.columns);
  Eigen::Index row = 0;
  layer.stream(window,
               [&](std::span<const double> values) { std::ranges::copy(values, &entries(row++, 0)); });
  return entries;
}

/// Each layer by its definition, from whole grids.
RowMatrix plain_layer(LayerKind kind, const Path& x, const Path& y, const Model& model,
                      const ModelledPair& earlier) {
  const auto own_diagonal = [&](const Path& path, int order) {
    Model own = model;
    own.options.order_x = own.options.order_y = order;
    return Eigen::VectorXd(full_grid(path, path, own).diagonal().cwiseSqrt());
  };
  Model series = model;
  series.options.solver = Solver::kSeries;
  series.options.degree = 12;
  RowMatrix grid = full_grid(x, y, model);
  switch (kind) {
    case LayerKind::kGram:
      return gram_matrix(x, y, model);
    case LayerKind::kSensitivity:
      return gram_gradient(x, y, model);
    case LayerKind::kSimilarity:
      return grid.cwiseQuotient(own_diagonal(x, model.options.order_x) *
                                own_diagonal(y, model.options.order_y).transpose());
    case LayerKind::kError:
      return grid - full_grid(x, y, series);
    case LayerKind::kDifference:
      return grid - full_grid(earlier.x, earlier.y, earlier.model);
    default:
      return grid;
  }
}

void verify_image(const GridImage& image, const RowMatrix& entries, double tolerance) {
  for (std::int64_t row = 0; row < image.rows.bins(); ++row) {
    for (std::int64_t column = 0; column < image.columns.bins(); ++column) {
      const RowMatrix bin = entries(
          Eigen::seq(image.rows.begin + row * image.rows.step, image.rows.sampled_node(row)),
          Eigen::seq(image.columns.begin + column * image.columns.step, image.columns.sampled_node(column)));
      QVERIFY(std::abs(image.lowest(row, column) - bin.minCoeff()) <= tolerance);
      QVERIFY(std::abs(image.highest(row, column) - bin.maxCoeff()) <= tolerance);
      QVERIFY(std::abs(image.samples(row, column) - bin(bin.size() - 1)) <= tolerance);
    }
  }
}

}  // namespace

class LayersTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void a_formula_combines_layers_held_or_not() {
    const Path x = random_walk(150, 2, 1);
    const Path y = random_walk(140, 2, 2);
    const Model model = fit_model(on_device({.order_x = 1, .order_y = 2}), x, y);
    const ModelledPair earlier{x.slice(0, 100), y, fit_model(on_device({.order_x = 1, .order_y = 1}), x, y)};
    const auto plain = [&](LayerKind kind) { return plain_layer(kind, x, y, model, earlier); };
    const RowMatrix grid = plain(LayerKind::kGrid);
    const RowMatrix gram = plain(LayerKind::kGram);
    const RowMatrix sensitivity = plain(LayerKind::kSensitivity);
    const RowMatrix similarity = plain(LayerKind::kSimilarity);
    const RowMatrix pinned = full_grid(earlier.x, earlier.y, earlier.model);
    const RowMatrix mixed = RowMatrix::NullaryExpr(199, 279, [&](Eigen::Index row, Eigen::Index column) {
      const Eigen::Index i = std::max<Eigen::Index>(row - 1, 0) / 2;
      const Eigen::Index j = std::max<Eigen::Index>(column - 1, 0) / 2;
      return grid(row, 2 * column) - 2 * pinned(row, column) + similarity(row, 2 * column) * gram(i, j) +
             sensitivity(i, j) + (row > column ? 1 : 0);
    });
    for (const std::size_t bytes : {0, 100'000}) {
      Model bounded = model;
      bounded.options.workspace_bytes = bytes;
      const Layer of_cells("gram * sensitivity", x, y, bounded);
      const Layer of_nodes("difference - pinned + similarity * gram + sensitivity + (row > column)", x, y,
                           bounded, &earlier);
      QVERIFY(of_cells.rows().of_segments && of_nodes.kind() == LayerKind::kFormula);
      VERIFY_CLOSE(streamed(of_cells), gram.cwiseProduct(sensitivity), 1e-12);
      VERIFY_CLOSE(streamed(of_nodes), mixed, 1e-12);
      VERIFY_CLOSE(streamed(of_nodes, {{51, 120}, {130, 201}}), mixed.block(51, 130, 69, 71), 1e-12);
      verify_image(of_nodes.image({{.resolution = 20}, {.resolution = 30}}), mixed, 1e-11);
    }
    VERIFY_CONTAINS(message_from([&] { static_cast<void>(Layer("log(abs(k - pinned))", x, y, model)); }),
                    "to be pinned");
    VERIFY_CONTAINS(message_from([] { check_layer_formula("k * dot"); }), "at character 5");
  }

  static void rows_and_columns_are_reduced_over_their_finite_entries() {
    const Path x = random_walk(300, 2, 1);
    const Path y = random_walk(280, 2, 2);
    const Model model = fit_model(on_device({.workspace_bytes = 300'000}), x, y);
    const GridWindow window{{10, 290}, {5, 270}};
    for (const Layer& layer : {Layer(LayerKind::kSensitivity, x, y, model),
                               Layer("row == 12 ? nan : log(gram) / (column != 9)", x, y, model)}) {
      const RowMatrix entries = streamed(layer, window);
      for (const Reduction reduction : kReductions) {
        const auto matches = [&](double actual, const Eigen::ArrayXd& line) {
          const auto count = static_cast<double>(line.isFinite().count());
          const double sum = line.isFinite().select(line, 0).sum();
          const std::array<double, 3> expected{sum, sum / count,
                                               line.isFinite().select(line, -HUGE_VAL).maxCoeff()};
          return count == 0
                     ? std::isnan(actual)
                     : relative_error(actual, expected.at(static_cast<std::size_t>(reduction))) < 1e-11;
        };
        const ReducedLayer reduced = layer.reduced(window, reduction);
        QVERIFY(reduced.first_row == 10 && reduced.of_rows.size() == 280 && reduced.of_columns.size() == 265);
        for (Eigen::Index line = 0; line < 280; ++line) {
          QVERIFY(matches(reduced.of_rows[line], entries.row(line)));
          QVERIFY(line >= 265 || matches(reduced.of_columns[line], entries.col(line)));
        }
      }
    }
  }

  static void layers_match_their_definitions_data() {
    QTest::addColumn<int>("kind");
    QTest::addColumn<int>("workspace");
    for (const LayerKind kind : kLayerKinds) {
      QTest::addRow("%s held", std::string(name_of(kind)).c_str()) << static_cast<int>(kind) << 0;
      QTest::addRow("%s streamed", std::string(name_of(kind)).c_str()) << static_cast<int>(kind) << 100'000;
    }
  }
  static void layers_match_their_definitions() {
    QFETCH(int, kind);
    QFETCH(int, workspace);
    const Path x = random_walk(150, 2, 1);
    const Path y = random_walk(290, 2, 2);
    Model model{on_device({.static_kernel = {StaticKernelKind::kRbf, 2}, .order_x = 1, .order_y = 0})};
    const ModelledPair earlier{random_walk(150, 2, 3), y, model};
    const RowMatrix expected = plain_layer(static_cast<LayerKind>(kind), x, y, model, earlier);
    model.options.workspace_bytes = static_cast<std::size_t>(workspace);
    const Layer layer(static_cast<LayerKind>(kind), x, y, model, &earlier);

    constexpr double kRounding = 1e-12;
    QVERIFY((layer.shape_of({}) == GridShape{expected.rows(), expected.cols()}));
    QVERIFY(expected.cwiseAbs().maxCoeff() > 1e4 * kRounding);
    QVERIFY((streamed(layer) - expected).cwiseAbs().maxCoeff() <= kRounding);
    const GridWindow window{{131, 147, 5}, {100, 283, 13}};
    verify_image(layer.image({{.resolution = 7}, {.resolution = 9}}), expected, kRounding);
    verify_image(layer.image(window), expected, kRounding);

    const RowMatrix part = expected.block(131, 100, 16, 183);
    const LayerStatistics statistics = layer.statistics(window);
    QVERIFY((streamed(layer, window) - part).cwiseAbs().maxCoeff() <= kRounding);
    QCOMPARE(statistics.finite, part.size());
    QVERIFY(std::abs(statistics.mean - part.mean()) <= kRounding);
    QVERIFY(std::abs(statistics.deviation - std::sqrt((part.array() - part.mean()).square().mean())) <=
            kRounding);
    QVERIFY(std::abs(expected(statistics.highest.row, statistics.highest.column) - part.maxCoeff()) <=
            kRounding);
    QVERIFY(std::abs(expected(statistics.lowest.row, statistics.lowest.column) - part.minCoeff()) <=
            kRounding);
  }

  static void a_sketch_has_the_images_samples() {
    const Path x = random_walk(150, 2, 1);
    const Model model{on_device({.order_x = 2, .order_y = 2, .workspace_bytes = 100'000})};
    const ModelledPair earlier{random_walk(140, 2, 3), x, model};
    const GridWindow window{{3, 590, 40}, {0, 597, 33}};
    for (const LayerKind kind : {LayerKind::kSimilarity, LayerKind::kError, LayerKind::kDifference}) {
      const Layer layer(kind, x, random_walk(150, 2, 2), model, &earlier);
      const std::optional<GridImage> sketch = layer.sketch(window);
      QCOMPARE(sketch.has_value(), current_device() == Device::kCuda);
      QVERIFY(!sketch || (sketch->samples - layer.image(window).samples).cwiseAbs().maxCoeff() < 1e-12);
      QVERIFY(!layer.sketch({{0, 9}, {0, 9}}));
    }
  }

  static void a_difference_is_on_the_nodes_that_both_grids_have() {
    const Path x = random_walk(9, 2, 1);
    const Path y = random_walk(7, 2, 2);
    const Model model{on_device({.order_x = 3, .order_y = 1})};
    const ModelledPair earlier{
        random_walk(6, 2, 3), random_walk(8, 2, 4), {on_device({.order_x = 1, .order_y = 2})}};
    const RowMatrix now = full_grid(x, y, model)(Eigen::seqN(0, 11, 4), Eigen::seqN(0, 13));
    const RowMatrix before =
        full_grid(earlier.x, earlier.y, earlier.model)(Eigen::seqN(0, 11), Eigen::seqN(0, 13, 2));
    VERIFY_CLOSE(streamed(Layer(LayerKind::kDifference, x, y, model, &earlier)), now - before, 1e-13);
    VERIFY_CONTAINS(message_from([&] { Layer(LayerKind::kDifference, x, y, model); }),
                    "needs an earlier result");
  }

  static void a_series_is_measured_against_a_better_one() {
    const Path there_and_back = path_of({{0}, {2}, {0}});
    const Model model{on_device({.solver = Solver::kSeries, .degree = 5})};
    const double error = solve_pair(there_and_back, there_and_back, model).kernel - 1;
    QVERIFY(std::abs(error) > 1e-6);
    VERIFY_CLOSE(streamed(Layer(LayerKind::kError, there_and_back, there_and_back, model))(2, 2), error,
                 1e-6);
  }

  static void a_prefix_without_a_size_has_no_similarity() {
    const Path x = path_of({{0}, {-1}, {2}, {1}});
    const Layer layer(LayerKind::kSimilarity, x, path_of({{0}, {1}}),
                      {on_device({.order_x = 0, .order_y = 0})});
    QCOMPARE(layer.statistics({}).not_finite, 2);
    QVERIFY(std::isnan(layer.image({{.resolution = 1}, {.resolution = 1}}).highest(0, 0)));
    QVERIFY(std::isnan(layer.statistics({{3, 4}}).mean));
  }

  static void a_single_point_has_nodes_but_no_cells() {
    const Path point = path_of({{1, 2}});
    const Path y = random_walk(5, 2, 1);
    const Model model{on_device({.order_x = 2, .order_y = 2})};
    VERIFY_CLOSE(streamed(Layer(LayerKind::kGrid, point, y, model)), RowMatrix::Ones(1, 17), 0);
    QVERIFY(streamed(Layer(LayerKind::kError, y, point, model)).isZero(0));
    VERIFY_CLOSE(streamed(Layer(LayerKind::kSimilarity, point, point, model)), RowMatrix::Ones(1, 1), 0);
    VERIFY_CONTAINS(message_from([&] { Layer(LayerKind::kGram, point, y, model); }), "no segments");
  }

  static void every_layer_can_be_cancelled() {
    const Path x = random_walk(300, 2, 1);
    const ModelledPair pair{x, x, {on_device({.workspace_bytes = 100'000})}};
    for (const LayerKind kind : kLayerKinds) {
      const Layer layer(kind, x, x, pair.model, &pair);
      QCOMPARE(message_from([&] { static_cast<void>(layer.statistics({}, [](double) { return false; })); }),
               "cancelled");
    }
  }

  static void each_figure_gets_its_own_error() {
    // Straight lines have the kernel I0(2 sqrt(<x, y>)).
    const auto truth = [](double product) { return std::cyl_bessel_i(0, 2 * std::sqrt(product)); };
    const Path x = path_of({{0, 0}, {1, 0}});
    const Path y = path_of({{0, 0}, {0.5, 1}});
    const Model model{on_device({.order_x = 1, .order_y = 1})};
    const PairResult result = solve_pair(x, y, model, {true});
    const PairErrors errors = errors_of(result, x, y, model);
    const Comparison comparison = result.comparison.value_or(Comparison());
    VERIFY_CLOSE(errors.kernel, std::abs(result.kernel - truth(0.5)), 0.02);
    VERIFY_CLOSE(errors.similarity.value_or(0),
                 std::abs(require_similarity(result) - truth(0.5) / std::sqrt(truth(1) * truth(1.25))), 0.02);
    VERIFY_CLOSE(
        errors.distance.value_or(0),
        std::abs(comparison.distance.value_or(0) - std::sqrt(truth(1) + truth(1.25) - 2 * truth(0.5))), 0.02);

    QCOMPARE(errors_of(solve_pair(y, y, model, {true}), y, y, model).distance, 0.0);

    const std::vector<SolverRun> runs = study_convergence(x, y, model, INFINITY);
    QCOMPARE(runs.size(), 7 + kSeriesDegrees.size());
    for (const SolverRun& run : runs) {
      VERIFY_CLOSE(run.kernel, solve_pair(x, y, {run.options}).kernel, 0);
      QVERIFY(std::abs(run.error - std::abs(run.kernel - truth(0.5))) < 0.02 * run.error + 4e-15);
    }
    QCOMPARE(study_convergence(x, y, model, 0).size(), 2U);
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::LayersTest)
#include "layers_test.moc"
