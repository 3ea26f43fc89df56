#include <QFileDialog>
#include <QMenu>
#include <QMessageBox>
#include <QProcess>
#include <cstring>
#include <nlohmann/json.hpp>

#include "sigscope/classify.hpp"
#include "support/files.hpp"
#include "ui/model/document_file.hpp"
#include "ui/model/preferences.hpp"
#include "ui/shell/file_commands.hpp"
#include "ui/window_driver.hpp"

namespace sigscope::test {
namespace {

bool have_same_bits(const Path& one, const Path& other) {
  return one.length() == other.length() && one.channels() == other.channels() &&
         std::memcmp(one.points.data(), other.points.data(), sizeof(double) * one.points.size()) == 0 &&
         std::tie(one.times, one.times_are_dates, one.channel_names, one.name, one.label) ==
             std::tie(other.times, other.times_are_dates, other.channel_names, other.name, other.label);
}

void save_as(WindowDriver& driver, const QString& file) {
  driver.press_key(Qt::Key_S, Qt::ControlModifier | Qt::ShiftModifier);
  driver.answer_dialog(file);
}

/// Goes as far as the file dialog, which for a figure comes after its preview.
void ask_where(WindowDriver& driver, const QString& action) {
  driver.choose(action);
  if (action.endsWith("_figure")) {
    QTRY_VERIFY(driver.find("save_figure")->isEnabled());
    driver.click(driver.find("save_figure"));
  }
}

QStringList recovery_copies() {
  const QDir folder = ui::data_folder("recovery");
  QStringList files;
  for (const QFileInfo& file : folder.entryInfoList({"*.sigscope"})) {
    files.append(file.filePath());
  }
  return files;
}

constexpr const char* kDoomed = "SIGSCOPE_TEST_WAITS_TO_BE_KILLED";

/// A document's JSON as format 4 had it: with its first pin alone, and each reference replaced by what it
/// means.
nlohmann::json in_older_layout(nlohmann::json document) {
  const auto expand_path = [&](nlohmann::json& path) {
    if (path.contains("entry")) {
      path = document["paths"][path["entry"].get<std::size_t>()]["path"];
    } else if (path.contains("data")) {
      path = document["data"][path["data"].get<std::size_t>()]["paths"][path["path"].get<std::size_t>()];
    }
  };
  for (nlohmann::json& entry : document["paths"]) {
    expand_path(entry["path"]);
  }
  document["pinned"] = document["pins"].at(0);
  std::ranges::for_each(document["pinned"]["paths"], expand_path);
  expand_path(document["scan"]["query"]);
  nlohmann::json& sets = document["collection"]["sets"];
  for (nlohmann::json* set : {&sets["x"], &sets["y"], &document["scan"]["series"]}) {
    *set = set->is_null() ? *set : document["data"][set->get<std::size_t>()];
  }
  return document;
}

/// Where the document, saved again, differs from the older `text` other than by adding to it or by the
/// upgrade of its settings.
std::string losses_from(const QByteArray& text, const ui::SavedDocument& document) {
  const nlohmann::json before = nlohmann::json::parse(text.toStdString());
  const nlohmann::json after = in_older_layout(nlohmann::json::parse(ui::document_text(document)));
  const QRegularExpression upgraded("^/version$|/settings/(auto_order|auto_solver|precision)$");
  std::string losses;
  for (const nlohmann::json& change : nlohmann::json::diff(before, after)) {
    if (change["op"] != "add" && !upgraded.match(QString::fromStdString(change["path"])).hasMatch()) {
      losses += change.dump();
    }
  }
  return losses;
}

ui::DocumentState format_1_with(const char* part, const char* replacement) {
  const QByteArray text = contents_of(":/format-1.sigscope").replace(part, replacement);
  return ui::parse_document(text.toStdString(), "format 1").state;
}

}  // namespace

class DocumentsTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void a_document_reopens_to_the_same_bits_and_the_same_picture() {
    const Folder folder;
    Path awkward = path_of({{-0.0, 5e-324}, {0.1 + 0.2, -1.7976931348623157e308}});
    awkward = {awkward.points, {-1.5, 1e9 + 1e-6}, true, {"é\"\n", ""}, "=1+1 <b>\\", "☃"};
    ui::DocumentState state = ui::opening_state();
    state.paths.push_back({std::make_shared<Path>(awkward), ui::Origin::kFile});
    WindowDriver first(state);
    first.choose("pin");
    first.drag("canvas", {{0.12, 0}, {0.2, 0.1}});
    first.pick("static", 3);
    first.click(first.find("auto_sigma"));
    first.choose("layer_difference");
    first.pick("colour_scale", 2);
    first.scroll("heatmap", {30, 40}, 4);
    first.scroll("canvas", {0.1, 0.1}, 2);
    first.click_at("canvas", {0.05, -0.05});  // Which lets go of the point.
    first.click_at("heatmap", {31, 42});
    first.drag("heatmap", {{25, 35}, {33, 44}}, Qt::ShiftModifier);
    QVERIFY(first.window().isWindowModified());
    save_as(first, folder.filePath("work"));
    QVERIFY(!first.window().isWindowModified() && first.window().windowTitle().startsWith("work"));
    QCOMPARE(folder.entries(), QStringList{"work.sigscope"});
    first.window().hide();

    WindowDriver second;
    second.drop({folder.filePath("work.sigscope")});
    QVERIFY(
        std::ranges::equal(second.state().paths, first.state().paths, [](const auto& one, const auto& other) {
          return have_same_bits(*one.path, *other.path) && one.origin == other.origin;
        }));
    QVERIFY(second.state().options == first.state().options && second.view() == first.view());
    VERIFY_CLOSE(second.frame().result->kernel, first.frame().result->kernel, 0);
    QCOMPARE(second.picture_of("heatmap"), first.picture_of("heatmap"));
    QCOMPARE(second.picture_of("canvas"), first.picture_of("canvas"));
    QCOMPARE(second.undo_steps(), 0);
    save_as(second, folder.filePath("again.v2"));
    QCOMPARE(contents_of(folder.filePath("again.v2.sigscope")),
             contents_of(folder.filePath("work.sigscope")));
  }

  static void a_paths_offsets_and_its_place_as_a_window_are_saved() {
    Path path = path_of({{0}, {1}});
    path.times = {1e9, 2e9};
    path.times_are_dates = true;
    path.utc_offsets = {{1e9, 39600}, {2e9, -12600}};
    path.window = {"prices", 60, 30};
    ui::DocumentState state = pair_of(path, path_of({{0}, {2}}));
    state.collection.contents.sets.x = std::make_shared<ui::LoadedSet>(ui::LoadedSet{"set", {path}});
    const QByteArray text = QByteArray::fromStdString(ui::document_text({state}));
    const ui::DocumentState read = ui::parse_document(text.toStdString(), "it").state;
    for (const Path& copy : {read.path(Role::kX), read.collection.contents.sets.x->paths.at(0)}) {
      QVERIFY(copy.utc_offsets == path.utc_offsets && copy.window == path.window);
    }
    QVERIFY(read.path(Role::kY).utc_offsets.empty() && !read.path(Role::kY).window);
    for (const auto& [part, damage, message] : std::initializer_list<std::array<const char*, 3>>{
             {"\"from\":2000000000", "\"from\":2", "out of order"},
             {"39600", "396000", "over a day"},
             {"\"stride\":30", "\"stride\":0", "at no place"}}) {
      VERIFY_CONTAINS(message_from([&] {
                        ui::parse_document(QByteArray(text).replace(part, damage).toStdString(), "it");
                      }),
                      message);
    }
  }

  static void a_name_that_is_given_its_suffix_replaces_nothing_unasked() {
    const Folder folder;
    WindowDriver driver;
    for (const auto& [action, typed, name] :
         std::initializer_list<std::array<const char*, 3>>{{"save_as", "study", "study.sigscope"},
                                                           {"save_as", "study.old", "study.old.sigscope"},
                                                           {"export_results", "study", "study.csv"},
                                                           {"export_k_grid", "sigma0.5", "sigma0.5.csv"},
                                                           {"export_canvas_figure", "study", "study.png"}}) {
      const QString file = folder.write(name, "precious");
      for (const QString answer : {"Cancel", "Replace"}) {
        ask_where(driver, action);
        // With one, Qt would ask here and a native dialog would not.
        QCOMPARE(driver.find<QFileDialog>()->defaultSuffix(), "");
        driver.answer_dialog(folder.filePath(typed));
        VERIFY_CONTAINS(driver.find<QMessageBox>()->text(), file + " already exists");
        QCOMPARE(contents_of(file), "precious");
        driver.press_button(answer);
        QCOMPARE(contents_of(file) == "precious", answer == "Cancel");
      }
    }
    ask_where(driver, "export_canvas_figure");
    driver.find<QFileDialog>()->selectNameFilter("SVG (*.svg)");
    driver.answer_dialog(folder.filePath("study"));
    VERIFY_CONTAINS(QString(contents_of(folder.filePath("study.svg"))), "<svg");
    QCOMPARE(folder.entries().size(), 6);
  }

  static void a_save_that_ends_late_does_not_name_the_next_document() {
    const Folder folder;
    WindowDriver driver;
    save_as(driver, folder.filePath("first.sigscope"));
    // The save cannot answer before the event loop runs again.
    driver.find<QAction>("save")->trigger();
    driver.find<QAction>("new")->trigger();
    driver.settle();
    VERIFY_CONTAINS(driver.window().windowTitle(), "Untitled");
  }

  static void a_document_of_format_1_opens_whole() {
    const QByteArray text = contents_of(":/format-1.sigscope");
    const ui::SavedDocument document = ui::parse_document(text.toStdString(), "format 1");
    const ui::DocumentState& state = document.state;
    VERIFY_CLOSE(state.path(Role::kY).points, path_of({{0, 0.5}, {0.25, -1}}).points, 0);
    QVERIFY(state.path(Role::kX).times_are_dates && state.baseline() != nullptr &&
            state.options.transforms.lead_lag);
    QVERIFY(document.view.layer == LayerKind::kError &&
            document.view.colouring().map == ui::ColourMap::kBerlin);
    QCOMPARE(losses_from(text, document).c_str(), "");
    QVERIFY(state.collection == ui::Collection() && document.view.collection == ui::CollectionView());
  }

  static void a_document_of_format_2_opens_whole() {
    const QByteArray text = contents_of(":/format-2.sigscope");
    const ui::SavedDocument document = ui::parse_document(text.toStdString(), "format 2");
    const ui::Collection& collection = document.state.collection;
    QVERIFY(document.view.tab == ui::Tab::kCollection && document.view.collection.sketch && collection.clips);
    QCOMPARE(collection.contents.sets.y->paths.at(0).name, "c");
    QCOMPARE(collection.classification->predictions.at(2), "up");
    QCOMPARE(losses_from(text, document).c_str(), "");
    QVERIFY(document.state.scan == ui::ScanSetup() && document.view.scan == ui::ScanView());
    for (const auto& [part, damage, message] : std::initializer_list<std::array<const char*, 3>>{
             {"\"selection\":[0,2]", "\"selection\":[2,0]", "out of order"},
             {"\"permutations\":99", "\"permutations\":0", "number of permutations"},
             {"\"deviation\":[2.0,3.0]", "\"deviation\":[2.0]", "number of deviations"}}) {
      VERIFY_CONTAINS(message_from([&] {
                        ui::parse_document(QByteArray(text).replace(part, damage).toStdString(), "it");
                      }),
                      message);
    }
  }

  static void a_document_of_format_3_opens_whole() {
    const QByteArray text = contents_of(":/format-3.sigscope");
    const ui::SavedDocument document = ui::parse_document(text.toStdString(), "format 3");
    QCOMPARE(document.state.options.static_kernel.formula.text(), "exp(-r2/sigma) * (1 + dot)");
    QVERIFY(document.view.tab == ui::Tab::kScan &&
            document.view.colouring().highlight == ui::Highlight::kRows);
    QVERIFY(document.state.scan.query && document.state.scan.series->paths.at(0).name == "prices");
    QCOMPARE(losses_from(text, document).c_str(), "");
    for (const auto& [part, damage, message] : std::initializer_list<std::array<const char*, 3>>{
             {"(1 + dot)", "system(1)", "there is no function \"system\""},
             {"k - pinned", "k); asm(", "\";\" is out of place"},
             {R"("channel":1,"notes")", R"("channel":2,"notes")", "channel does not exist"},
             {"\"threshold\":0.75", "\"threshold\":7", "not from 0 to 1"}}) {
      VERIFY_CONTAINS(message_from([&] {
                        ui::parse_document(QByteArray(text).replace(part, damage).toStdString(), "it");
                      }),
                      message);
    }
  }

  static void a_document_of_format_4_opens_whole() {
    const QByteArray text = contents_of(":/format-4.sigscope");
    const ui::SavedDocument document = ui::parse_document(text.toStdString(), "format 4");
    QVERIFY(method_of(document.state.options).is_automatic() && document.state.by_hand.contains("scale"));
    QCOMPARE(losses_from(text, document).c_str(), "");
    const ui::DocumentState& state = document.state;
    QVERIFY(state.pins.size() == 1 && state.baseline()->kernel == 1.5 && !state.baseline()->similarity);
    const ui::ByRole<ui::SetPointer>& sets = state.collection.contents.sets;
    QVERIFY(state.data == (std::vector{sets.x, sets.y, state.scan.series}));
    QVERIFY(state.options.levels == Levels() && document.view.space == ui::SpaceView());
    QCOMPARE(document.view.axes_in_time, std::optional(true));
    const QByteArray in_points =
        QByteArray(text).replace(R"("axes_in_time":true)", R"("axes_in_time":false)");
    QCOMPARE(ui::parse_document(in_points.toStdString(), "it").view.axes_in_time, std::optional(false));
  }

  static void a_document_of_format_5_opens_whole() {
    const QByteArray text = contents_of(":/format-5.sigscope");
    QCOMPARE(QByteArray::fromStdString(ui::document_text(ui::parse_document(text.toStdString(), "format 5")))
                 .replace(R"(,"accumulate":false)", "")
                 .replace(R"("aspect":"path",)", "")
                 .replace(R"("version": 7)", R"("version": 5)"),
             text);
    const QByteArray chosen = QByteArray(text).replace(R"("by_hand": [)", R"("by_hand": ["discrete",)");
    QVERIFY(ui::parse_document(chosen.toStdString(), "it").state.by_hand.contains("accumulate"));
  }

  static void a_document_of_format_6_opens_whole() {
    const QByteArray text = contents_of(":/format-6.sigscope");
    QCOMPARE(QByteArray::fromStdString(ui::document_text(ui::parse_document(text.toStdString(), "format 6")))
                 .replace(R"("aspect":"path",)", "")
                 .replace(R"("version": 7)", R"("version": 6)"),
             text);
    const QByteArray of_detail = QByteArray(text).replace(
        R"("points":[[0.0,0.0],[1.0,0.5]]}]}},"regression")",
        R"("points":[[0,0,1,2],[1,3,4,5]]}],"without_detail":{"sigma":3}}},"regression")");
    const Predictor predictor =
        ui::parse_document(of_detail.toStdString(), "it").state.collection.classification->predictor;
    QVERIFY(predictor.compares(Aspect::kDetail) && predictor.path_options().static_kernel.sigma == 3);
    VERIFY_CLOSE(predictor.landmarks.at(0).points, path_of({{0}, {1}}).points, 0);
    VERIFY_CLOSE(predictor.landmarks_in(Aspect::kDetail).front().points,
                 path_of({{0, 0, 1, 2}, {1, 3, 4, 5}}).points, 0);
  }

  static void a_document_of_format_7_opens_whole() {
    const QByteArray text = contents_of(":/format-7.sigscope");
    const ui::SavedDocument document = ui::parse_document(text.toStdString(), "format 7");
    const ui::DocumentState& state = document.state;
    QVERIFY((state.options.levels == Levels{2, {1, 0.5, 2}, true, true, true}) &&
            state.options.transforms.lags == 2);
    QVERIFY(state.baseline()->title == "Second" && state.baseline()->paths.y == state.entry(Role::kY).path);
    VERIFY_CLOSE(state.paths.at(2).path->points, path_of({{1.5}, {1}, {1.75}}).points, 0);
    QVERIFY(document.view.level == 2 && document.view.space.is_shown && !document.view.axes_in_time);
    QCOMPARE(QByteArray::fromStdString(ui::document_text(document)), text);
    for (const auto& [part, damage, message] : std::initializer_list<std::array<const char*, 3>>{
             {R"("series":2)", R"("series":3)", "/scan/series refers to something that is not there"},
             {R"({"data":2,"path":0})", R"({"data":2,"path":1})", "/paths/0/path/path refers to something"},
             {R"("path":0,"channel":1)", R"("path":0,"channel":2)", "a channel that is not there"},
             {R"({"entry":1})", R"({"entry":-1})", "entry is not a whole number in range"},
             {R"("compared_pin": 1)", R"("compared_pin": 2)", "not among its pins"},
             {R"("distance":0.75)", R"("distance":-1)", "distance is below 0"},
             {R"("column":"")", R"("column":"close")", "column does not exist"},
             {R"("classes":["down","up"])", R"("classes":["up"])",
              "a coefficient for each landmark and class"},
             {R"("spectrum","landmarks")", R"("fine-shapes","landmarks")",
              "no landmarks for one of its kernels"},
             {"[0.5,0.75,1.0]", "[0.5]", "lacks classes or confidences"},
             {R"("level":2)", R"("level":33)", "level on show does not exist"},
             {"[1.0,0.5,2.0]", "[1.0,0.5]", "number of level weights"},
             {"[-1,0,1]", "[-1,0]", "wrong number of items"},
             {"[-1,0,1]", "[-2,0,1]", "channels do not exist"},
             {R"("pitch":10.0)", R"("pitch":100)", "angles are out of range"},
             {R"("zoom":1.5)", R"("zoom":0)", "zoom is out of range"},
             {R"("shaded_area":{"horizontal":0)", R"("shaded_area":{"horizontal":-1)",
              "channels do not exist"},
             {R"("swept":"sigma")", R"("swept":"width")", R"(no setting "width")"}}) {
      VERIFY_CONTAINS(message_from([&] {
                        ui::parse_document(QByteArray(text).replace(part, damage).toStdString(), "it");
                      }),
                      message);
    }
  }

  static void an_earlier_format_keeps_the_method_that_gave_its_numbers() {
    const Method plain = method_of(format_1_with("float64", "float32").options);
    QVERIFY(plain.solver == Solver::kFiniteDifference && plain.order_x == 2 && plain.order_y == 1);
    QCOMPARE(plain.precision, Precision::kFloat32);
    // Degree 6 was solved as 8.
    QCOMPARE(method_of(format_1_with(R"("fd","auto_solver":false,"degree":8)",
                                     R"("series","auto_solver":false,"degree":6)")
                           .options)
                 .degree,
             8);
    const ui::DocumentState state = format_1_with(R"("auto_order":false)", R"("auto_order":true)");
    const Path& x = state.path(Role::kX);
    const Path& y = state.path(Role::kY);
    // What 0.1.0 gives for these paths and settings.
    QCOMPARE(state.options.order_x, 3);
    VERIFY_CLOSE(solve_pair(x, y, fit_model(state.options, x, y)).kernel, 5.173510274450717, 1e-13);
    const Method chosen = method_of(
        format_1_with(R"(false,"degree":8,"tolerance":0.0)", R"(true,"degree":8,"tolerance":1e-8)").options);
    QVERIFY(chosen.is_automatic() && chosen.tolerance == 1e-8);
  }

  static void a_damaged_or_newer_document_changes_nothing() {
    const Folder folder;
    WindowDriver driver;
    driver.choose("reverse_path");
    const ui::DocumentState before = driver.state();
    const QByteArray sound = contents_of(":/format-1.sigscope");
    const auto with = [&](const char* part, const char* replacement) {
      return QByteArray(sound).replace(part, replacement);
    };
    for (const auto& [text, message] : std::initializer_list<std::pair<QByteArray, QString>>{
             {"", "is damaged, or is not a SigScope document"},
             {sound.left(sound.size() - 30), "unexpected end of input"},
             {QByteArray(100'000, '[') + QByteArray(100'000, ']'), "is not a SigScope document"},
             {with("\"version\": 1", "\"version\": 99"), "saved by a newer SigScope, in format 99"},
             {with("\"order_x\":2", "\"order_x\":99"), "the order must be from 0 to 20"},
             {with("\"order_x\":2", "\"order_x\":2.5"), "\"order_x\" has a value of the wrong type"},
             {with("\"sigma\"", "\"width\""), "there is no setting \"width\""},
             {with("berlin", "jet"), "/view/colours/error/map is not one of its choices"},
             {with("[0.25,-1.0]", "[0.25]"), "points is not a list of equally long lists"},
             {with("[0.25,-1.0]", "[0.25,1e999]"), "number overflow"},
             {with(R"({"x":0,"y":1})", R"({"x":0,"y":7})"), "not among its paths"}}) {
      driver.drop({folder.write("bad.sigscope", text)});
      VERIFY_CONTAINS(driver.dismiss_message(), message);
      QVERIFY(driver.state() == before && driver.window().windowTitle().startsWith("Untitled"));
    }
  }

  static void unsaved_changes_are_asked_about() {
    const Folder folder;
    WindowDriver driver;
    driver.choose("reverse_path");
    driver.choose("new");
    driver.press_button("Cancel");
    QCOMPARE(driver.undo_steps(), 1);
    driver.choose("new");
    driver.press_button("Discard");
    QVERIFY(driver.undo_steps() == 0 && !driver.window().isWindowModified());

    driver.choose("example_1");
    driver.choose("swap");
    driver.press_key(Qt::Key_Q, Qt::ControlModifier);
    driver.press_button("Save");
    driver.answer_dialog(folder.filePath("missing/work.sigscope"));
    VERIFY_CONTAINS(driver.dismiss_message(), "missing/work.sigscope: No such file or directory");
    QVERIFY(driver.window().isVisible() && driver.window().isWindowModified());
    driver.press_key(Qt::Key_Q, Qt::ControlModifier);
    driver.press_button("Save");
    driver.answer_dialog(folder.filePath("work"));
    QVERIFY(!driver.window().isVisible());
    QCOMPARE(ui::read_document(folder.filePath("work.sigscope")).state.path(Role::kX).name, "circle");
  }

  static void opening_the_same_file_again_shows_what_it_now_holds() {
    const Folder folder;
    const QString file = folder.filePath("work.sigscope");
    WindowDriver driver;
    driver.choose("swap");
    save_as(driver, file);
    ui::write_document(file, {ui::opening_state()});
    driver.drop({file});
    QCOMPARE(driver.path(Role::kX).name, "spiral");

    driver.choose("swap");
    driver.drop({file});
    driver.press_button("Save");
    QCOMPARE(driver.path(Role::kX).name, "circle");
  }

  static void what_is_being_typed_is_saved_and_can_be_undone() {
    const Folder folder;
    WindowDriver driver;
    save_as(driver, folder.filePath("work"));
    driver.find("scale")->setFocus();
    driver.press_key(Qt::Key_A, Qt::ControlModifier);
    driver.press_key(Qt::Key_2);
    driver.press_key(Qt::Key_S, Qt::ControlModifier);
    QCOMPARE(ui::read_document(folder.filePath("work.sigscope")).state.options.transforms.scale, 2.0);
    driver.find("scale")->setFocus();
    driver.press_key(Qt::Key_Z, Qt::ControlModifier);
    QCOMPARE(driver.state().options.transforms.scale, 1.0);
  }

  static void recent_files_outlast_the_window() {
    const Home home;
    const Folder folder;
    {
      WindowDriver first;
      first.choose("example_4");
      save_as(first, folder.filePath("a&b"));
    }
    WindowDriver driver;
    auto* menu = driver.find<QMenu>("recent");
    menu->popup(driver.window().pos());
    QVERIFY(menu->actions().first()->text().endsWith("a&&b.sigscope"));
    QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(menu->actions().first()).center());
    driver.settle();
    QCOMPARE(driver.path(Role::kX).name, "hook");
  }

  static void autosave_lasts_as_long_as_the_changes() {
    const Home home;
    const Folder folder;
    {
      WindowDriver driver;
      driver.choose("example_4");
      QTRY_COMPARE_WITH_TIMEOUT(recovery_copies().size(), 1, 60'000);
      if (qEnvironmentVariableIsSet(kDoomed)) {
        qInfo("autosaved in %s", qgetenv("XDG_DATA_HOME").constData());
        QTest::qWait(600'000);
      }
      driver.window().files().offer_recovery();
      QVERIFY(driver.window().findChild<QMessageBox*>() == nullptr);
      save_as(driver, folder.filePath("work"));
      QCOMPARE(recovery_copies().size(), 0);
      driver.choose("swap");
      QTRY_COMPARE_WITH_TIMEOUT(recovery_copies().size(), 1, 60'000);
    }
    QCOMPARE(ui::data_folder("recovery").entryList(QDir::Files), QStringList());
  }

  static void work_is_recovered_after_a_kill() {
    const Home home;
    const Folder folder;
    QProcess doomed;
    doomed.setEnvironment(QProcess::systemEnvironment() +
                          QStringList{QString(kDoomed) + "=1", "TMPDIR=" + folder.path()});
    doomed.start(QCoreApplication::applicationFilePath(), {"autosave_lasts_as_long_as_the_changes"});
    QString output;
    while (!output.contains("autosaved in")) {
      QVERIFY(doomed.waitForReadyRead(120'000));
      output += doomed.readAllStandardOutput();
    }
    doomed.kill();
    QVERIFY(doomed.waitForFinished());
    qputenv("XDG_DATA_HOME", output.section("autosaved in ", 1).section('\n', 0, 0).toUtf8());

    WindowDriver driver;
    driver.window().files().offer_recovery();
    driver.press_button("Ask Next Time");
    driver.window().files().offer_recovery();
    driver.press_button("Recover");
    QCOMPARE(driver.path(Role::kX).name, "hook");
    QVERIFY(driver.window().isWindowModified());
    QCOMPARE(recovery_copies().size(), 1);
  }
};

}  // namespace sigscope::test

QTEST_MAIN(sigscope::test::DocumentsTest)
#include "documents_test.moc"
