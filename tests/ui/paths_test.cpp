#include <QClipboard>
#include <QLineEdit>
#include <QListWidget>
#include <QTableView>

#include "sigscope/generators.hpp"
#include "sigscope/path_edits.hpp"
#include "sigscope/text.hpp"
#include "ui/window_driver.hpp"

namespace sigscope::test {
namespace {

/// A pixel or two, in the units of these paths.
constexpr double kNear = 0.03;

ui::DocumentState corners() {
  Path x = path_of({{0, 0}, {0.6, 0}, {0.6, 0.6}});
  Path y = path_of({{0, 0.3}, {0.2, 0.9}});
  x.name = "corner";
  y.name = "slope";
  y.label = "line";
  return pair_of(x, y, {.order_x = 2, .order_y = 1});
}

void click_row(WindowDriver& driver, int row, Qt::KeyboardModifiers modifiers = {}) {
  auto* list = driver.find<QListWidget>("paths");
  QTest::mouseClick(list->viewport(), Qt::LeftButton, modifiers,
                    list->visualItemRect(list->item(row)).center());
  list->setFocus();
  driver.settle();
}

void click_cell(WindowDriver& driver, int row, int column, Qt::KeyboardModifiers modifiers = {}) {
  driver.open_tab("Points");
  auto* table = driver.find<QTableView>("points");
  QTest::mouseClick(table->viewport(), Qt::LeftButton, modifiers,
                    table->visualRect(table->model()->index(row, column)).center());
  table->setFocus();
}

/// Into the editor that a list or table has open.
void type_in_view(WindowDriver& driver, const QString& view, const QString& text) {
  auto* editor = driver.find(view)->findChild<QLineEdit*>();
  QVERIFY(editor != nullptr);
  editor->selectAll();
  QTest::keyClicks(editor, text);
  QTest::keyClick(editor, Qt::Key_Return);
  driver.settle();
}

void paste(WindowDriver& driver, const QString& text) {
  QGuiApplication::clipboard()->setText(text);
  driver.press_key(Qt::Key_V, Qt::ControlModifier);
}

}  // namespace

class PathsTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void the_list_renames_duplicates_swaps_and_deletes() {
    WindowDriver driver(corners());
    const auto result = driver.frame().result;
    click_row(driver, 1);
    driver.press_key(Qt::Key_F2);
    type_in_view(driver, "paths", "<b>mine");
    QCOMPARE(driver.path(Role::kY).name, "<b>mine");
    QCOMPARE(driver.frame().result, result);
    driver.press_key(Qt::Key_D, Qt::ControlModifier);
    driver.choose("use_as_x");
    QCOMPARE(driver.path(Role::kX).name, "<b>mine copy");
    driver.choose("swap");
    QCOMPARE(driver.path(Role::kY).name, "<b>mine copy");
    QCOMPARE(driver.state().options.order_y, 2);

    click_row(driver, 1);
    driver.press_key(Qt::Key_Delete);
    QCOMPARE(driver.path(Role::kX).name + ", " + driver.path(Role::kY).name, "corner, <b>mine copy");
    click_row(driver, 0);
    click_row(driver, 1, Qt::ShiftModifier);
    driver.press_key(Qt::Key_Delete);
    QCOMPARE(driver.find<QListWidget>("paths")->count(), 1);
    QCOMPARE(driver.path(Role::kY).name, "corner");
    QCOMPARE(driver.undo_steps(), 6);
  }

  static void each_form_previews_and_makes_one_undo_step() {
    WindowDriver driver;
    Path expected = driver.path(Role::kX);
    int steps = 0;
    const auto verify_form = [&](const QString& action, const QList<std::pair<QString, QString>>& entries,
                                 Path outcome) {
      expected = std::move(outcome);
      driver.choose(action);
      for (const auto& [field, text] : entries) {
        driver.type_into(field, text);
      }
      VERIFY_CLOSE(driver.frame().request.state.path(Role::kX).points, expected.points, 1e-15);
      driver.press_button("OK");
      VERIFY_CLOSE(driver.path(Role::kX).points, expected.points, 1e-15);
      QCOMPARE(driver.undo_steps(), ++steps);
    };
    verify_form("move_path", {{"offset_0", "0.5"}, {"offset_1", "-2"}},
                translated(expected, Eigen::RowVector2d(0.5, -2)));
    verify_form("rotate_path", {{"angle", "90"}}, rotated(expected, std::acos(0), 0, 1));
    verify_form("scale_path", {{"factor", "1.5"}}, scaled(expected, Eigen::RowVector2d(1.5, 1.5)));
    verify_form("smooth_path", {{"width", "3"}}, smoothed(expected, 3));
    verify_form("resample_path", {{"length", "33"}}, resampled(expected, 33, Spacing::kTime));
    verify_form("crop_path", {{"from", "4"}, {"to", "20"}}, expected.slice(4, 17));
    driver.choose("reverse_path");
    VERIFY_CLOSE(driver.path(Role::kX).points, reversed(expected).points, 1e-15);
  }

  static void a_form_explains_a_fault_and_cancel_takes_all_back() {
    WindowDriver driver;
    const ui::DocumentState before = driver.state();
    driver.choose("crop_path");
    QCOMPARE(driver.find("from")->window()->focusWidget(), driver.find("from"));
    driver.type_into("to", "9");
    QCOMPARE(driver.path(Role::kX).length(), 10);
    driver.type_into("from", "50");
    VERIFY_CONTAINS(driver.text_of("fault"), "no points in the range");
    driver.press_button("OK");
    driver.press_button("Cancel");
    QVERIFY(driver.state() == before && driver.undo_steps() == 0 && !driver.window().isWindowModified());
  }

  static void generators_take_parameters_and_a_seed() {
    WindowDriver driver;
    driver.choose("generate");
    driver.pick("shape", static_cast<int>(Shape::kFractionalBrownian));
    driver.type_into("length", "120");
    driver.type_into("hurst", "0.3");
    driver.type_into("seed", "41");
    driver.pick("use", 2);
    driver.press_button("OK");
    Generator generator{.shape = Shape::kFractionalBrownian, .length = 120, .hurst = 0.3, .seed = 41};
    VERIFY_CLOSE(driver.path(Role::kX).points, generate(generator).points, 0);
    ++generator.seed;
    VERIFY_CLOSE(driver.path(Role::kY).points, generate(generator).points, 0);
    QCOMPARE(driver.path(Role::kY).name, "fBm H=0.3 #42");
    QCOMPARE(driver.state().paths.size(), 4U);
    QCOMPARE(driver.undo_steps(), 1);
  }

  static void the_list_scrolls_to_a_new_pair() {
    ui::DocumentState crowded = corners();
    const ui::PathEntry first = crowded.paths.front();
    crowded.paths.resize(60, first);
    WindowDriver driver(crowded);
    driver.choose("compare_ranges");
    driver.press_button("OK");
    const auto* list = driver.find<QListWidget>("paths");
    QCOMPARE(list->count(), 62);
    for (const int row : {60, 61}) {
      QVERIFY(list->viewport()->rect().contains(list->visualItemRect(list->item(row)).center()));
    }
  }

  static void whole_paths_are_dragged_turned_and_scaled() {
    WindowDriver driver(corners());
    driver.drag("canvas", {{0.2, 0.9}, {0.2, 0.8}, {0.1, 0.7}}, Qt::ShiftModifier);
    VERIFY_CLOSE(driver.path(Role::kY).points, path_of({{-0.1, 0.1}, {0.1, 0.7}}).points, kNear);
    driver.drag("canvas", {{0.1, 0.7}, {0.3, 0.3}}, Qt::ControlModifier);
    VERIFY_CLOSE(driver.path(Role::kY).points, path_of({{-0.3, 0.5}, {0.3, 0.3}}).points, kNear);
    driver.drag("canvas", {{0.3, 0.3}, {0.15, 0.35}}, Qt::ControlModifier | Qt::ShiftModifier);
    VERIFY_CLOSE(driver.path(Role::kY).points, path_of({{-0.15, 0.45}, {0.15, 0.35}}).points, kNear);
    QCOMPARE(driver.undo_steps(), 3);
  }

  static void the_table_edits_inserts_and_deletes_points() {
    WindowDriver driver(corners());
    click_cell(driver, 1, 1);
    driver.press_key(Qt::Key_7);
    type_in_view(driver, "points", "-0,25");
    driver.press_key(Qt::Key_Insert);
    click_cell(driver, 0, 0);
    driver.press_key(Qt::Key_Delete);
    VERIFY_CLOSE(driver.path(Role::kX).points, path_of({{0.6, -0.25}, {0.6, 0.175}, {0.6, 0.6}}).points,
                 1e-15);
    driver.press_key(Qt::Key_7);
    type_in_view(driver, "points", "seven");
    VERIFY_CONTAINS(driver.dismiss_message(), "\"seven\" is not a number");
    driver.press_key(Qt::Key_7);
    type_in_view(driver, "points", "1,234");
    VERIFY_CONTAINS(driver.dismiss_message(), "such as 1234 or 1.234");
    driver.type_into("scale", "1,234");
    QCOMPARE(driver.undo_steps(), 3);
  }

  static void a_paste_says_what_it_filled_in() {
    WindowDriver driver(corners());
    click_cell(driver, 0, 0);
    paste(driver, "0\t0\n0.25\t\n0.5\t1\n");
    VERIFY_CLOSE(driver.path(Role::kX).points(1, 1), 0.5, 0);
    VERIFY_CONTAINS(driver.messages(), "filled a gap on line 2");
  }

  static void the_table_copies_and_pastes() {
    WindowDriver driver(corners());
    click_cell(driver, 1, 0);
    click_cell(driver, 2, 1, Qt::ShiftModifier);
    driver.press_key(Qt::Key_C, Qt::ControlModifier);
    QCOMPARE(QGuiApplication::clipboard()->text(), "0.6\t0\n0.6\t0.6\n");
    click_row(driver, 1);
    click_cell(driver, 1, 0);
    driver.press_key(Qt::Key_V, Qt::ControlModifier);
    VERIFY_CLOSE(driver.path(Role::kY).points, path_of({{0, 0.3}, {0.6, 0}, {0.6, 0.6}}).points, 0);
    click_cell(driver, 0, 1);
    paste(driver, "0.5");
    VERIFY_CLOSE(driver.path(Role::kY).points(0, 1), 0.5, 0);
    paste(driver, "1\t2\n");
    VERIFY_CONTAINS(driver.dismiss_message(), "has 2 columns, and there are 1 from here");
    click_cell(driver, 0, 0);
    driver.press_key(Qt::Key_A, Qt::ControlModifier);
    paste(driver, "date\ta\tb\r\n2024-01-02\t0,5\t1\r\n2024-01-05\t0,25\t2\r\n");
    VERIFY_CLOSE(driver.path(Role::kY).points, path_of({{0.5, 1}, {0.25, 2}}).points, 0);
    QVERIFY(driver.path(Role::kY).times_are_dates && driver.path(Role::kY).name == "slope");
    QCOMPARE(driver.path(Role::kY).label, "line");
    click_cell(driver, 0, 0);
    driver.press_key(Qt::Key_7);
    type_in_view(driver, "points", "2025-01-01");
    VERIFY_CONTAINS(driver.dismiss_message(), "in order");
  }

  static void the_table_shows_a_date_and_its_first_value_whole() {
    Path dated = random_walk(300, 2, 1);
    for (int day = 0; day < 300; ++day) {
      dated.times.push_back(day * 86400.0);
    }
    dated.times_are_dates = true;
    WindowDriver driver(pair_of(dated, dated, {}));
    const auto* table = driver.find<QTableView>("points");
    QVERIFY(table->viewport()->rect().contains(table->visualRect(table->model()->index(0, 1))));
  }

  static void the_table_cuts_no_time_short() {
    Path hourly = random_walk(49, 2, 1);
    Path fractions = hourly;
    for (int point = 0; point <= 48; ++point) {
      hourly.times.push_back(point * 3600.0);
      fractions.times.push_back(point / 48.0);
    }
    hourly.times_are_dates = true;
    for (const auto& [path, second] : {std::pair{hourly, "1970-01-01 01:00:00"}, {fractions, "0.0208333"}}) {
      WindowDriver driver(pair_of(path, path, {}));
      const auto* table = driver.find<QTableView>("points");
      const QModelIndex cell = table->model()->index(1, 0);
      QCOMPARE(cell.data().toString(), second);
      QCOMPARE(parse_time(cell.data(Qt::EditRole).toString().toStdString(), path.times_are_dates),
               path.times[1]);
      QVERIFY(table->columnWidth(0) >= table->sizeHintForIndex(cell).width());
    }
  }

  static void channels_and_transformed_paths_are_shown() {
    WindowDriver driver(corners());
    driver.open_tab("Channels");
    QCOMPARE(driver.chart("channels").y_ticks.values(), QStringList({"c2  [0, 0.9]", "c1  [0, 0.6]"}));
    driver.click(driver.find("time"));
    driver.type_into("scale", "-2");
    driver.choose("transformed");
    QCOMPARE(driver.chart("channels").y_ticks.values(),
             QStringList({"clock  [0, 1]", "c2  [-1.8, 0]", "c1  [-1.2, 0]"}));
    QCOMPARE(driver.chart("channels").series.size(), 6U);
    QCOMPARE(driver.colour_at("canvas", {-1.2, -1.2}), ui::theme().x);
    driver.screenshot("channels");
    const int steps = driver.undo_steps();
    driver.drag("canvas", {{-1.2, -1.2}, {-1, -1}});
    QCOMPARE(driver.undo_steps(), steps);
    driver.choose("draw_x");
    QVERIFY(!driver.view().shows_transformed);
  }

  static void a_long_path_is_painted_in_the_background() {
    WindowDriver driver(pair_of(generate({.shape = Shape::kCircle, .length = 20'000, .noise = 0.02}),
                                path_of({{0, 0}, {0.1, 0.1}})));
    driver.choose("gradient");
    QCOMPARE(driver.colour_at("canvas", {0, 0.5}), ui::theme().x);
    driver.scroll("canvas", {0, 0.5}, 3);
    QCOMPARE(driver.colour_at("canvas", {0, 0.5}), ui::theme().x);
    QVERIFY(driver.colour_at("canvas", {0.01, 0.3}).red() > 200);
  }
};

}  // namespace sigscope::test

QTEST_MAIN(sigscope::test::PathsTest)
#include "paths_test.moc"
