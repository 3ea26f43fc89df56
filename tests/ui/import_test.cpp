#include <qcustomplot.h>

#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QFileDialog>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QTableWidget>
#include <atomic>
#include <random>

#include "support/array_files.hpp"
#include "support/files.hpp"
#include "ui/model/import_choices.hpp"
#include "ui/shell/import_commands.hpp"
#include "ui/window_driver.hpp"

namespace sigscope::test {
namespace {

bool dialog_is_open(WindowDriver& driver) {
  return driver.window().findChild<QWidget*>("import_table") != nullptr;
}

QString dialog_messages(const WindowDriver& driver) {
  return driver.messages("import_messages");
}

void choose_in(WindowDriver& driver, const QString& box, const QString& text) {
  const int index = driver.find<QComboBox>(box)->findText(text);
  QVERIFY2(index >= 0, qPrintable(text));
  QAbstractItemView* list = driver.find<QComboBox>(box)->view();
  driver.find<QComboBox>(box)->showPopup();
  list->setCurrentIndex(list->model()->index(index, 0));
  QTest::keyClick(list, Qt::Key_Return);
  driver.settle();
}

}  // namespace

class ImportTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void a_clean_file_skips_the_dialog_which_can_be_opened_later() {
    const Folder folder;
    WindowDriver driver;
    QVERIFY(!driver.find<QAction>("import_again")->isEnabled());
    driver.drop({folder.write("a.csv", "Title\nn;x;y\n1;0;1\n2;0,5;0\n4;1;1\n")});
    QVERIFY(!dialog_is_open(driver) && driver.path(Role::kX).channels() == 3);

    driver.choose("import_again");
    VERIFY_CONTAINS(driver.find<QPlainTextEdit>("import_text")->toPlainText(), "4 │ 2;0,5;0");
    QCOMPARE(driver.find<QComboBox>("import_separator")->currentText(), "Auto: semicolon");
    QCOMPARE(driver.find<QTableWidget>("import_table")->item(2, 1)->text(), "0,5");
    choose_in(driver, "role_1", "Time");
    choose_in(driver, "role_3", "Left out");
    QCOMPARE(driver.text_of("import_summary"), "1 path  ·  3 points  ·  1 channel  ·  1 to 4");
    QCOMPARE(driver.chart("import_plot").series.at(0).x, (std::vector<double>{1, 2, 4}));
    driver.press_button("Import");
    QCOMPARE(driver.state().paths.size(), 1U);
    VERIFY_CLOSE(driver.path(Role::kX).points, path_of({{0}, {0.5}, {1}}).points, 0);

    driver.choose("import_again");
    QCOMPARE(driver.find<QComboBox>("role_1")->currentText(), "Time");
    choose_in(driver, "role_1", "Channel");
    driver.press_button("Cancel");
    driver.choose("undo");
    QCOMPARE(driver.path(Role::kX).channels(), 3);
  }

  static void no_role_is_chosen_while_the_last_is_being_read() {
    const Folder folder;
    WindowDriver driver;
    driver.choose("import");
    driver.answer_dialog(folder.write("a.csv", "a,b,c\n1,0.5,7\n3,0.25,2\n8,0.75,4\n"));
    QTest::keyClick(driver.find("role_1"), Qt::Key_Down);
    QVERIFY(!driver.find("role_3")->isEnabled());
    driver.settle();
    QVERIFY(driver.find("role_3")->isEnabled());
  }

  static void a_question_is_asked_and_answered_in_the_dialog() {
    const Folder folder;
    WindowDriver driver;
    const QByteArray text = "date,x\n01/02/2025,1\n02/01/2025,0\n";
    driver.drop({folder.write("a.csv", text), folder.write("b.csv", text)});
    for (const char* answer : {"day first", "month first"}) {
      VERIFY_CONTAINS(dialog_messages(driver), "is the day or the month first");
      driver.press_button("Import");
      QCOMPARE(driver.undo_steps(), 0);
      choose_in(driver, "import_dates", answer);
      driver.press_button("Import");
    }
    QCOMPARE(driver.undo_steps(), 1);
    QVERIFY(driver.path(Role::kX).points(0) == 0 && driver.path(Role::kY).points(0) == 1);

    driver.bench().view.set(&ui::ViewState::current_path, driver.state().chosen.y);
    driver.choose("import_again");
    choose_in(driver, "import_dates", "day first");
    driver.press_button("Import");
    QCOMPARE(driver.path(Role::kX).name + driver.path(Role::kY).name, "ab");
    QVERIFY(driver.state().paths.size() == 2 && driver.path(Role::kY).points(0) == 0);
  }

  static void a_table_of_a_path_per_row_is_set_up_in_the_dialog() {
    const Folder folder;
    WindowDriver driver;
    driver.drop({folder.write("pen.txt", "a,b,c,d,class\n0,0,1,1,7\n1,0,0,1,8\n2,2,2,2,sum\n")});
    VERIFY_CONTAINS(dialog_messages(driver), "changes within a path");
    choose_in(driver, "import_each_row_is", "a path (wide)");
    driver.type_into("import_channels", "2");
    driver.type_into("import_last_line", "3");
    QCOMPARE(driver.text_of("import_summary"), "2 paths  ·  2 points  ·  2 channels  ·  2 different labels");
    driver.press_button("Import");
    VERIFY_CLOSE(driver.path(Role::kY).points, path_of({{1, 0}, {0, 1}}).points, 0);
    QCOMPARE(driver.path(Role::kY).label, "8");
  }

  static void axes_that_look_swapped_are_asked_about() {
    const Folder folder;
    WindowDriver driver;
    driver.drop(
        {folder.write("a.npy", QByteArray::fromStdString(npy_file("(2, 3)", {0, 0.1, 0.2, 1, 0.5, 0})))});
    QVERIFY(!driver.find("import_text")->isVisible() && !driver.find("import_separator")->isVisible());
    choose_in(driver, "import_axes", "channels × points");
    driver.press_button("Import");
    VERIFY_CLOSE(driver.path(Role::kX).points, path_of({{0, 1}, {0.1, 0.5}, {0.2, 0}}).points, 0);
  }

  static void a_set_is_not_made_by_a_guess_at_what_its_rows_are() {
    const Folder folder;
    std::mt19937 random(1);
    std::vector<double> noise(40 * 10);
    std::ranges::generate(noise, [&] { return std::normal_distribution()(random); });
    std::vector<double> walks = noise;
    QByteArray text;
    for (std::size_t entry = 0; entry < noise.size(); ++entry) {
      walks[entry] += entry % 10 > 0 ? walks[entry - 1] : 0;
      text += QByteArray::number(noise[entry]) + (entry % 10 == 9 ? '\n' : ' ');
    }
    const auto array = [&](const char* name, const char* shape, const std::vector<double>& values) {
      return folder.write(name, QByteArray::fromStdString(npy_file(shape, values)));
    };
    const QString doubted = array("noise.npy", "(40, 10)", noise);
    WindowDriver driver;
    driver.drop({doubted});
    driver.press_button("Import");
    QCOMPARE(driver.path(Role::kX).length(), 40);

    // Beside a set it is one too, whichever tab is on show.
    for (const QStringList& files : {QStringList{doubted, array("many.npy", "(40, 10, 1)", walks)},
                                     {array("walks.npy", "(40, 10)", walks)},
                                     {folder.write("noise.txt", text)}}) {
      for (const auto& [answer, size] :
           {std::pair{"A Path per Row", "40 paths of 10 × 1"}, {"A Point per Row", "1 path of 40 × 10"}}) {
        const int steps = driver.undo_steps();
        driver.drop(files);
        driver.press_button("Import");
        QCOMPARE(driver.undo_steps(), steps);
        VERIFY_CONTAINS(driver.text_of("import_question"), "Is each row a path");
        driver.press_button(answer);
        driver.press_button("Import");
        QCOMPARE(driver.text_of("set_size_x"), size);
      }
    }
  }

  static void a_set_of_one_path_is_offered_as_a_panel() {
    const Folder folder;
    const QString file =
        folder.write("panel.csv", "Date,AAA,BBB,CCC\n2024-01-01,1,5,\n2024-01-02,2,4,7\n2024-01-03,4,6,8\n");
    WindowDriver driver;
    driver.open_tab("Collection");
    driver.drop({file});
    driver.press_button("Import");
    QCOMPARE(driver.text_of("set_size_x"), "1 path of 3 × 3");
    driver.choose("import_again");
    driver.press_button("A Path per Column");
    QCOMPARE(driver.find<QComboBox>("import_each_column_is")->currentText(), "a path (panel)");
    driver.press_button("Import");
    QCOMPARE(driver.text_of("set_size_x"), "3 paths of 2–3 × 1");

    driver.open_tab("Pair");
    driver.drop({file});
    driver.choose("import_again");
    choose_in(driver, "import_each_column_is", "a path (panel)");
    choose_in(driver, "role_2", "Left out");
    driver.press_button("Import");
    QCOMPARE(driver.path(Role::kX).name + driver.path(Role::kY).name, "BBBCCC");
  }

  static void text_that_is_not_utf_8_is_given_its_encoding() {
    const Folder folder;
    const QString utf16 = QStringLiteral("Größe\n1.5\n2.5\n");
    WindowDriver driver;
    for (const auto& [bytes, choice] : std::initializer_list<std::pair<QByteArray, QString>>{
             {utf16.toLatin1(), "windows-1252 (Western)"},
             {{reinterpret_cast<const char*>(utf16.utf16()), 2 * utf16.size()}, "UTF-16LE (Unicode)"}}) {
      driver.drop({folder.write("a.csv", bytes)});
      VERIFY_CONTAINS(dialog_messages(driver), "--encoding");
      choose_in(driver, "import_encoding", choice);
      VERIFY_CONTAINS(driver.find<QPlainTextEdit>("import_text")->toPlainText(), "1 │ Größe");
      driver.press_button("Import");
      QCOMPARE(driver.path(Role::kY).channel_name(0), "Größe");
    }
  }

  static void sheets_records_and_gzip_are_tables_like_any_other() {
    const Folder folder;
    WindowDriver driver;
    for (const QString name : {"two-sheets.xlsx", "records.json", "records.csv.gz"}) {
      driver.choose("import");
      VERIFY_CONTAINS(driver.find<QFileDialog>()->nameFilters().value(0), "*." + name.section('.', 1));
      driver.answer_dialog(folder.write(name, contents_of(":/" + name)));
      QCOMPARE(driver.find("import_sheet")->isVisible(), name.endsWith("xlsx"));
      QCOMPARE(driver.find("import_separator")->isVisible(), name.endsWith("gz"));
      if (name.endsWith("xlsx")) {
        choose_in(driver, "import_sheet", "Second");
      } else {
        VERIFY_CONTAINS(driver.find<QPlainTextEdit>("import_text")->toPlainText(), "depth");
      }
      choose_in(driver, "role_1", "Time");
      driver.press_button("Import");
      QCOMPARE(driver.path(Role::kY).times, (std::vector<double>{1, 2, 4}));
      VERIFY_CLOSE(driver.path(Role::kY).points, path_of({{0.5}, {0.25}, {2}}).points, 0);
    }
  }

  static void a_folder_or_many_files_are_one_set() {
    const Folder folder;
    QVERIFY(QDir(folder.path()).mkpath("walks/up") && QDir(folder.path()).mkpath("walks/down"));
    QStringList files{folder.write("walks/down/a.csv", "x,y\n0,5\n1,2\n"),
                      folder.write("walks/up/b.csv", "y,x\n1,0\n7,3\n"),
                      folder.write("walks/up/c.csv", "x,y\n0,1\n2,9\n"),
                      folder.write("walks/README.md", "Walks\n")};
    WindowDriver driver;
    const auto set = [&] { return driver.state().collection.contents.sets.x->paths; };
    driver.choose("open_folder");
    driver.answer_dialog(folder.filePath("walks"));
    QCOMPARE(driver.find<QComboBox>("set_name_x")->currentText(), "walks");
    QCOMPARE(set().at(0).label + set().at(2).label, "downup");
    VERIFY_CLOSE(set().at(1).points, path_of({{0, 1}, {3, 7}}).points, 0);
    driver.choose("import_again");
    choose_in(driver, "role_1", "Left out");
    driver.press_button("Import");
    VERIFY_CLOSE(set().at(1).points, path_of({{1}, {7}}).points, 0);

    driver.drop(files);
    VERIFY_CONTAINS(dialog_messages(driver), "README.md");
    driver.press_button("Import");
    VERIFY_CLOSE(set().at(1).points, path_of({{0, 1}, {3, 7}}).points, 0);
    files.last() = folder.write("walks/up/d.csv", "x,y\n0,1\n2,oops\n");
    driver.drop(files);
    VERIFY_CONTAINS(dialog_messages(driver), "d.csv");
    VERIFY_CONTAINS(driver.find<QPlainTextEdit>("import_text")->toPlainText(), "3 │ 2,oops");
    driver.press_button("Cancel");
    QCOMPARE(set().size(), 3U);
  }

  static void channels_in_another_order_are_shown_under_their_own_names() {
    const Folder folder;
    WindowDriver driver;
    driver.drop({folder.write("a.csv", "up,along\n0,5\n1,2\n")});
    driver.drop({folder.write("b.csv", "Along,Up\n7,3\n9,4\n")});
    VERIFY_CLOSE(driver.path(Role::kY).points, path_of({{3, 7}, {4, 9}}).points, 0);
  }

  static void a_track_opens_as_a_map_however_narrow() {
    const Folder folder;
    QByteArray track = "<gpx><trk><trkseg>";
    for (int point = 0; point < 6; ++point) {
      track += QString(R"(<trkpt lat="46.00%1" lon="14.%2"><time>2024-05-01T10:0%2:00Z</time></trkpt>)")
                   .arg(point % 2)
                   .arg(point)
                   .toUtf8();
    }
    const QString file = folder.write("ride.gpx", track + "</trkseg></trk></gpx>");
    WindowDriver driver;
    driver.drop({file});
    QCOMPARE(driver.find<QComboBox>("horizontal_channel")->currentText(), "east");
    QCOMPARE(driver.find<QComboBox>("vertical_channel")->currentText(), "north");
    const QCustomPlot* canvas = driver.find<QCustomPlot>("canvas");
    VERIFY_CLOSE(canvas->xAxis->range().size() / canvas->axisRect()->width(),
                 canvas->yAxis->range().size() / canvas->axisRect()->height(), 1e-9);
    driver.open_tab("Collection");
    driver.drop({file});
    QCOMPARE(driver.bench().sets.channel(), ui::kPlane);
  }

  static void setting_one_columns_role_leaves_the_others_as_they_were() {
    const Folder folder;
    QStringList files{
        folder.write("two-keys.csv",
                     "store_id,item_id,date,sold\n1,1,2024-01-01,5\n1,1,2024-01-02,6\n1,2,2024-01-01,7\n1,2,"
                     "2024-01-02,9\n2,1,2024-01-01,4\n2,1,2024-01-02,1\n"),
        folder.write("clock-first.csv", "time,date,x\n23:00,2024-01-01,5\n01:00,2024-01-02,6\n"),
        folder.write("restarts.csv", "t,x\n0,5\n1,6\n2,3\n0,7\n1,9\n2,4\n")};
    for (const QFileInfo& file : QDir(":/layouts").entryInfoList()) {
      files.append(folder.write(file.fileName(), contents_of(file.filePath())));
    }
    int tables = 0;
    for (const QString& copy : files) {
      const ui::Import read = ui::import_from({copy}, {});
      if (read.failure || !ui::is_table(read.findings)) {
        continue;
      }
      ++tables;
      const auto& columns = read.findings.columns;
      const auto channel =
          std::ranges::find(columns, ColumnRole::kChannel, &Findings::Column::role) - columns.begin();
      const ui::Import again = ui::import_from(
          {copy, ui::with_column_role(read, static_cast<std::size_t>(channel), ColumnRole::kChannel)}, {});
      const auto are_alike = [](const ui::PathPointer& one, const ui::PathPointer& other) {
        return ui::have_same_numbers(*one, *other) && one->name == other->name;
      };
      QVERIFY2(std::ranges::equal(read.paths, again.paths, are_alike), qPrintable(copy));
    }
    QVERIFY(tables >= 15);
  }

  static void a_bad_file_changes_nothing_and_its_text_stays_text() {
    const Folder folder;
    WindowDriver driver;
    const ui::DocumentState before = driver.state();
    driver.drop({folder.write("good.csv", "x\n1\n"), folder.write("bad.csv", "x,<i>y\n0,1\n2,<b>oops\n")});
    VERIFY_CONTAINS(dialog_messages(driver), "Line 3: column <i>y holds \"<b>oops\"");
    for (const QLabel* label : driver.window().findChildren<QLabel*>()) {
      QVERIFY2(label->textFormat() == Qt::PlainText || label->text().isEmpty(), qPrintable(label->text()));
    }
    driver.press_button("Cancel");
    driver.drop({folder.write("sheet.xlsx", QByteArray("PK\3\4\0", 5))});
    VERIFY_CONTAINS(driver.dismiss_message(), "sheet.xlsx: the archive is damaged");
    QVERIFY(driver.state() == before);
  }

  static void cells_from_a_spreadsheet_are_pasted_as_paths() {
    WindowDriver driver;
    QGuiApplication::clipboard()->setText("id\tx\ty\r\na\t0\t0,5\r\na\t1\t1\r\nb\t0,25\t0\r\nb\t1\t0\r\n");
    driver.find("paths")->setFocus();
    driver.press_key(Qt::Key_V, Qt::ControlModifier);
    VERIFY_CLOSE(driver.path(Role::kY).points, path_of({{0.25, 0}, {1, 0}}).points, 0);
    QGuiApplication::clipboard()->clear();
    driver.choose("import_again");
    QCOMPARE(driver.find<QComboBox>("role_1")->currentText(), "Path's id");
    driver.press_button("Cancel");
    driver.choose("paste");
    VERIFY_CONTAINS(driver.dismiss_message(), "holds no text");
  }

  static void a_long_read_shows_progress_and_can_be_cancelled() {
    const Folder folder;
    WindowDriver driver;
    const ui::DocumentState before = driver.state();
    // Cutting comes last, and holds the read open for as long as the test needs.
    std::atomic<bool> is_cancelled = false;
    const auto hold = [&](PathSet paths) {
      is_cancelled.wait(false);
      return paths;
    };
    const auto release = qScopeGuard([&] {
      is_cancelled = true;
      is_cancelled.notify_one();
      driver.settle();
      QVERIFY(driver.state() == before && !dialog_is_open(driver));
    });
    driver.window().imports().open(
        {{.file = folder.write("a.csv", QByteArray("1,2\n").repeated(1'000'000)), .cut = hold}}, {});
    QTRY_VERIFY_WITH_TIMEOUT(
        driver.text_of("activity") == "Reading…" && driver.find<QProgressBar>()->value() > 500, 200'000);
    QTest::mouseClick(driver.find("cancel"), Qt::LeftButton);
  }
};

}  // namespace sigscope::test

QTEST_MAIN(sigscope::test::ImportTest)
#include "import_test.moc"
