#include <QAction>
#include <QClipboard>
#include <QComboBox>
#include <QGuiApplication>
#include <QLabel>
#include <QPlainTextEdit>
#include <QProgressBar>
#include <QTableWidget>
#include <atomic>

#include "support/array_files.hpp"
#include "support/files.hpp"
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
