
#include <qcustomplot.h>

#include "ui/style/theme.hpp"
#include "ui/window_driver.hpp"

namespace sigscope::test {

class ViewsTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void it_opens_with_everything_filled_in() {
    WindowDriver driver;
    const PairResult expected = driver.expected();
    VERIFY_CLOSE(driver.figure("kernel"), expected.kernel, 1e-6);
    VERIFY_CLOSE(driver.figure("similarity"), require_similarity(expected), 1e-4);
    QVERIFY(driver.text_of("distance").toDouble() > 0);
    for (const char* name : {"transfer", "gram", "forward", "backward", "view", "total", "median", "p95"}) {
      VERIFY_CONTAINS(driver.text_of(QString("timing_") + name), "s");
    }
    QCOMPARE(driver.text_of("timing_device").toStdString(), expected.summary.device_name);
    const Eigen::MatrixXd& x = driver.path(Role::kX).points;
    QCOMPARE(driver.colour_at("canvas", {x(60, 0), x(60, 1)}), ui::theme().x);
    driver.screenshot("opening");
  }

  static void painting_the_contents_alone_keeps_the_grid_lines() {
    const WindowDriver driver;
    auto* canvas = driver.find<QCustomPlot>("canvas");
    const QImage whole = driver.picture_of("canvas");
    const QRect contents = canvas->axisRect()->rect().adjusted(1, 0, 0, -1);
    QVERIFY(canvas->grab(contents).toImage() == whole.copy(contents));
    QVERIFY(driver.picture_of("canvas") == whole);
  }

  static void the_heatmap_has_x_down_and_y_across() {
    WindowDriver driver(ui::with_example({}, {"",
                                              "",
                                              path_of({{0}, {1}, {0}}),
                                              path_of({{0}, {-0.5}, {0}, {0.5}}),
                                              {.order_x = 0, .order_y = 0}}));
    Eigen::Index row = 0;
    Eigen::Index column = 0;
    driver.grid().maxCoeff(&row, &column);
    QCOMPARE(driver.colour_at("heatmap",
                              QPointF(static_cast<double>(column) + 0.2, static_cast<double>(row) + 0.2)),
             QColor(ui::table_of(ui::ColourMap::kViridis).back()));
    driver.grid().minCoeff(&row, &column);
    QCOMPARE(driver.colour_at("heatmap",
                              QPointF(static_cast<double>(column) + 0.2, static_cast<double>(row) + 0.2)),
             QColor(ui::table_of(ui::ColourMap::kViridis).front()));
  }

  static void the_read_out_is_exact_and_marks_the_canvas() {
    ui::DocumentState state = ui::opening_state();
    state.options = {.transforms = {.basepoint = true, .lead_lag = true}, .order_x = 4, .order_y = 3};
    WindowDriver driver(state);
    driver.hover("heatmap", {40, 100});
    const ReadOut shown = driver.read_out();
    QVERIFY(std::abs(shown.row - 1600) < 16 && std::abs(shown.column - 320) < 8);
    VERIFY_CLOSE(shown.value, driver.grid()(shown.row, shown.column), 1e-13);
    const ui::ByRole<double> marks = driver.canvas_marks().value_or(ui::ByRole<double>());
    QCOMPARE(marks.x, static_cast<double>(shown.row) / 32 - 1);
    QCOMPARE(marks.y, static_cast<double>(shown.column) / 16 - 1);
    driver.hover("canvas", {0, 0});
    QVERIFY(!driver.canvas_marks());
  }

  static void zooming_and_panning_reach_single_nodes() {
    ui::DocumentState state = ui::opening_state();
    state.options.order_x = state.options.order_y = 5;
    WindowDriver driver(state);
    const std::size_t runs = driver.bench().solver.runs().size();
    QVERIFY(driver.frame().whole.values->rows.step > 1);
    driver.scroll("heatmap", {30, 50}, 18);
    QVERIFY(driver.frame().detail.values && driver.frame().detail.values->rows.step == 1);
    driver.hover("heatmap", {30.125, 50.25});
    QCOMPARE(driver.read_out().row, 1608);
    QCOMPARE(driver.read_out().column, 964);
    VERIFY_CLOSE(driver.read_out().value, driver.grid()(1608, 964), 1e-13);

    const std::int64_t first_row = driver.frame().detail.values->rows.begin;
    driver.drag("heatmap", {{30, 50.25}, {30, 50.1}, {30, 50}});
    QVERIFY(std::abs(driver.frame().detail.values->rows.begin - first_row - 8) <= 1);
    driver.double_click_at("heatmap", {30, 50.25});
    QVERIFY(!driver.frame().detail.values);
    QCOMPARE(driver.bench().solver.runs().size(), runs);
  }

  static void a_double_click_beside_the_grid_leaves_the_pin() {
    WindowDriver driver;
    driver.click_at("heatmap", {30, 50});
    const auto pin = driver.view().crosshair;
    driver.double_click_at("heatmap", {-3, 20});
    QVERIFY(pin && driver.view().crosshair == pin);
  }

  static void gradient_arrows_point_uphill_and_can_be_hidden() {
    // Moving X's end along Y raises the kernel, so its arrow points up.
    WindowDriver driver(ui::with_example(
        {}, {"", "", path_of({{0.05, 0.1}, {0.53, 0.1}}), path_of({{0.2, 0.3}, {0.2, 0.9}}), {}}));
    const auto is_inked = [&](double height) {
      const std::array offsets{-0.002, 0.0, 0.002};
      return std::ranges::any_of(offsets, [&](double offset) {
        return driver.colour_at("canvas", {0.53 + offset, height}).red() < 220;
      });
    };

    QVERIFY(is_inked(0.13));
    QVERIFY(!is_inked(0.07));
    driver.choose("gradient");
    QVERIFY(!is_inked(0.13));
  }
};

}  // namespace sigscope::test

QTEST_MAIN(sigscope::test::ViewsTest)
#include "views_test.moc"
