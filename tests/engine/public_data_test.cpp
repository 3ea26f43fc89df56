// Real files, which are read where they are. Without them these tests are skipped.
#include <QJsonArray>
#include <QJsonDocument>
#include <QJsonObject>
#include <set>

#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

ReadResult read_data(const QString& name) {
  const bool has_pen_digits = name.startsWith("pen/");
  return read_paths(data_file(name).toStdString(),
                    has_pen_digits ? ReadOptions{.wide = true, .channels = 2} : ReadOptions());
}

}  // namespace

class PublicDataTest : public QObject {
  Q_OBJECT

 private slots:
  static void init() {
    if (data_file(".").isEmpty()) {
      QSKIP("the public data sets are missing");
    }
  }

  static void each_file_has_its_known_shape_data() {
    QTest::addColumn<QList<int>>("shape");
    // Paths, all their points, channels, and different labels.
    const auto add = [](const char* name, const QList<int>& shape) { QTest::newRow(name) << shape; };
    add("gps/cerknicko-jezero.gpx", {7, 296, 2, 0});
    add("nab/nyc_taxi.csv", {1, 10320, 1, 0});
    add("npy/bool.npy", {2, 8, 3, 0});
    add("npy/deflated.npz", {2, 8, 3, 2});
    add("npy/f8_1d.npy", {1, 24, 1, 0});
    add("npy/f8_2d.npy", {1, 4, 3, 0});
    add("npy/f8_nanpad.npy", {2, 7, 3, 0});
    add("npy/ragged.npz", {2, 6, 3, 0});
    add("npy/stored.npz", {2, 8, 3, 2});
    add("pen/pendigits.tes", {3498, 3498 * 8, 2, 10});
    add("pen/pendigits.tra", {7494, 7494 * 8, 2, 10});
    add("prices/gemini_BTCUSD_day.csv", {1, 1917, 5, 0});
    add("prices/yahoofinance-AAPL-20040819-20180120.csv", {1, 3379, 6, 0});
    add("prices/yahoofinance-GOOG-20040819-20180120.csv", {1, 3379, 6, 0});
    add("prophet/data.csv", {1, 510, 1, 0});
    add("prophet/example_air_passengers.csv", {1, 144, 1, 0});
    add("prophet/example_wp_log_peyton_manning.csv", {1, 2905, 1, 0});
    add("prophet/example_yosemite_temps.csv", {1, 18721, 1, 0});
    add("sensor/S06R02E0.csv", {1, 7040, 10, 0});
    add("ucr/GunPoint_TEST.ts", {150, 150 * 150, 1, 2});
    add("ucr/GunPoint_TRAIN.ts", {50, 50 * 150, 1, 2});
    add("ucr/UnitTestTimeStamps_TRAIN.ts", {4, 16, 1, 2});
    add("uea/BasicMotions_TEST.ts", {40, 40 * 100, 6, 4});
    add("uea/BasicMotions_TRAIN.ts", {40, 40 * 100, 6, 4});
    add("uea/JapaneseVowels_TEST.ts", {370, 5687, 12, 9});
    add("uea/JapaneseVowels_TRAIN.ts", {270, 4274, 12, 9});
    add("uea/Libras_TEST.arff", {180, 180 * 45, 2, 15});
    add("uea/Libras_TRAIN.arff", {180, 180 * 45, 2, 15});
    add("uea/RacketSports_TEST.ts", {152, 152 * 30, 6, 4});
    add("uea/RacketSports_TRAIN.ts", {151, 151 * 30, 6, 4});
    add("uea/UWaveGestureLibrary_TEST.ts", {320, 320 * 315, 3, 8});
    add("uea/UWaveGestureLibrary_TRAIN.ts", {120, 120 * 315, 3, 8});
  }
  static void each_file_has_its_known_shape() {
    QFETCH(const QList<int>, shape);
    const PathSet paths = read_data(QTest::currentDataTag()).paths;
    Eigen::Index points = 0;
    std::set<std::string> labels;
    for (const Path& path : paths) {
      path.validate();
      points += path.length();
      labels.insert(path.label);
    }
    labels.erase("");
    QCOMPARE((QList<qsizetype>{std::ssize(paths), points, paths.back().channels(), std::ssize(labels)}),
             QList<qsizetype>(shape.begin(), shape.end()));
  }

  static void one_set_in_two_formats_reads_alike() {
    for (const auto& [one, other] : {std::pair{"uea/BasicMotions_TRAIN.ts", "uea/BasicMotions_TRAIN.arff"},
                                     {"ucr/GunPoint_TRAIN.ts", "ucr/GunPoint_TRAIN.tsv"}}) {
      QVERIFY2(std::ranges::equal(read_data(one).paths, read_data(other).paths,
                                  [](const Path& first, const Path& second) {
                                    return relative_error(first.points, second.points) == 0 &&
                                           first.label == second.label;
                                  }),
               other);
    }
  }

  static void numpys_own_files_count_from_zero() {
    const Path second = path_of({{12, 13, 14}, {15, 16, 17}, {18, 19, 20}, {21, 22, 23}});
    for (const QString name :
         {"f2", "f4", "f8", "f8_big", "f8_fortran", "f8_v2", "f8_v3", "i4", "i8", "u1"}) {
      VERIFY_CLOSE(read_data("npy/" + name + ".npy").paths.at(1).points, second.points, 0);
    }
    for (const auto& [name, cause] : {std::pair{"c16", "complex"},
                                      {"f8_empty", "empty"},
                                      {"f8_0d", "1 to 3 axes"},
                                      {"labels_U", "text"}}) {
      VERIFY_CONTAINS(message_from([file = QString("npy/%1.npy").arg(name)] { read_data(file); }), cause);
    }
  }

  static void csv_spectrum_has_its_fields() {
    const QDir folder(data_file("csv-spectrum"));
    const QFileInfoList files = QDir(folder.filePath("csvs")).entryInfoList(QDir::Files);
    QVERIFY(!files.isEmpty());
    for (const QFileInfo& file : files) {
      const Findings found =
          inspect_paths(contents_of(file.filePath()).toStdString(), "table").result.findings;
      QJsonArray rows;
      for (const std::vector<std::string>& cells : found.first_rows) {
        QJsonObject row;
        for (std::size_t column = 0; column < cells.size(); ++column) {
          row[QString::fromStdString(found.columns.at(column).name)] = QString::fromStdString(cells[column]);
        }
        rows.append(row);
      }
      QCOMPARE(
          rows,
          QJsonDocument::fromJson(contents_of(folder.filePath("json/" + file.baseName() + ".json"))).array());
    }
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::PublicDataTest)
#include "public_data_test.moc"
