#include <QAbstractItemView>
#include <QCheckBox>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLineEdit>
#include <QMenu>
#include <QToolButton>
#include <numbers>
#include <random>

#include "sigscope/path_edits.hpp"
#include "support/files.hpp"
#include "ui/model/document_file.hpp"
#include "ui/model/pair/blank.hpp"
#include "ui/model/presets.hpp"
#include "ui/model/prices.hpp"
#include "ui/window_driver.hpp"

namespace sigscope::test {
namespace {

using ui::Preset;
using ui::Tab;
using Outline = QList<QPointF>;

struct Presetting : WindowDriver {
  using WindowDriver::WindowDriver;

  Folder folder;

  [[nodiscard]] QString shown(const QString& box) const { return find<QComboBox>(box)->currentText(); }
  [[nodiscard]] bool is_checked(const QString& box) const { return find<QCheckBox>(box)->isChecked(); }
  [[nodiscard]] double similarity() { return require_similarity(*frame().result); }

  /// Takes an item from the box's open list, and so passes through no other.
  void select(const QString& box, const QString& text) {
    auto* choices = find<QComboBox>(box);
    choices->showPopup();
    choices->view()->setCurrentIndex(choices->model()->index(choices->findText(text), 0));
    QTest::keyClick(choices->view(), Qt::Key_Return);
    settle();
  }

  /// Clicks a command in the submenu of one of the files under a Data button.
  void command_data(const QString& button, int file, const QString& command) {
    QMenu* menu = find<QToolButton>(button)->menu();
    menu->popup(window().pos());
    QMenu* commands = menu->actions().at(file)->menu();
    commands->popup(window().pos());
    QTest::mouseClick(commands, Qt::LeftButton, {},
                      commands->actionGeometry(commands->findChild<QAction*>("data_" + command)).center());
    menu->hide();
    settle();
  }

  void draw(Role role, const Outline& outline, double size, const QPointF& corner) {
    choose(role == Role::kX ? "draw_x" : "draw_y");
    Outline places;
    for (qsizetype side = 1; side < outline.size(); ++side) {
      for (int step = 0; step <= 10; ++step) {
        places.append(corner + size * (outline[side - 1] + (outline[side] - outline[side - 1]) * step / 10));
      }
    }
    drag("canvas", places);
  }
};

Outline arc(const QPointF& centre, double radius, double from_turns, double to_turns) {
  Outline points;
  for (int step = 0; step <= 16; ++step) {
    const double angle = 2 * std::numbers::pi * std::lerp(from_turns, to_turns, step / 16.0);
    points.append(centre + radius * QPointF(std::cos(angle), std::sin(angle)));
  }
  return points;
}

const std::map<char, Outline>& letters() {
  static const std::map<char, Outline> outlines{
      {'L', {{0, 1}, {0, 0}, {0.7, 0}}},
      {'Z', {{0, 1}, {0.7, 1}, {0, 0}, {0.7, 0}}},
      {'N', {{0, 0}, {0, 1}, {0.7, 0}, {0.7, 1}}},
      {'W', {{0, 1}, {0.25, 0}, {0.5, 0.7}, {0.75, 0}, {1, 1}}},
      {'C', arc({}, 0.5, 0.14, 0.86)},
      {'O', arc({}, 0.5, 0.25, 1.25)},
      {'S', arc({0, 0.25}, 0.25, 0.08, 0.75) + arc({0, -0.25}, 0.25, 0.25, -0.42)},
      {'8', arc({0, 0.25}, 0.25, 0.25, 0.75) + arc({0, -0.25}, 0.25, 0.25, -0.75) +
                arc({0, 0.25}, 0.25, -0.25, 0.25)}};
  return outlines;
}

/// As a hand would draw it: anywhere, at any size and pace, and a little bent, slanted and shaky.
Path attempt_at(const Outline& outline, std::mt19937& random) {
  const auto within = [&](double least, double most) {
    return std::lerp(least, most, static_cast<double>(random()) / std::mt19937::max());
  };
  Path exact{Eigen::MatrixXd(outline.size(), 2)};
  for (Eigen::Index point = 0; point < exact.length(); ++point) {
    exact.points.row(point) << outline[point].x(), outline[point].y();
  }
  const Path dense = resampled(exact, 1001, Spacing::kArcLength);
  Path path{Eigen::MatrixXd(static_cast<Eigen::Index>(within(30, 120)), 2)};
  const double pace = within(0.7, 1.4);
  const Eigen::Array2d phase(within(0, 6), within(0, 6));
  for (Eigen::Index point = 0; point < path.length(); ++point) {
    const double share = std::pow(static_cast<double>(point) / static_cast<double>(path.length() - 1), pace);
    const Eigen::Array2d error =
        0.025 * (phase + 5 * share).sin() + Eigen::Array2d(within(0, 0.01), within(0, 0.01));
    path.points.row(point) = dense.points.row(std::lround(1000 * share)) + error.matrix().transpose();
  }
  path.points.col(0) *= within(0.9, 1.1);
  path.points = (std::exp(within(-4, 4)) * path.points.array() + within(-5, 5)).matrix();
  return rotated(path, within(-0.08, 0.08), 0, 1);
}

/// Daily bars of a share that grows thirtyfold, and crashes once while it is still cheap.
QByteArray price_table(unsigned seed, bool goes_negative = false) {
  QByteArray text = "Date,Open,High,Low,Close,Volume\n";
  const Eigen::MatrixXd walk = random_walk(800, 1, seed).points;
  const Eigen::VectorXd steps = walk.bottomRows(799) - walk.topRows(799);
  double price = 2;
  for (int day = 0; day < 799; ++day) {
    const bool crashes = day >= 200 && day < 210;
    price *= std::exp((crashes ? -0.07 : 0.005) + 0.01 * steps[day] / steps.norm() * std::sqrt(799));
    text += QString("%1,%2,%3,%4,%5,%6\n")
                .arg(QDate(2020, 1, 1).addDays(day).toString(Qt::ISODate))
                .arg(price * 0.995)
                .arg(price * 1.01)
                .arg(price * 0.99)
                .arg(day == 5 && goes_negative ? -1 : price)
                .arg(1000 * (day % 7))
                .toUtf8();
  }
  return text;
}

}  // namespace

class PresetsTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void a_drawing_gets_shapes_which_tells_l_from_z() {
    Presetting driver;
    QCOMPARE(driver.shown("preset"), "Plain");
    driver.choose("new");
    driver.draw(Role::kX, letters().at('L'), 0.8, {-0.6, -0.4});
    driver.draw(Role::kY, letters().at('Z'), 0.6, {0.1, -0.3});
    QVERIFY(driver.shown("preset") == "Shapes" && driver.is_checked("normalize_levels"));
    QVERIFY(driver.similarity() < 0.7);
    VERIFY_CONTAINS(driver.messages(), "Shapes preset");
    driver.screenshot("shapes");
    driver.draw(Role::kY, {{0.03, 1}, {0, 0}, {0.75, 0.04}}, 0.35, {0.1, 0});
    QVERIFY(driver.similarity() > 0.9);

    driver.drop({driver.folder.write("far.csv", "a,b,c\n0,0,0\n50,20,1\n90,-40,3\n")});
    QVERIFY(driver.shown("preset") == "Standardised" && !driver.is_checked("cut_levels"));
  }

  static void shapes_holds_for_many_tries_at_many_letters() {
    const Options options =
        on_device(ui::with_preset(ui::blank_state({}), Tab::kPair, Preset::kShapes).options);
    std::mt19937 random(7);  // NOLINT(*-msc32-c,*-msc51-cpp,*-random-generator-seed)
    const auto similarity_of = [&](char one, char other) {
      const Path x = attempt_at(letters().at(one), random);
      const Path y = attempt_at(letters().at(other), random);
      return require_similarity(solve_pair(x, y, fit_model(options, x, y), {true}));
    };
    for (int round = 0; round < 20; ++round) {
      QCOMPARE_LT(similarity_of('L', 'Z'), 0.7);
      for (const auto& [letter, outline] : letters()) {
        QCOMPARE_GT(similarity_of(letter, letter), 0.9);
      }
    }
    for (const auto& [one, first] : letters()) {
      for (const auto& [other, second] : letters()) {
        QVERIFY2(one >= other || similarity_of(one, other) < 0.9, qPrintable(QString(one) + other));
      }
    }
  }

  static void a_drawing_leaves_the_users_choices_alone() {
    for (const auto& [box, choice] :
         {std::pair{"static", "RBF"}, {"solver", "Finite differences"}, {"preset", "Standardised"}}) {
      Presetting driver;
      driver.select(box, choice);
      const Options chosen = driver.state().options;
      driver.draw(Role::kX, letters().at('L'), 0.5, {-0.3, -0.3});
      QVERIFY2(
          driver.state().entry(Role::kX).origin == ui::Origin::kDrawn && driver.state().options == chosen,
          box);
    }
  }

  static void a_preset_sets_the_controls_and_is_recognised_in_them() {
    ui::DocumentState state = ui::opening_state();
    state.scan.series = std::make_shared<ui::LoadedSet>(ui::LoadedSet{"walk", {random_walk(120, 1, 1)}});
    state.collection.contents.sets.x =
        std::make_shared<ui::LoadedSet>(ui::LoadedSet{"walks", random_walks(10, 1)});
    Presetting driver(state);
    for (const auto& [tab, prefix] :
         {std::pair<const char*, QString>{"Pair", ""}, {"Collection", "set_"}, {"Scan", "scan_"}}) {
      driver.open_tab(tab);
      const QString before = driver.shown(prefix + "preset");
      QCOMPARE(before, prefix.isEmpty() ? "Plain" : "Standardised");
      driver.select(prefix + "preset", "Shapes");
      QCOMPARE(driver.find<QLineEdit>(prefix + "level_weights")->text(), "0, 0, 0, 1, 2, 3");
      driver.click(driver.find(prefix + "discrete"));
      QCOMPARE(driver.shown(prefix + "preset"), "Custom");
      driver.click(driver.find(prefix + "discrete"));
      QCOMPARE(driver.shown(prefix + "preset"), "Shapes");
      for (int step = 0; step < 3; ++step) {
        driver.choose("undo");
      }
      QCOMPARE(driver.shown(prefix + "preset"), before);
    }
  }

  static void a_chosen_preset_stays_for_the_next_file() {
    Presetting driver;
    driver.select("preset", "Shapes");
    driver.drop({driver.folder.write("far.csv", "a,b\n0,0\n50,20\n90,-40\n")});
    QCOMPARE(driver.shown("preset"), "Shapes");
    driver.select("preset", "Prices");
    QVERIFY(!driver.is_checked("log") && driver.frame().result);
    VERIFY_CONTAINS(driver.messages(), "not above 0");
  }

  static void the_controls_of_levels_make_only_valid_options() {
    Presetting driver;
    const Levels& levels = driver.state().options.levels;
    driver.select("solver", "Series, degree 6");
    const Method method = method_of(driver.state().options);
    driver.click(driver.find("cut_levels"));
    QVERIFY(levels.highest == 4 && driver.find("solver")->isHidden() && driver.find("precision")->isHidden());
    driver.type_into("level_weights", "1 0, 0.5");
    driver.click(driver.find("normalize_levels"));
    QVERIFY((levels == Levels{2, {1, 0, 0.5}, true}));
    for (const char* text : {"1, 0, 0", "1, -1, 2", "1, two", "3", "1, nan", "0, 1e308, 1e308"}) {
      driver.type_into("level_weights", text);
      QVERIFY2(levels.weights.size() == 3 && !driver.find("level_weights_fault")->isHidden(), text);
    }
    driver.type_into("highest_level", "3");
    QCOMPARE(driver.find<QLineEdit>("level_weights")->text(), "1, 0, 0.5, 0.5");
    VERIFY_CLOSE(driver.frame().result->kernel, driver.expected().kernel, 1e-12);
    driver.screenshot("levels_settings");
    driver.type_into("highest_level", "1");
    QVERIFY(levels.weights.empty() && driver.frame().result);
    driver.click(driver.find("discrete"));
    QVERIFY(driver.find("order_x")->isHidden());
    driver.click(driver.find("cut_levels"));
    QVERIFY(levels == Levels() && method_of(driver.state().options) == method);
  }

  static void the_command_line_has_increments_lags_and_levels() {
    Presetting driver;
    driver.click(driver.find("increments"));
    driver.type_into("lags", "3");
    driver.type_into("lag_step", "2");
    driver.click(driver.find("cut_levels"));
    driver.type_into("level_weights", "1, 2, 0.5");
    driver.click(driver.find("normalize_levels"));
    driver.click(driver.find("discrete"));
    QCOMPARE(driver.frame().transformed.x->channels(), 6);
    driver.press_key(Qt::Key_C, Qt::ControlModifier | Qt::ShiftModifier);
    VERIFY_CONTAINS(
        QGuiApplication::clipboard()->text(),
        "--increments --lags 3,2 --levels 2 --level-weights 1,2,0.5 --normalize-levels --discrete");
  }

  static void prices_are_known_by_their_columns() {
    const auto close_among = [](const std::vector<std::string>& names, bool is_dated) {
      return ui::close_column(Path{.points = Eigen::MatrixXd::Ones(2, std::ssize(names)),
                                   .times_are_dates = is_dated,
                                   .channel_names = names});
    };
    QCOMPARE(close_among({"Adj Close", "Close", "Volume"}, true), "Close");
    QCOMPARE(close_among({"<OPEN>", "<HIGH>", "<LOW>", "<CLOSE>"}, false), "<CLOSE>");
    QCOMPARE(close_among({"A.High", "A.Low", "A.Close"}, true), "A.Close");
    QCOMPARE(close_among({"Price", "Open"}, true), "Price");
    QCOMPARE(close_among({"open", "close"}, false), "");
    QCOMPARE(close_among({"doors closed", "high", "low"}, true), "");
    QCOMPARE(close_among({"A.High", "A.Low", "A.Close", "B.High", "B.Low", "B.Close"}, true), "");
  }

  static void a_price_table_gets_prices_on_every_tab() {
    Presetting driver;
    driver.drop({driver.folder.write("share.csv", price_table(1))});
    QVERIFY(driver.shown("preset") == "Prices" && driver.is_checked("log") && driver.is_checked("rebase"));
    QCOMPARE(driver.path(Role::kX).channel_names, std::vector<std::string>{"Close"});
    VERIFY_CONTAINS(driver.messages(), "logarithm of the close");
    driver.screenshot("prices");

    driver.command_data("data", 0, "collection_x");
    driver.click(driver.find("cut_windows"));
    QCOMPARE(driver.shown("set_preset") + ' ' + driver.shown("set_column"), "Prices Close");
    QVERIFY(driver.bench().sets.gram() && (*driver.bench().sets.pool())[0].channels() == 1);
    driver.screenshot("prices_collection");

    driver.command_data("set_data", 0, "scan_series");
    QCOMPARE(driver.shown("scan_preset") + ' ' + driver.shown("scan_channel"), "Prices Close");
    const ui::ScanOutcome& outcome = *driver.bench().scans.outcome();
    const ScoredWindow& top = outcome.scan.windows.at(outcome.peaks.at(0));
    QVERIFY(top.score > 0.5 && top.place.start < 210 && top.place.start + outcome.scan.window > 200);
    driver.screenshot("prices_scan");
    driver.drop({driver.folder.write("walk.csv", csv_of(std::array{random_walk(200, 1, 1)}))});
    QCOMPARE(driver.shown("scan_preset"), "Standardised");
  }

  static void other_columns_are_in_reach_and_get_a_logarithm_only_if_they_have_one() {
    Presetting driver;
    driver.drop({driver.folder.write("share.csv", price_table(1))});
    Options frozen = driver.state().options;
    frozen.transforms.mean = frozen.transforms.deviation = {2};
    driver.bench().document.edit_options("", frozen);
    driver.select("column", "High");
    QVERIFY(driver.state().options.transforms.mean.empty());
    driver.drop({driver.folder.write("other.csv", price_table(2))});
    QVERIFY(driver.path(Role::kY).name == "other" && driver.path(Role::kY).channel_name(0) == "High");
    driver.select("column", "All 5");
    QVERIFY(driver.path(Role::kY).channels() == 5 && !driver.is_checked("log") && driver.frame().result);
    VERIFY_CONTAINS(driver.messages(), "not above 0");
    driver.select("column", "Close");
    QCOMPARE(driver.shown("preset"), "Prices");

    driver.command_data("data", 0, "scan_series");
    driver.type_into("scan_stride", "7");
    driver.select("scan_channel", "Volume");
    QVERIFY(!driver.is_checked("scan_log") && driver.bench().scans.outcome());
    driver.select("scan_channel", "Close");
    QCOMPARE(driver.shown("scan_preset"), "Prices");
    driver.drop({driver.folder.write("oil.csv", price_table(3, true))});
    QVERIFY(!driver.is_checked("scan_log") && driver.is_checked("scan_rebase") &&
            driver.bench().scans.outcome());
    VERIFY_CONTAINS(driver.messages("scan_messages"), "not above 0");
  }

  static void prices_that_were_turned_down_stay_off() {
    Presetting driver;
    driver.select("preset", "Standardised");
    driver.drop({driver.folder.write("share.csv", price_table(1))});
    QVERIFY(driver.shown("preset") == "Standardised" && driver.path(Role::kX).channels() == 5);
    driver.select("preset", "Prices");
    QVERIFY(driver.is_checked("log") && driver.shown("column") == "Close");
  }

  static void a_file_is_opened_once_used_everywhere_and_saved_once() {
    Presetting driver;
    PathSet walks = random_walks(12, 1);
    walks.front().points(0, 0) = 0.123456789;
    const QString file = driver.folder.write("walks.csv", csv_of(walks));
    driver.drop({file});
    driver.drop({file});
    QVERIFY(QFile::remove(file) && driver.state().data.size() == 1);
    for (const char* use : {"scan_series", "scan_query", "collection_y", "pair_x", "pair_y", "pair_x"}) {
      driver.command_data("data", 0, use);
    }
    QVERIFY(driver.view().tab == Tab::kPair && driver.state().paths.size() == 12);
    QVERIFY(driver.path(Role::kX).points == walks[0].points &&
            driver.path(Role::kY).points == walks[1].points);
    driver.choose("pin");
    const std::string text = ui::document_text({driver.state(), driver.view()});
    QCOMPARE(QByteArray::fromStdString(text).count("0.123456789"), 1);
    const ui::DocumentState read = ui::parse_document(text, "it").state;
    QVERIFY(read.scan.series == read.data.at(0) && read.collection.contents.sets.y == read.data.at(0));
    QVERIFY(&read.path(Role::kX) == read.data[0]->paths.data() && read.pins.at(0).paths == read.pair());

    const ui::DocumentState before = driver.state();
    driver.command_data("data", 0, "remove");
    const ui::DocumentState& after = driver.state();
    QVERIFY(after.data.empty() && !after.scan.series && !after.scan.query && ui::blank_role(after));
    QVERIFY(after.collection.contents == ui::Contents() && after.pins.size() == 1);
    driver.choose("undo");
    QVERIFY(driver.state() == before);
  }

  static void a_file_that_is_read_again_changes_on_every_tab() {
    Presetting driver;
    driver.drop({driver.folder.write("walk.csv", csv_of(std::array{random_walk(100, 1, 1)}))});
    driver.command_data("data", 0, "scan_series");
    QVERIFY(QFile::exists(driver.folder.write("walk.csv", csv_of(std::array{random_walk(150, 1, 1)}))));
    driver.choose("import_again");
    driver.press_button("Import");
    const ui::DocumentState& state = driver.state();
    QVERIFY(state.data.size() == 1 && state.scan.series == state.data[0] && state.paths.size() == 1);
    QCOMPARE(driver.path(Role::kX).length(), 150);
  }

  static void a_path_of_the_pair_can_be_added_to_the_data() {
    Presetting driver;
    driver.choose("add_to_data");
    driver.open_tab("Collection");
    driver.select("set_name_x", "spiral");
    QCOMPARE(driver.text_of("set_size_x"), "1 path of 80 × 2");
    driver.command_data("set_data", 0, "remove");
    QVERIFY(!driver.state().collection.contents.sets.x && driver.path(Role::kX).name == "spiral");
  }
};

}  // namespace sigscope::test

QTEST_MAIN(sigscope::test::PresetsTest)
#include "presets_test.moc"
