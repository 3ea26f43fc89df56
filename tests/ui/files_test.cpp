#include <QAbstractButton>
#include <QFileDialog>

#include "sigscope/read.hpp"
#include "support/files.hpp"
#include "ui/window_driver.hpp"

namespace sigscope::test {
namespace {

QByteArray prices(double growth) {
  QByteArray text = "Date,Close,Volume\n";
  for (int day = 1; day <= 28; ++day) {
    text += QString("2024-02-%1,%2,%3\n")
                .arg(day)
                .arg(100 + growth * day + 9 * std::sin(day))
                .arg(4e7 + 1e7 * std::cos(growth * day), 0, 'f')
                .toUtf8();
  }
  return text;
}

RowMatrix matrix_in(const QString& file) {
  const Csv table(contents_of(file));
  return RowMatrix::NullaryExpr(
      table.rows.size(), table.rows.value(0).size(),
      [&](Eigen::Index row, Eigen::Index column) { return table.rows[row][column].toDouble(); });
}

}  // namespace

class FilesTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void prices_give_a_readable_picture_at_once() {
    const Folder folder;
    WindowDriver driver;
    driver.choose("open");
    driver.answer_dialog(folder.write("first.csv", prices(2)));
    VERIFY_CONTAINS(driver.messages(), "compared with itself");
    driver.drop({folder.write("second.csv", prices(5))});
    QCOMPARE(driver.path(Role::kX).name + driver.path(Role::kY).name, "firstsecond");
    QCOMPARE(driver.state().paths.size(), 2U);
    for (const char* name : {"standardize", "auto_scale", "time"}) {
      QVERIFY(driver.find<QAbstractButton>(name)->isChecked());
    }
    QVERIFY(driver.frame().result && driver.frame().result->summary.warnings.empty());
    QVERIFY(driver.frame().range.highest > 1.5 && driver.frame().range.highest < 20);
  }

  static void a_bad_file_changes_nothing() {
    const Folder folder;
    WindowDriver driver;
    const ui::DocumentState before = driver.state();
    driver.drop({folder.write("good.csv", prices(1)), folder.write("bad.csv", "x,y\n0,1\n2,<b>oops\n")});
    VERIFY_CONTAINS(driver.dismiss_message(), "bad.csv, line 3: column y holds \"<b>oops\"");
    QVERIFY(driver.state() == before);
  }

  static void every_export_holds_the_engines_values() {
    const Folder folder;
    WindowDriver driver;
    driver.click(driver.find("time"));
    for (const ui::ExportKind& kind : ui::kExportKinds) {
      driver.export_to(kind.name, folder.filePath(kind.name));
    }
    const Path& x = driver.path(Role::kX);
    const Path& y = driver.path(Role::kY);
    VERIFY_CLOSE(matrix_in(folder.filePath("k_grid.csv")), full_grid(x, y, driver.model()), 0);
    VERIFY_CLOSE(matrix_in(folder.filePath("gram.csv")), gram_matrix(x, y, driver.model()), 0);
    VERIFY_CLOSE(read_paths(folder.filePath("gradients.csv").toStdString()).paths.at(1).points,
                 driver.expected().gradient_y, 0);
    VERIFY_CLOSE(read_paths(folder.filePath("paths.csv").toStdString()).paths.at(0).points, x.points, 0);
    const Csv results(contents_of(folder.filePath("results.csv")));
    VERIFY_CLOSE(results.number(0, "similarity"), require_similarity(driver.expected()), 0);
    QCOMPARE(results.cell(0, "time"), "true");
    const Csv timings(contents_of(folder.filePath("timings.csv")));
    QCOMPARE(timings.rows.size(), 3);
    QCOMPARE(timings.rows[0].value(4), "forward_ms");
  }

  static void a_failed_export_says_why_and_leaves_no_file() {
    const Folder folder;
    WindowDriver driver;
    driver.click(driver.find("log"));
    driver.export_to("results", folder.filePath("results.csv"));
    VERIFY_CONTAINS(driver.dismiss_message(), "the log transform needs values above 0");
    QCOMPARE(folder.entries(), QStringList());
    driver.export_to("paths", "/proc/paths.csv");
    VERIFY_CONTAINS(driver.dismiss_message(), "cannot write /proc/paths.csv");
  }

  static void real_prices_export_the_command_lines_kernel() {
    const QStringList files{data_file("prices/yahoofinance-AAPL-20040819-20180120.csv"),
                            data_file("prices/yahoofinance-GOOG-20040819-20180120.csv")};
    if (files.contains(QString())) {
      QSKIP("the public data sets are missing");
    }
    ui::DocumentState state = ui::opening_state();
    state.options = {.transforms = {.log = true, .rebase = true, .time = true},
                     .order_x = 2,
                     .order_y = 2,
                     .auto_scale = true};
    WindowDriver driver(state);
    const auto read = [&](int file) { return read_paths(files[file].toStdString(), {.columns = {"Close"}}); };
    driver.window().files().open([&] { return std::vector{read(0), read(1)}; },
                                 {.keeps_transforms = true, .keeps_order = true});
    driver.settle();
    driver.hover("heatmap", {2500, 1900});
    driver.screenshot("prices");
    QCOMPARE(driver.frame().result->summary.device, current_device());

    const Folder folder;
    driver.export_to("results", folder.filePath("results.csv"));
    const ProgramRun run =
        run_cli(QStringList{"kernel"} + files +
                QString("--columns Close --log --rebase --time --scale auto --order 2 --device").split(' ') +
                QStringList{std::string(name_of(current_device())).c_str()});
    QCOMPARE(run.status, 0);
    QCOMPARE(Csv(contents_of(folder.filePath("results.csv"))).cell(0, "kernel"),
             Csv(run.output).cell(0, "kernel"));
  }
};

}  // namespace sigscope::test

QTEST_MAIN(sigscope::test::FilesTest)
#include "files_test.moc"
