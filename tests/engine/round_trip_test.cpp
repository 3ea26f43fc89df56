// Seeded random paths, written and read again. $SIGSCOPE_SEEDS asks for more of them.
#include <bit>
#include <cstring>
#include <random>
#include <set>

#include "sigscope/write.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

class Maker {
 public:
  explicit Maker(unsigned seed) : random_(seed) {}

  int below(int count) { return static_cast<int>(random_() % static_cast<unsigned>(count)); }
  template <class Value>
  Value one_of(std::initializer_list<Value> values) {
    return values.begin()[random_() % values.size()];
  }

  /// Of any finite bits, or of a kind that could be taken for something else.
  double number() {
    const auto any = std::bit_cast<double>(random_());
    return one_of(
        {std::isfinite(any) ? any : 0.0, below(2000) / 1000.0, 1.0 * below(3), -0.0, 20240131.0, 1.7e9});
  }

  std::string text() {
    std::string text;
    for (int pieces = 1 + below(3); pieces > 0; --pieces) {
      text += one_of({"a",   "t", "id",    "Time",       "timestamp", "label",    "point", "NA",
                      "inf", "1", "1,234", "2024-01-31", "é",         ",",        ";",     "\t",
                      "|",   " ", "\"",    "'",          "\n",        "\r",       "#",     "=",
                      "+",   "-", "@",     "%",          "<b>",       "1 2 3 4 5"});
    }
    return text;
  }

  PathSet paths() {
    const int channels = 1 + below(4);
    const int kind_of_times = below(3);
    std::vector<std::string> names(static_cast<std::size_t>(channels));
    std::ranges::generate(names, [&] { return text(); });
    PathSet paths;
    for (std::set<std::string> taken; paths.empty() || below(2) == 0;) {
      Path path{Eigen::MatrixXd::NullaryExpr(1 + below(5), channels, [&] { return number(); }),
                {},
                kind_of_times == 2,
                names,
                text(),
                below(2) == 0 ? text() : ""};
      for (Eigen::Index point = 0; point < path.length() && kind_of_times > 0; ++point) {
        const double date = below(2'000'000'000) - 1e8 + one_of({0, 500'000, below(1'000'000)}) / 1e6;
        path.times.push_back(path.times_are_dates ? date : number());
      }
      std::ranges::sort(path.times);
      if (taken.insert(path.name).second) {
        paths.push_back(std::move(path));
      }
    }
    return paths;
  }

 private:
  std::mt19937_64 random_;
};

bool have_same_bits(const Path& one, const Path& other) {
  return one.length() == other.length() && one.channels() == other.channels() &&
         std::memcmp(one.points.data(), other.points.data(), sizeof(double) * one.points.size()) == 0;
}

bool are_same(const Path& one, const Path& other) {
  return have_same_bits(one, other) &&
         std::tie(one.times, one.times_are_dates, one.channel_names, one.name, one.label) ==
             std::tie(other.times, other.times_are_dates, other.channel_names, other.name, other.label);
}

void for_each_seed(const std::function<void(Maker&)>& check) {
  for (int seed = 0;
       seed < std::max(300, qEnvironmentVariableIntValue("SIGSCOPE_SEEDS")) && !QTest::currentTestFailed();
       ++seed) {
    Maker maker(static_cast<unsigned>(seed));
    check(maker);
  }
}

/// A dated table as some other program might write it.
QByteArray in_a_dialect(const Path& path, Maker& maker) {
  const QString separator = maker.one_of({",", ";", "\t", "|"});
  const QString ending = maker.one_of({"\n", "\r\n", "\r", "\n\n"});
  const QChar mark = maker.one_of({'.', ','});
  const QString quote = separator == mark ? "\"" : maker.one_of({"", "\"", " "});
  const QString date_format =
      maker.one_of({"yyyy-MM-dd", "yyyy/MM/dd hh:mm", "d.M.yyyy", "M/d/yyyy", "dd/MM/yy", "dd-MMM-yyyy",
                    "yyyy-MM-ddThh:mm:ssZ", "M/d/yy h:mm AP"});
  const auto line_of = [&](const QStringList& cells) {
    return quote + cells.join(quote + separator + quote) + quote + ending;
  };
  QStringList lines;
  for (Eigen::Index point = 0; point < path.length(); ++point) {
    QStringList cells{QLocale::c().toString(
        QDateTime::fromSecsSinceEpoch(std::llround(path.times[static_cast<std::size_t>(point)]), Qt::UTC),
        date_format)};
    for (const double value : path.points.row(point)) {
      cells.append(QString::number(value, 'g', 17).replace('.', mark));
    }
    lines.insert(maker.below(static_cast<int>(lines.size()) + 1), line_of(cells));
  }
  const auto title =
      maker.one_of<QString>({"", "\uFEFF", "Prices of 2024" + ending + ending, "# 1, 2; 3" + ending});
  const auto header = maker.one_of<QString>({"", line_of({"Date", "x", "y"}), line_of({"DATE", "a b", "c"})});
  return (title + header + lines.join("")).toUtf8();
}

}  // namespace

class RoundTripTest : public QObject {
  Q_OBJECT

 private slots:
  static void csv_keeps_every_bit_name_label_and_time() {
    for_each_seed([](Maker& maker) {
      const PathSet paths = maker.paths();
      const QByteArray text = written([&](Output& output) { write_paths(output, paths); });
      const Inspection again = inspect_paths(text.toStdString(), "again.csv");
      QVERIFY2(std::ranges::equal(again.result.paths, paths, are_same) && again.result.notes.empty(),
               text + (again.failure ? again.failure->what() : "") + notes_of(again.result).toUtf8());
    });
  }

  static void no_exported_cell_is_a_formula() {
    for_each_seed([](Maker& maker) {
      const std::string text = maker.text();
      QByteArray cell = written([&](Output& output) { CsvWriter(output).text(text); });
      cell = cell.mid(cell.startsWith('"') ? 1 : 0).trimmed();
      bool is_number = false;
      is_number = std::isfinite(cell.toDouble(&is_number)) && is_number;
      QVERIFY2(is_number || cell.isEmpty() || !QByteArray("=+-@").contains(cell.front()), cell);
    });
  }

  static void npy_keeps_every_bit_of_ragged_paths() {
    for_each_seed([](Maker& maker) {
      const PathSet paths = maker.paths();
      const QByteArray bytes = written([&](Output& output) { write_paths(output, paths, Format::kNpy); });
      QVERIFY(std::ranges::equal(parse_paths(bytes.toStdString(), "again").paths, paths, have_same_bits));
    });
  }

  static void a_bare_matrix_keeps_every_bit() {
    for_each_seed([](Maker& maker) {
      const Path path = maker.paths().front();
      for (const Format format : {Format::kCsv, Format::kNpy}) {
        const QByteArray bytes = written([&](Output& output) { write_matrix(output, path.points, format); });
        const ReadResult again = parse_paths(bytes.toStdString(), "again");
        QVERIFY2(have_same_bits(again.paths.at(0), path) ||
                     (format == Format::kCsv && notes_of(again).contains("for a header")),
                 bytes);
      }
    });
  }

  static void any_dialect_of_a_table_reads_like_the_clean_one() {
    for_each_seed([](Maker& maker) {
      Path path = random_walk(20, 2, static_cast<unsigned>(maker.below(1000)), 100);
      for (int day = 19'700 + maker.below(400); std::ssize(path.times) < path.length();
           day += 1 + maker.below(3)) {
        path.times.push_back(86400.0 * day);
      }
      const QByteArray text = in_a_dialect(path, maker);
      const Inspection read = inspect_paths(text.toStdString(), "dialect.csv");
      QVERIFY2(!read.failure, (read.failure ? read.failure->what() : "") + text);
      QVERIFY2(have_same_bits(read.result.paths.at(0), path) && read.result.paths[0].times == path.times,
               text + notes_of(read.result).toUtf8());
    });
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::RoundTripTest)
#include "round_trip_test.moc"
