// The Sweep and Pins panels.
#include <QAbstractItemModelTester>
#include <QClipboard>
#include <QComboBox>
#include <QDoubleSpinBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QTableView>

#include "support/files.hpp"
#include "ui/model/pair/sweep.hpp"
#include "ui/model/pair/swept_setting.hpp"
#include "ui/model/presets.hpp"
#include "ui/results/pin_model.hpp"
#include "ui/style/widgets.hpp"
#include "ui/window_driver.hpp"

namespace sigscope::test {
namespace {

using ui::PinModel;

/// An L and a 7 with the same ends.
ui::DocumentState corners(const Options& options = {}) {
  Path x = path_of({{0, 1}, {0, 0}, {1, 0}});
  Path y = path_of({{0, 1}, {1, 1}, {1, 0}});
  x.name = "L";
  y.name = "seven";
  return pair_of(x, y, options);
}

QStringList settings_offered(const WindowDriver& driver) {
  const auto* box = driver.find<QComboBox>("swept");
  QStringList names;
  for (int index = 0; index < box->count(); ++index) {
    names.append(box->itemText(index));
  }
  return names;
}

void sweep(WindowDriver& driver, const QString& setting) {
  driver.open_tab("Sweep");
  driver.pick("swept", static_cast<int>(settings_offered(driver).indexOf(setting)));
}

ui::Series curve(const WindowDriver& driver, const QString& figure = "kernel") {
  return driver.chart("sweep_" + figure).series.at(0);
}

/// A place in the similarity's chart that is within reach of a point, whether or not it has a value.
QPointF beside_point(const WindowDriver& driver, std::size_t point) {
  const ui::Series similarity = curve(driver, "similarity");
  const ui::Span heights = ui::extent_of(similarity.y).value_or(ui::Span());
  return {similarity.x.at(point), (heights.from + heights.to) / 2};
}

void verify_point_is_on_show(WindowDriver& driver, std::size_t point) {
  for (const char* figure : ui::kEstimateNames) {
    VERIFY_CLOSE(curve(driver, figure).y.at(point), driver.figure(figure), 1e-5);
  }
}

QModelIndex pin_cell(const WindowDriver& driver, int row, int column) {
  return driver.find<QTableView>("pin_table")->model()->index(row, column);
}

QString pin_text(const WindowDriver& driver, int row, int column, int role = Qt::DisplayRole) {
  return pin_cell(driver, row, column).data(role).toString();
}

/// Near the left, where a check box is.
void click_pin(WindowDriver& driver, int row, int column, Qt::KeyboardModifiers modifiers = {}) {
  const auto* table = driver.find<QTableView>("pin_table");
  const QRect cell = table->visualRect(pin_cell(driver, row, column));
  QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers, {cell.left() + 10, cell.center().y()});
  driver.settle();
}

void pin_at_scales(WindowDriver& driver, const QStringList& scales) {
  driver.open_tab("Pins");
  for (const QString& scale : scales) {
    driver.type_into("scale", scale);
    driver.choose("pin");
  }
}

}  // namespace

class SweepTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void a_sweep_is_about_the_value_in_use_and_a_click_adopts_a_point() {
    WindowDriver driver(corners({.auto_scale = true}));
    const double fitted = driver.frame().model.options.transforms.scale;
    driver.open_tab("Sweep");
    const ui::Series before = curve(driver);
    QVERIFY(before.x.size() > 20);
    QCOMPARE(driver.chart("sweep_distance").cursor, std::log10(fitted));
    VERIFY_CLOSE(std::pow(10, before.x.at(before.x.size() / 2)), fitted, 0.02);

    driver.hover("sweep_similarity", beside_point(driver, 8));
    const QString read_out = driver.text_of("sweep_read_out");
    QCOMPARE(driver.chart("sweep_kernel").ring, QPointF(before.x[8], before.y[8]));
    driver.screenshot("sweep");
    driver.click_at("sweep_similarity", beside_point(driver, 8));
    const Options& options = driver.state().options;
    QVERIFY(!options.auto_scale && driver.state().by_hand.contains("scale"));
    QVERIFY(read_out.startsWith("Scale " + ui::exact_text(options.transforms.scale) + ": kernel "));
    verify_point_is_on_show(driver, 8);
    QCOMPARE(driver.chart("sweep_kernel").cursor, before.x[8]);
    QCOMPARE(curve(driver).x, before.x);
    driver.choose("undo");
    QVERIFY(driver.state().options.auto_scale && driver.undo_steps() == 0);
  }

  static void each_setting_gives_the_figures_of_its_sweep_data() {
    QTest::addColumn<QString>("setting");
    for (const char* setting :
         {"Order", "Sigma", "Alpha", "Lags", "Lag step", "Time weight", "Degree", "Levels"}) {
      QTest::newRow(setting) << setting;
    }
  }
  static void each_setting_gives_the_figures_of_its_sweep() {
    QFETCH(QString, setting);
    WindowDriver driver(corners({.transforms = {.lags = 2, .time = true},
                                 .static_kernel = {.kind = StaticKernelKind::kRationalQuadratic},
                                 .auto_sigma = true,
                                 .solver = setting == "Degree" ? Solver::kSeries : Solver::kAuto}));
    sweep(driver, setting);
    QCOMPARE(driver.find<QComboBox>("swept")->currentText(), setting);
    const ui::Series before = curve(driver);
    QVERIFY(before.y.front() != before.y.back() && driver.chart("sweep_kernel").gaps.empty());
    driver.click_at("sweep_similarity", beside_point(driver, 3));
    QCOMPARE(driver.undo_steps(), 1);
    QCOMPARE(curve(driver).y, before.y);
    QCOMPARE(driver.chart("sweep_kernel").cursor, before.x[3]);
    verify_point_is_on_show(driver, 3);
  }

  static void only_settings_that_apply_are_offered() {
    WindowDriver driver(corners({.transforms = {.time = true}}));
    sweep(driver, "Time weight");
    QCOMPARE(settings_offered(driver).join(", "), "Order, Lags, Scale, Time weight, Levels");
    driver.click(driver.find("time"));
    QCOMPARE(driver.chart("sweep_kernel").x_label, "scale");
    driver.choose("undo");
    QCOMPARE(driver.chart("sweep_kernel").x_label, "time weight");
    driver.bench().document.edit_options("", {.levels = {.highest = 2, .weights = {1, 2, 3}}});
    sweep(driver, "Levels");
    QCOMPARE(settings_offered(driver).join(", "), "Lags, Scale, Levels");
    QCOMPARE(curve(driver).y.at(1), 5.0);
    verify_point_is_on_show(driver, 2);
    driver.click_at("sweep_similarity", beside_point(driver, 3));
    QCOMPARE(driver.state().options.levels.weights, (std::vector<double>{1, 2, 3, 3}));
  }

  static void a_value_without_a_result_leaves_a_gap_that_says_why() {
    const Folder folder;
    WindowDriver driver(corners({.order_x = 2, .order_y = 2}));
    driver.open_tab("Sweep");
    driver.type_into("sweep_from", "-1");
    driver.type_into("sweep_to", "1");
    QCOMPARE(driver.chart("sweep_similarity").gaps, std::vector{0.0});
    driver.hover("sweep_similarity", beside_point(driver, 12));
    VERIFY_CONTAINS(driver.text_of("sweep_read_out"),
                    "Scale 0: the scale must be a finite number other than 0");
    driver.click_at("sweep_similarity", beside_point(driver, 12));
    QCOMPARE(driver.undo_steps(), 0);

    driver.export_to("sweep", folder.filePath("sweep"));
    const Csv table(contents_of(folder.filePath("sweep.csv")));
    QCOMPARE(table.rows.size(), 26);
    QCOMPARE(table.number(3, "distance"), curve(driver, "distance").y.at(3));
    QVERIFY(table.number(3, "scale") == -0.75 && table.number(3, "kernel_error") > 0);
    QVERIFY(table.cell(12, "kernel").isEmpty() && table.cell(12, "gap").contains("other than 0"));
    driver.export_to("sweep_figure", folder.filePath("sweep.svg"));
    VERIFY_CONTAINS(QString(contents_of(folder.filePath("sweep.svg"))), ">similarity</text>");

    driver.type_into("sweep_from", "1e100");  // The ends may come in either order.
    VERIFY_CONTAINS(curve(driver).hints.last(), "overflow");
    verify_point_is_on_show(driver, 0);
    driver.click(driver.find("centre_sweep"));
    QCOMPARE(driver.find<QDoubleSpinBox>("sweep_from")->value(), 0.25);
  }

  static void huge_kernels_of_either_sign_leave_room_for_the_small() {
    WindowDriver driver(corners());
    driver.open_tab("Sweep");
    QVERIFY(driver.chart("sweep_kernel").y_is_log && !driver.chart("sweep_similarity").y_is_log);
    driver.choose("example_1");
    driver.type_into("sweep_to", "60");
    const ui::ChartData& kernel = driver.chart("sweep_kernel");
    QVERIFY(!kernel.y_is_log && kernel.y_ticks.first().toDouble() < -1e3);
    QVERIFY(kernel.y_ticks.contains(0) && std::ranges::max(kernel.series.at(0).y) < 308);
    driver.screenshot("signed_sweep");
  }

  static void a_value_that_is_out_of_time_leaves_a_gap() {
    const ui::SweepPoint point = ui::solve_sweep_point(ui::sweep_problem(corners(), "order_x", {0, 20}), 20,
                                                       std::chrono::seconds(0), {});
    QVERIFY(point.status == ui::SweepPoint::Status::kTooSlow && std::isnan(point.estimates[0].value));
    QCOMPARE(point.gap, "it takes over 0 s");
  }

  static void points_come_in_one_by_one_until_the_sweep_is_cancelled() {
    WindowDriver driver(corners());
    sweep(driver, "Order");
    auto* end = driver.find<QDoubleSpinBox>("sweep_to");
    end->setValue(kMaxOrder);
    QTRY_VERIFY_WITH_TIMEOUT(driver.find("cancel")->isVisible() && curve(driver).hints.size() > 7, 60'000);
    QCOMPARE(driver.text_of("activity").left(8), "Sweeping");
    driver.click(driver.find("cancel"));
    const std::size_t solved = curve(driver).x.size();
    QCOMPARE(driver.text_of("sweep_read_out"), QString("Stopped after %1 of 21 values.").arg(solved));
    QTest::mouseClick(driver.find("resume_sweep"), Qt::LeftButton);
    QCOMPARE(driver.text_of("sweep_read_out"), QString("Working… %1 of 21 values").arg(solved));
  }

  static void nothing_is_swept_out_of_sight_or_in_a_drag() {
    WindowDriver driver(corners());
    int sweeps = 0;
    const QObject listener;
    connect(&driver.bench().jobs, &ui::Jobs::started, &listener, [&] {
      sweeps += static_cast<int>(std::ranges::count_if(driver.bench().jobs.tasks(), [](const ui::Task* task) {
        return task->is_running() && task->activity() == "Sweeping";
      }));
    });
    driver.type_into("scale", "0.5");
    QCOMPARE(sweeps, 0);
    driver.open_tab("Sweep");
    QVERIFY(std::exchange(sweeps, 0) > 0);
    driver.drag("canvas", {{0, 0}, {0.1, 0.1}, {0.2, 0.3}}, {},
                [&] { QVERIFY(sweeps == 0 && curve(driver).ink == &ui::Theme::rule); });
    verify_point_is_on_show(driver, 12);
  }

  static void a_scale_that_has_no_effect_is_not_offered() {
    WindowDriver driver(ui::with_preset(corners(), ui::Tab::kPair, ui::Preset::kShapes));
    driver.open_tab("Sweep");
    QCOMPARE(driver.chart("sweep_kernel").x_label, "levels");
    QCOMPARE(driver.find<QComboBox>("swept")->findText("Scale"), -1);
    VERIFY_CONTAINS(driver.messages(), "the similarities of levels 3 to 5");
  }

  static void the_values_are_round_and_distinct_in_any_range() {
    QCOMPARE(ui::sweep_values("scale", {0.25, 4}).at(13), 1.12);
    QCOMPARE(ui::sweep_values("scale", {1, 1.0024}).at(7), 1.0007);
    QCOMPARE(ui::sweep_values("sigma", {1e-300, 1e300}).size(), 25U);
    QCOMPARE(ui::sweep_values("sigma", {2, 2}), std::vector{2.0});
    QCOMPARE(ui::sweep_values("degree", {2, 16}).size(), kSeriesDegrees.size());
  }

  static void pins_are_listed_with_the_settings_that_differ() {
    WindowDriver driver(corners());
    const QAbstractItemModelTester tester(driver.find<QTableView>("pin_table")->model());
    pin_at_scales(driver, {"0.5", "2"});
    const double similarity = driver.figure("similarity");
    driver.click(driver.find("time"));
    driver.choose("pin");
    driver.screenshot("pins");
    QCOMPARE(pin_text(driver, 0, PinModel::kPaths), "L, seven");
    QCOMPARE(pin_text(driver, 0, PinModel::kSettings), "scale 0.5, no time");
    QCOMPARE(pin_text(driver, 2, PinModel::kSettings), "scale 2, time");
    QCOMPARE(pin_text(driver, 1, PinModel::kSimilarity), ui::number_text(similarity, 5));
    click_pin(driver, 1, PinModel::kSimilarity);
    driver.find("pin_table")->setFocus();
    driver.press_key(Qt::Key_C, Qt::ControlModifier);
    QCOMPARE(QGuiApplication::clipboard()->text(), ui::exact_text(similarity));
  }

  static void any_pin_can_be_the_baseline_and_pins_can_be_removed() {
    WindowDriver driver(corners());
    pin_at_scales(driver, {"0.5", "2", "1"});
    const std::vector<ui::Pinned> pins = driver.state().pins;
    driver.press_key(Qt::Key_6, Qt::ControlModifier);
    click_pin(driver, 1, PinModel::kBaseline);
    driver.hover("heatmap", {2, 2});
    VERIFY_CLOSE(driver.read_out().value, pins[2].kernel - pins[1].kernel, 0.1);
    VERIFY_CONTAINS(driver.text_of("pinned"), "pinned " + pin_text(driver, 1, PinModel::kKernel));

    click_pin(driver, 0, PinModel::kPaths);
    driver.choose("remove_pins");
    QVERIFY(driver.state().pins.size() == 2 && *driver.state().baseline() == pins[1]);
    click_pin(driver, 0, PinModel::kPaths);
    click_pin(driver, 1, PinModel::kPaths, Qt::ShiftModifier);
    driver.find("pin_table")->setFocus();
    driver.press_key(Qt::Key_Delete);
    QCOMPARE(driver.state().pins.size(), 0U);
    QVERIFY(!driver.frame().layer && !driver.find("pin_table")->isVisible());
    driver.choose("undo");
    driver.choose("undo");
    QVERIFY(driver.state().pins == pins && driver.state().compared_pin == 1);
  }

  static void restoring_a_pin_brings_back_its_paths_and_settings() {
    WindowDriver driver(corners({.transforms = {.standardize = true}, .auto_scale = true}));
    driver.open_tab("Pins");
    driver.choose("pin");
    const double kernel = driver.figure("kernel");
    driver.drag("canvas", {{0, 0}, {0.2, 0.3}});
    driver.click(driver.find("lead_lag"));
    const ui::DocumentState edited = driver.state();
    click_pin(driver, 0, PinModel::kPaths);
    driver.choose("restore_pin");
    QCOMPARE(driver.figure("kernel"), kernel);
    QVERIFY(driver.path(Role::kX).name == "L (pinned)" && driver.state().paths.size() == 3);
    const int steps = driver.undo_steps();
    driver.choose("restore_pin");
    QCOMPARE(driver.undo_steps(), steps);
    driver.choose("undo");
    QVERIFY(driver.state() == edited);
    driver.choose("example_2");
    driver.choose("restore_pin");
    QCOMPARE(driver.figure("kernel"), kernel);
  }

  static void pins_export_with_their_titles_as_text() {
    const Folder folder;
    WindowDriver driver(corners());
    driver.export_to("pins", folder.filePath("pins"));
    VERIFY_CONTAINS(driver.dismiss_message(), "no result is pinned");
    pin_at_scales(driver, {"0.5"});
    driver.pick("tolerance", 2);
    driver.choose("pin");
    click_pin(driver, 0, PinModel::kTitle);
    auto* table = driver.find("pin_table");
    QTest::keyClick(table, '=');
    QTest::keyClicks(table->findChild<QLineEdit*>(), "<b>1+1");
    QTest::keyClick(table->findChild<QLineEdit*>(), Qt::Key_Return);
    driver.settle();
    QCOMPARE(driver.state().pins[0].title, "=<b>1+1");
    VERIFY_CONTAINS(pin_text(driver, 0, PinModel::kTitle, Qt::ToolTipRole), "&lt;b&gt;");

    driver.export_to("pins", folder.filePath("pins"));
    const Csv pins(contents_of(folder.filePath("pins.csv")));
    QCOMPARE(pins.cell(0, "title"), "'=<b>1+1");
    QCOMPARE(pins.number(1, "distance"), driver.figure("distance"));
    QCOMPARE(pins.cell(0, "tolerance") + '|' + pins.cell(1, "tolerance"), "|0.001");
    QCOMPARE(pins.cell(0, "baseline") + '|' + pins.cell(1, "baseline"), "false|true");
  }

  static void an_older_pin_gets_the_figures_that_it_lacks() {
    const Folder folder;
    ui::DocumentState state = corners({.order_x = 2, .order_y = 2});
    const PairResult result = solve_pair(state.path(Role::kX), state.path(Role::kY), {state.options}, {true});
    state.pins = {{state.pair(), state.options, result.kernel}};
    WindowDriver driver(state);
    driver.export_to("pins", folder.filePath("pins"));
    VERIFY_CLOSE(Csv(contents_of(folder.filePath("pins.csv"))).number(0, "similarity"),
                 require_similarity(result), 1e-12);
    driver.open_tab("Pins");
    driver.settle_studies();
    for (int column = PinModel::kKernel; const char* figure : ui::kEstimateNames) {
      QCOMPARE(pin_text(driver, 0, column++), driver.text_of(figure));
    }
    QVERIFY(!driver.bench().document.is_modified());
  }
};

}  // namespace sigscope::test

QTEST_MAIN(sigscope::test::SweepTest)
#include "sweep_test.moc"
