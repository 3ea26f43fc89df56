#include <QAction>
#include <QComboBox>
#include <numeric>

#include "support/files.hpp"
#include "ui/results/level_view.hpp"
#include "ui/window_driver.hpp"

namespace sigscope::test {
namespace {

/// Two ways round a rectangle, to its far corner.
ui::DocumentState corners(const Options& options = {}) {
  return pair_of(path_of({{0, 0}, {1, 0}, {1, 0.5}}), path_of({{0, 0}, {0, 0.5}, {1, 0.5}}), options);
}

const ui::LevelFigures& shown_in(WindowDriver& driver) {
  return driver.find<ui::LevelView>()->figures();
}

double sum_of(const ui::LevelFigures& figures) {
  return std::accumulate(figures.parts.begin(), figures.parts.end(), figures.rest.value_or(0));
}

void open_levels(WindowDriver& driver) {
  driver.open_tab("Levels");
  QTRY_VERIFY(!shown_in(driver).levels.empty());
}

void click_on(WindowDriver& driver, std::vector<QRectF> ui::LevelLayout::* places, std::size_t index) {
  auto* view = driver.find<ui::LevelView>();
  QTest::mouseClick(view, Qt::LeftButton, {}, (view->places().*places).at(index).center().toPoint());
  driver.settle();
}

}  // namespace

class LevelsPanelTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void the_levels_add_up_to_the_result_and_say_where_the_paths_differ() {
    WindowDriver driver(corners());
    QVERIFY(shown_in(driver).levels.empty());
    driver.open_tab("Levels");
    const ui::LevelFigures& figures = shown_in(driver);
    QTRY_COMPARE(figures.levels.size(), 7U);
    VERIFY_CLOSE(sum_of(figures), driver.expected().kernel, 1e-14);
    QVERIFY(std::abs(figures.rest.value_or(1)) < 1e-5);
    VERIFY_CLOSE(figures.levels[1].similarity.value_or(0), 1.0, 1e-15);
    VERIFY_CLOSE(figures.levels[2].similarity.value_or(0), 0.265625 / 0.515625, 1e-15);
    QCOMPARE(figures.displacements.at(0).values, (ui::ByRole<double>{1, 1}));
    QCOMPARE(figures.areas.at(0).values, (ui::ByRole<double>{0.25, -0.25}));
    VERIFY_CONTAINS(driver.text_of("levels_hint"), "signed area");
    driver.screenshot("levels");
  }

  static void they_follow_a_drag() {
    WindowDriver driver(corners());
    driver.open_tab("Levels");
    const ui::LevelFigures& figures = shown_in(driver);
    QTRY_VERIFY(!figures.areas.empty());
    driver.drag("canvas", {{1, 0}, {0.9, 0.1}, {0.8, 0.2}}, {},
                [&] { QTRY_VERIFY(figures.areas.at(0).values.x < 0.2); });
    const Eigen::VectorXd second = signature_of(driver.path(Role::kX), 2).back();
    QTRY_COMPARE(figures.areas.at(0).values.x, (second[1] - second[2]) / 2);
  }

  static void the_parts_of_a_cut_kernel_add_up_to_it() {
    const Path loop = path_of({{0, 0}, {1, 0}, {1, 1}, {0, 0}});
    const Path open = path_of({{0, 0}, {0, 0.5}, {1, 0.5}, {0.5, 1}});
    const Levels normalised{.highest = 3, .weights = {5, 1, 2, 3}, .normalize = true};
    // A loop's first level vanishes.
    for (const auto& [x, y, levels] : std::initializer_list<std::tuple<Path, Path, Levels>>{
             {loop, open, {.highest = 3}},
             {loop, open, {.highest = 2, .weights = {0.5, 2, 3}}},
             {loop, open, {.highest = 3, .discrete = true}},
             {loop, open, {.highest = 3, .accumulate = true}},
             {loop, open, normalised},
             {loop, path_of({{0, 0}, {0, 2}, {1, 1}, {0, 0}}), normalised}}) {
      WindowDriver driver(pair_of(x, y, {.levels = levels}));
      open_levels(driver);
      QVERIFY(!shown_in(driver).rest);
      VERIFY_CLOSE(sum_of(shown_in(driver)), driver.figure("kernel"), 1e-12);
    }
    WindowDriver driver(corners({.levels = {.highest = 12, .normalize = true}}));
    open_levels(driver);
    VERIFY_CLOSE(shown_in(driver).parts.at(1), 1 / 12.0, 1e-14);
    VERIFY_CLOSE(sum_of(shown_in(driver)), driver.figure("kernel"), 1e-12);
  }

  static void a_slow_drag_of_levels_only_coarsens_the_grid() {
    for (const bool is_discrete : {false, true}) {
      const ui::Request request{corners({.levels = {.highest = 3, .discrete = is_discrete}}), {}, true};
      ui::Frame frame = ui::compute_frame(request, nullptr, {});
      QCOMPARE(frame.axis(Role::kX).size, is_discrete ? 3 : 65);
      QVERIFY(!frame.is_preview());
      for (const double height : {0.1, 0.2, 0.3}) {
        ui::Request moved = request;
        moved.state.paths.at(moved.state.chosen.x).path =
            std::make_shared<Path>(path_of({{0, 0}, {1, height}, {1, 0.5}}));
        frame.solve_milliseconds = 1e5;
        frame = ui::compute_frame(moved, &frame, {});
        QVERIFY(!frame.is_rough && frame.model.options.solver == Solver::kAuto &&
                frame.axis(Role::kX).size == 3);
        VERIFY_CLOSE(frame.whole.values->samples(2, 2),
                     ui::complete_frame({moved.state}, nullptr, {}).result->kernel, 1e-14);
      }
    }
  }

  static void a_click_on_a_level_shows_its_grid_everywhere() {
    const Folder folder;
    WindowDriver driver(corners({.order_x = 1, .order_y = 1}));
    open_levels(driver);
    driver.choose("layer_gram");
    click_on(driver, &ui::LevelLayout::levels, 2);
    QCOMPARE(driver.find<QComboBox>("layer")->currentText(), "Level 2");
    driver.click_at("heatmap", {2, 2});
    VERIFY_CONTAINS(driver.text_of("read_out"), "k₂[4, 4]");
    VERIFY_CLOSE(driver.read_out().value, 0.265625, 1e-14);
    VERIFY_CLOSE(driver.figure("kernel"), driver.expected().kernel, 1e-14);
    driver.screenshot("level-2");

    driver.export_to("layer", folder.filePath("level.csv"));
    const RowMatrix grid = matrix_in_csv(folder.filePath("level.csv"));
    // Along X's first side, against all of Y.
    VERIFY_CLOSE(grid.col(4).head(3), Eigen::Vector3d(0, 0.0625, 0.25), 1e-14);
    driver.drag("heatmap", {{1.5, 0}, {2, 1}}, Qt::ShiftModifier);
    VERIFY_CONTAINS(driver.text_of("selection_figures"), "max 0.25 at [2, 4]");
    driver.open_tab("Profiles");
    VERIFY_CLOSE(driver.chart("column_profile").series.at(0).y.at(2), 0.25, 1e-14);

    driver.choose("all_levels");
    QVERIFY(!driver.find<QAction>("all_levels")->isVisible());
    VERIFY_CLOSE(driver.read_out().value, driver.expected().kernel, 1e-14);
  }

  static void accumulated_levels_have_their_own_grids_and_no_areas() {
    WindowDriver driver(corners({.levels = {.highest = 2, .discrete = true}}));
    open_levels(driver);
    QVERIFY(!shown_in(driver).areas.empty());
    driver.click(driver.find("accumulate"));
    QTRY_VERIFY(shown_in(driver).areas.empty());
    const auto sum_of_ends = [&](Role role) {
      return driver.path(role).points.bottomRows(2).colwise().sum().eval();
    };
    click_on(driver, &ui::LevelLayout::levels, 1);
    VERIFY_CLOSE(driver.frame().whole.values->samples(2, 2), sum_of_ends(Role::kX).dot(sum_of_ends(Role::kY)),
                 1e-14);
  }

  static void keys_step_through_the_levels() {
    WindowDriver driver(corners({.levels = {.highest = 2, .discrete = true}}));
    open_levels(driver);
    const auto verify_level = [&](std::size_t level) {
      QVERIFY(driver.frame().request.sight.level == static_cast<int>(level));
      VERIFY_CLOSE(driver.frame().whole.values->samples(2, 2), shown_in(driver).levels.at(level).kernel,
                   1e-14);
    };
    click_on(driver, &ui::LevelLayout::levels, 0);
    verify_level(0);
    driver.press_key(Qt::Key_Right);
    verify_level(1);
    driver.press_key(Qt::Key_2);
    verify_level(2);
    driver.press_key(Qt::Key_Escape);
    QVERIFY(driver.frame().request.sight.shows_kernel());
    driver.press_key(Qt::Key_Left);
    verify_level(2);
    driver.press_key(Qt::Key_1, Qt::ControlModifier);
    QVERIFY(driver.frame().request.sight.shows_kernel());
  }

  static void a_click_on_a_signed_area_shades_it() {
    WindowDriver driver(
        pair_of(path_of({{0, 0, 0}, {0.1, 1, 0}, {0, 1, 1}}), path_of({{0, 0, 0}, {0, 0, 1}, {0, 1, 1}})));
    driver.window().resize(1280, 720);
    open_levels(driver);
    click_on(driver, &ui::LevelLayout::areas, 0);
    QVERIFY((driver.view().shaded_area == ui::ByAxis<int>{1, 2}));
    click_on(driver, &ui::LevelLayout::areas, 0);
    QVERIFY(!driver.view().shaded_area);
    driver.press_key(Qt::Key_Down);
    QVERIFY((driver.view().shaded_area == ui::ByAxis<int>{1, 2}));
  }

  static void another_static_kernel_has_levels_but_no_areas() {
    WindowDriver driver(corners({.static_kernel = {.kind = StaticKernelKind::kRbf}}));
    driver.open_tab("Levels");
    const ui::LevelFigures& figures = shown_in(driver);
    QTRY_VERIFY(!figures.levels.empty());
    QVERIFY(figures.areas.empty() && figures.displacements.empty());
    VERIFY_CLOSE(figures.levels[1].kernel, 2 - 2 * std::exp(-1.25), 1e-14);
    QCOMPARE(driver.text_of("levels_hint"), "Click a level to see its grid.");
  }
};

}  // namespace sigscope::test

QTEST_MAIN(sigscope::test::LevelsPanelTest)
#include "levels_panel_test.moc"
