#include "sigscope/read.hpp"

#include <ctime>

#include "sigscope/write.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

ReadResult parsed(const QByteArray& text, const ReadOptions& options = {}) {
  return parse_table(text.toStdString(), "table.csv", options);
}

QByteArray input(const char* name) {
  return contents_of(QString(":/inputs/") + name);
}

}  // namespace

class ReadTest : public QObject {
  Q_OBJECT

 private slots:
  static void ordinary_tables_read_like_a_clean_one_data() {
    QTest::addColumn<QByteArray>("text");
    for (const char* name :
         {"semicolons.csv", "index-column.csv", "comma-in-header.csv", "byte-order-mark.csv", "savetxt.txt",
          "title-newest-first.csv", "clock-change.csv"}) {
      QTest::newRow(name) << input(name);
    }
    const auto add = [](const char* name, const char* text) { QTest::newRow(name) << QByteArray(text); };
    add("no header or last newline", "0,1\n1.5,2\n2.25,-0.5");
    add("carriage returns", "x,y\r0,1\r1.5,2\r2.25,-0.5\r");
    add("tabs", "x\ty\n0\t1\n1.5\t2\n2.25\t-0.5\n");
    add("aligned", "  x      y\n  0      1\n  1.5    2\n  2.25  -0.5\n");
    add("spaces and quotes", "\"x\", \"y\"\n\"0\", 1 \n+1.5, 2\n2.25, \u22120.5\n");
    add("quoted decimal commas", "x,y\n0,1\n\"1,5\",2\n\"2,25\",\"-0,5\"\n");
    add("empty rows and columns", "x,,y,\n\n0,,1,\n,,,\n1.5,,2,\n2.25,,-0.5,\n\n");
    add("comments", "# made today\nx,y\n0,1\n# 9,9\n1.5,2\n#8,8\n2.25,-0.5\n");
    add("units", "x,y\nm,s\n0,1\n1.5,2\n2.25,-0.5\n");
    add("padded title", "Report,,\n,,\nT,x,y\n5,0,1\n6,1.5,2\n7,2.25,-0.5\n");
    add("R", "\"x\",\"y\"\n\"1\",0,1\n\"2\",1.5,2\n\"3\",2.25,-0.5\n");
    add("pandas without names", ",0,1\n0,0,1\n1,1.5,2\n2,2.25,-0.5\n");
    add("numbers for names", "time,1,2\n5,0,1\n6,1.5,2\n7,2.25,-0.5\n");
    add("shuffled", "x,Point,y,TIME\n1.5,1,2,20\n2.25,2,-0.5,30\n0,0,1,10\n");
    add("a timestamp beside dates",
        "Unix Timestamp,day,x,y\n9,1/13/2024,0,1\n8,2/1/2024,1.5,2\n7,2/2/2024,2.25,-0.5\n");
    add("offsets",
        "at,x,y\n2024-01-01T12:00:00+05:30,0,1\n2024-01-01T07:00:00.5Z,1.5,2\n2024-01-01 "
        "03:00-0500,2.25,-0.5\n");
    add("compact dates", "Date,x,y\n20240131,0,1\n20240201,1.5,2\n20240202,2.25,-0.5\n");
    add("three header rows",
        "Price,x,y\nTicker,A,A\nDate,,\n2024-01-02,0,1\n2024-01-03,1.5,2\n2024-01-04,2.25,-0.5\n");
    add("currencies", "x;y\n0 €;$1\n1,5 €;$2\n2,25 €;-$0,5\n");
    add("percentages", "x,y\n0%,100.0%\n150%,+200%\n225%,-50%\n");
    add("French percentages", "0 %;100\u00a0%\n150,0 %;200\u202f%\n225 %;-50,0 %\n");
    add("quantiles for names", "2.5%,97.5%\n0,1\n1.5,2\n2.25,-0.5\n");
    add("quantiles below a title", "Forecast\ndate,5%,95%\n2024-01,0,1\n2024-02,1.5,2\n2024-03,2.25,-0.5\n");
    add("accounting", "x,y\n $-   , $1.00 \n $1.50 , $2.00 \n $2.25 , $(0.50)\n");
    add("accounting in euros", "x;y\n -   € ;1 €\n1,5 €;2 €\n2,25 €;(0,5 €)\n");
    add("footnote", "x,y\n0,1\n1.5,2\n2.25,-0.5\n\"Downloaded as of 01-31-2024, 10:00\"\n");
    add("more words than values",
        "2024-01-01 10:00,a,b,c,d,e,0,1\n2024-01-01 11:00,a,b,c,d,e,1.5,2\n2024-01-01 "
        "12:00,a,b,c,d,e,2.25,-0.5\n");
    add("spaces and decimal commas", "a 0 1\nb 1,5 2\nc 2,25 -0,5\n");
    add("a total", "id,x,y\na,0,1\na,1.5,2\na,2.25,-0.5\nTotal,3.75,2.5\n");
    add("tabs around empty cells", "t\tx\t\ty\tnotes\n0\t0\t\t1\t\n1\t1.5\t\t2\t\n2\t2.25\t\t-0.5\tbump\n");
    add("pandas with dates, without names", ",0,1\n2024-01-01,0,1\n2024-01-02,1.5,2\n2024-01-03,2.25,-0.5\n");
    add("pandas, sliced", ",0,1\n5,0,1\n6,1.5,2\n7,2.25,-0.5\n");
    add("tickers for names", "Day,7203,6758\n2024-01-01,0,1\n2024-01-02,1.5,2\n2024-01-03,2.25,-0.5\n");
    add("padded in quotes", "x,y\n\"  0\",\" $1 \"\n\" 1.5\",\" $2 \"\n2.25,\" -$0.5 \"\n");
    add("prose of as many words", "# Time series\n0 1\n1.5 2\n2.25 -0.5\n");
    add("MATLAB", "% t x y\n5 0 1\n6 1.5 2\n7 2.25 -0.5\n");
    add("compact times", "Date,x,y\n20240131 093000,0,1\n20240131 093100,1.5,2\n20240131 093200,2.25,-0.5\n");
    add("a fact above the header",
        "Station,42,\ndate,x,y\n2024-01-01,0,1\n2024-01-02,1.5,2\n2024-01-03,2.25,-0.5\n");
    add("R, numbered", "\"\",\"1\",\"2\"\n\"1\",0,1\n\"2\",1.5,2\n\"3\",2.25,-0.5\n");
    add("tabs and spaces", "x y\n0 \t1\n1.5\t2\n2.25  -0.5\n");
    add("R, filtered", "\"x\" \"y\"\n\"4\" 0 1\n\"9\" 1.5 2\n\"7\" 2.25 -0.5\n");
    add("pandas, twice", ",Unnamed: 0,x,y\n0,0,0,1\n1,1,1.5,2\n2,2,2.25,-0.5\n");
    add("noon and midnight", "1/13/24 12:30 PM,1.5,2\n1/13/24 12:45 AM,0,1\n1/13/24 1:00 PM,2.25,-0.5\n");
    add("unnamed time of day", "2024.01.31 10:00 1.5 2\n2024.01.31 09:00 0 1\n2024.01.31 11:00 2.25 -0.5\n");
    add("date and time apart",
        "date,time,x,y\n2 Jan 2024,1:00 PM,1.5,2\n2 Jan 2024,9:00 AM,0,1\n3 Jan 2024,8:00 AM,2.25,-0.5\n");
  }
  static void ordinary_tables_read_like_a_clean_one() {
    QFETCH(const QByteArray, text);
    const PathSet paths = parsed(text).paths;
    QCOMPARE(paths.size(), 1U);
    VERIFY_CLOSE(paths[0].points, path_of({{0, 1}, {1.5, 2}, {2.25, -0.5}}).points, 0);
  }

  static void faults_are_refused_with_file_line_and_cause_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("message");
    const auto add = [](const char* name, const QByteArray& text, const char* message) {
      QTest::newRow(name) << text << message;
    };
    add("text", input("text-in-numbers.csv"), "table.csv, line 3: column y holds \"oops\"");
    add("text in the first row", "x,y\n0,oops\n1,2\n", "line 2: column y");
    add("text in the first row, no header", "0,oops\n1,2\n2,3\n", "line 1: column 2");
    add("infinity", "x\n1\ninf\n", "line 3: column x holds \"inf\", which is not a finite");
    add("ambiguous dates", input("ambiguous-dates.csv"), "--dates");
    add("ambiguous comma", "x,y\n\"1,234\",1\n", "--decimal");
    add("impossible date", "date,x\n2024-02-28,1\n2024-02-30,2\n", "line 3: column date");
    add("missing time", "t,x\n1,1\n,2\n", "line 3: the row has no time");
    add("short row", "x,y\n0,1\n\n2\n3,4\n", "line 4: the row has 1 field");
    add("long row", "x,y\n0,1\n2,3,4\n3,4\n", "line 3: the row has 3 fields");
    add("line after a quoted one", "x,\"y\nz\"\n0,1\n2,!\n", "line 4");
    add("one column with decimal commas", "x\n1,5\n2,5\n3,25\n", "--separator");
    add("spreadsheet error", "x,y\n1,2\n#DIV/0!,7\n8,9\n", "line 3: column x");
    add("merged cells", "id,x\na,1\n,2\n", "line 3: column id is empty");
    add("units in the cells", "Date,Close\n2024-01-02,1.5m\n", "column Close holds \"1.5m\"");
    add("mixed decimal marks", "x;y\n1.5;2.5\n3,5;4.5\n",
        "\"3,5\", which is not a number in a table with decimal points");
    add("two minus signs", "x\n1\n(-2)\n", "line 3: column x holds \"(-2)\"");
    add("a dash, for zero or a gap", "x\n1\n-\n", "line 3: column x holds \"-\"");
    add("a name of several zones", "date,x\n2024-01-31 10:00 CST,1\n", "line 2: column date");
    add("a duration in words", "time,x\n1 day,1\n2 days ago,2\n", "line 3: column time");
    add("a column too narrow", "Date,x\n2024-01-01,1\n########,2\n2024-01-03,3\n", "line 3: column Date");
    add("mixed date orders", "date,x\n13/01/2024,1\n01/14/2024,2\n", "line 3: column date");

    add("open quote", "x,y\n0,1\n\"2,3\n4,5\n", "line 3: a quote");
    add("changing label", "x,class\n0,a\n1,b\n", "--wide");
    add("empty", "\n", "empty");
    add("header only", "x,y\n", "no rows of numbers");
    add("binary", QByteArray("1\0,2", 4), "not UTF-8 text");
  }
  static void faults_are_refused_with_file_line_and_cause() {
    QFETCH(const QByteArray, text);
    QFETCH(const QString, message);
    VERIFY_CONTAINS(message_from([&] { parsed(text); }), message);
  }

  static void a_missing_file_is_named() {
    VERIFY_CONTAINS(message_from([] { read_paths("/no/such.csv"); }), "/no/such.csv: No such file");
  }

  static void guesses_are_noted() {
    const QString notes = notes_of(parsed(input("title-newest-first.csv")));
    VERIFY_CONTAINS(notes, "oldest first");
    VERIFY_CONTAINS(notes, "column Symbol");
    VERIFY_CONTAINS(notes, "Exported prices");
    VERIFY_CONTAINS(notes_of(parsed("x\n1\n\"\"\n3\n")), "1 row of empty cells, the first on line 3");
    VERIFY_CONTAINS(notes_of(parsed("a;b\n52.520;1,5\n")), "\"52.520\" to set off thousands");
    VERIFY_CONTAINS(notes_of(parsed("x,y\n1,2\n3,(4)\n")), "\"(4)\" on line 3 for a negative");

    QCOMPARE(notes_of(parsed("x,y\n0,1\n")), "");
  }

  static void gaps_are_interpolated() {
    const ReadResult result = parsed(input("gap.csv"));
    VERIFY_CLOSE(result.paths[0].points, path_of({{0, 1}, {1, 1.5}, {2, 2}}).points, 0);
    VERIFY_CONTAINS(notes_of(result), "line 3");
    VERIFY_CLOSE(parsed("t,x\n0,NA\n1,2\n2,null\n5,6\n6,NaN\n").paths[0].points,
                 path_of({{2}, {2}, {3}, {6}, {6}}).points, 0);
  }

  static void gaps_keep_their_place() {
    VERIFY_CLOSE(parsed("1\t\n\t10\n3\t\n").paths[0].points, path_of({{1, 10}, {2, 10}, {3, 10}}).points, 0);
    VERIFY_CLOSE(parsed("nan nan\n1 2\n").paths[0].points, path_of({{1, 2}, {1, 2}}).points, 0);
    VERIFY_CLOSE(parsed("x;y\n1;1\n#NV;2\n3;3\n").paths[0].points.row(1), path_of({{2, 2}}).points, 0);
  }

  static void a_file_named_as_in_the_ucr_archive_has_a_path_per_row() {
    const auto table_of = [](int rows, int points, int classes, const auto& value) {
      std::string text;
      for (int row = 0; row < rows; ++row) {
        text += std::to_string(1 + row * classes / rows);
        for (int point = 0; point < points; ++point) {
          text += '\t' + std::to_string(value(row, point));
        }
        text += '\n';
      }
      return text;
    };
    const auto wave = [](int row, int point) { return std::sin(row + 0.3 * point); };
    const auto count = [](int row, int point) { return 5 + row * point % 4; };
    // Short series, series of a few counts, and one series to a class.
    for (const auto& [text, rows, points, last] : {std::tuple{table_of(30, 15, 3, wave), 30U, 15, "3"},
                                                   {table_of(20, 48, 2, count), 20U, 48, "2"},
                                                   {table_of(18, 40, 18, wave), 18U, 40, "18"}}) {
      for (const char* name : {"Set_TRAIN.tsv", "Set_TEST.txt"}) {
        const PathSet paths = parse_paths(text, name).paths;
        QVERIFY(paths.size() == rows && paths.back().length() == points && paths.back().label == last);
      }
    }
    // Paths that all start at one number have no labels.
    QCOMPARE(parse_paths(table_of(5, 12, 1, wave), "Set_TEST.tsv", {.wide = true}).paths.at(0).length(), 13);
    // A long series that counts its rows is none.
    QCOMPARE(parse_paths(table_of(50, 12, 50, wave), "Plant_TRAIN.tsv").paths.size(), 1U);
  }

  static void a_wide_table_tells_its_header_and_labels_from_its_values() {
    for (const char* text : {"0,1,label\n0.5,0.25,7\n0.75,0.5,8\n", "target,0,1\n7,0.5,0.25\n8,0.75,0.5\n",
                             "Country,2020-01-01,2020-01-02\n7,0.5,0.25\n8,0.75,0.5\n"}) {
      const ReadOptions options{.wide = true, .label_column = text[0] == '0' ? "label" : "#1"};
      const PathSet paths = parsed(text, options).paths;
      QVERIFY2(paths.size() == 2 && paths[1].label == "8" && paths[1].length() == 2, text);
    }
    QCOMPARE(parsed("1 0.5 0.6\n2 0.1 0.2\n1 0.3 0.2\n", {.wide = true}).paths.at(1).label, "2");
    const QByteArray from_zero = "0" + QByteArray(",0.5").repeated(30) + '\n';
    QCOMPARE(parsed(from_zero.repeated(9), {.wide = true}).paths.at(0).length(), 31);
  }

  static void dates_ignore_the_time_zone() {
    qputenv("TZ", "Europe/Berlin");
    tzset();
    const Path path = parsed(input("clock-change.csv")).paths[0];
    QVERIFY(path.times_are_dates);
    QCOMPARE(path.times, (std::vector<double>{1743298200, 1743301800, 1743305400}));
  }

  static void a_percentage_is_the_number_that_the_spreadsheet_holds() {
    VERIFY_CLOSE(parsed("x\n0.7%\n(1.1%)\n\"1,234.5%\"\n").paths.at(0).points,
                 path_of({{0.007}, {-0.011}, {12.345}}).points, 0);
  }

  static void a_zone_may_be_named() {
    const auto times_of = [](const QByteArray& summer, const QByteArray& winter) {
      return parsed("at,x\n2024-11-03 01:30" + summer + ",0\n2024-11-03 01:15" + winter + ",1\n")
          .paths.at(0)
          .times;
    };
    QCOMPARE(times_of("-04:00", "-05:00"), (std::vector<double>{1730611800, 1730614500}));
    QCOMPARE(times_of(" EDT", " EST"), times_of("-04:00", "-05:00"));
    QCOMPARE(times_of(" -0400 EDT", " -0500 EST"), times_of("-04:00", "-05:00"));
    QCOMPARE(times_of(" CEST", " CET"), times_of("+02:00", "+01:00"));
  }

  static void durations_are_times_in_seconds() {
    for (const char* text : {"time,x\n0 days 00:00:01.5,0\n1 days,1\n1 days 12:00:00,2\n",
                             "time,x\n0:00:01.500000,0\n\"1 day, 0:00:00\",1\n\"1 day, 12:00:00\",2\n",
                             "time;x\n36:00:00;2\n24:00:00;1\n0:00:01,5;0\n"}) {
      QCOMPARE(parsed(text).paths.at(0).times, (std::vector<double>{1.5, 86400, 129600}));
    }
    QCOMPARE(parsed("t,x\n-1 days +23:59:58,0\n").paths.at(0).times.at(0), -2.0);
  }

  static void months_and_quarters_are_dated_by_their_first_day() {
    const std::vector<double> expected = parsed("at,x\n2023-10-01,0\n2024-01-01,1\n").paths[0].times;
    for (const auto& [earlier, later] : {std::pair{"2023-10", "2024-01"},
                                         {"10/2023", "1/2024"},
                                         {"2023M10", "2024M01"},
                                         {"2023 OCT", "2024 JAN"},
                                         {"October 2023", "January 2024"},
                                         {"Oct-2023", "Jan-2024"},
                                         {"Oct-23", "Jan-24"},
                                         {"2023Q4", "2024Q1"},
                                         {"2023 Q4", "2024 Q1"},
                                         {"2023-Q4", "2024-Q1"},
                                         {"Q4 2023", "Q1 2024"}}) {
      const Path path = parsed(QByteArray("at,x\n") + later + ",1\n" + earlier + ",0\n").paths.at(0);
      QVERIFY2(path.times_are_dates && path.times == expected && path.points(1) == 1, earlier);
    }
    VERIFY_CONTAINS(message_from([] { parsed("at,x\n2024Q4,1\n2024Q5,2\n"); }), "line 3: column at");
    const Path days = parsed("at,x\n2024-03-31,0\n2024-04-01,1\n2024-06-30 23:00,2\n2024-07-01,3\n").paths[0];
    VERIFY_CLOSE(cropped(days, {"2024Q2", "2024Q2"}).points, path_of({{1}, {2}}).points, 0);
  }

  static void two_digit_years_keep_a_series_in_one_piece() {
    const auto times_of = [](const QByteArray& dates, DateOrder order = DateOrder::kUnknown) {
      return parsed("at,x\n" + dates.split(' ').join(",0\n") + ",0\n", {.date_order = order})
          .paths.at(0)
          .times;
    };
    const std::vector<double> whole = times_of("1959-01-31 1968-01-31 1969-01-31 1999-01-31 2020-01-31");
    QCOMPARE(times_of("1/31/59 1/31/68 1/31/69 1/31/99 1/31/20"), whole);
    QCOMPARE(times_of("20-01-31 99-01-31 69-01-31 68-01-31 59-01-31", DateOrder::kYearFirst), whole);
    QCOMPARE(times_of("Apr-60 Apr-70 Apr-80"), times_of("1960-04 1970-04 1980-04"));
    QCOMPARE(times_of("Apr-70 Apr-24"), times_of("1970-04 2024-04"));
    QCOMPARE(times_of("Apr-24 Apr-40 Apr-60"), times_of("2024-04 2040-04 2060-04"));
  }

  static void the_date_order_can_be_given() {
    QCOMPARE(parsed(input("ambiguous-dates.csv"), {.date_order = DateOrder::kDayFirst}).paths[0].points(0),
             1.0);
    QCOMPARE(parsed(input("ambiguous-dates.csv"), {.date_order = DateOrder::kMonthFirst}).paths[0].points(0),
             0.0);
  }

  static void names_and_labels_split_a_file() {
    const PathSet paths = parsed(input("ragged.csv")).paths;
    QCOMPARE(paths.size(), 2U);
    QCOMPARE(paths[0].name + paths[0].label + paths[1].name + paths[1].label, "aupbdown");
    QCOMPARE(paths[0].length(), 3);
    QCOMPARE(paths[1].length(), 2);
    QCOMPARE(parsed(input("comma-in-header.csv")).paths[0].channel_name(0), "x, left");
    QCOMPARE(parsed("id,x\n#1,0\n#1,1\n#2,5\n").paths.size(), 2U);
  }

  static void columns_are_chosen_by_name_or_number() {
    const QByteArray text = "date,Open,Close,Note\n2024-01-01,1,2,3\n2024-01-02,4,5,?\n";
    VERIFY_CLOSE(parsed(text, {.columns = {"close", "2"}}).paths[0].points, path_of({{2, 1}, {5, 4}}).points,
                 0);
    VERIFY_CONTAINS(message_from([&] { parsed(text, {.columns = {"Low"}}); }), "date, Open, Close, Note");
    VERIFY_CONTAINS(message_from([&] { parsed(text, {.columns = {"date"}}); }), "never a channel");
    VERIFY_CONTAINS(message_from([] { parsed("a,a\n1,2\n", {.columns = {"a"}}); }),
                    "several columns are called");
    QVERIFY(parsed("day,x\n20240131,1\n", {.time_column = "day"}).paths.at(0).times_are_dates);
  }

  static void a_wide_table_has_a_path_per_row() {
    const PathSet paths =
        parsed("1,2,3,4,7\n5,6,,,8\n", {.wide = true, .channels = 2, .label_column = "5"}).paths;
    QCOMPARE(paths.size(), 2U);
    VERIFY_CLOSE(paths[0].points, path_of({{1, 2}, {3, 4}}).points, 0);
    VERIFY_CLOSE(paths[1].points, path_of({{5, 6}}).points, 0);
    QCOMPARE(paths[1].label, "8");
  }

  static void ranges_and_windows_cut_paths() {
    const Path dated =
        parsed("date,x\n2024-01-01,0\n2024-01-02 09:00,1\n2024-01-02 17:00,2\n2024-01-03,3\n").paths[0];
    VERIFY_CLOSE(cropped(dated, PathRange::parse("2024-01-02..2024-01-02")).points,
                 path_of({{1}, {2}}).points, 0);
    VERIFY_CLOSE(cropped({dated.points}, PathRange::parse("2..")).points, path_of({{2}, {3}}).points, 0);
    VERIFY_CONTAINS(message_from([&] { cropped(dated, {"2025-01-01", ""}); }),
                    "from 2024-01-01 to 2024-01-03");
    QCOMPARE(cropped(dated, {"2024-01", "2024-01"}).length(), 4);
    QCOMPARE(parsed("date,x\n20240131,0\n").paths[0].times.at(0), 1706659200.0);
    const PathSet windows = windows_of({dated}, 2, 2);
    QCOMPARE(windows.size(), 2U);
    QCOMPARE(windows[1].times.back(), dated.times.back());
  }

  static void a_name_that_is_a_formula_stays_text() {
    const PathSet paths = parsed(input("formula-label.csv")).paths;
    QCOMPARE(paths.size(), 1U);
    const QByteArray exported = written([&](Output& output) { write_paths(output, paths); });
    QVERIFY(exported.contains("\n'=1+1,0,"));
    QCOMPARE(parsed(exported).paths.at(0).name, "=1+1");
  }

  static void a_guess_that_could_change_the_numbers_is_a_doubt() {
    for (const auto& [text, note] : std::initializer_list<std::pair<const char*, const char*>>{
             {"x;y\n1.234;5\n", "may set off thousands"},
             {"x,y\n(1),(2)\n3,4\n", "--lines leaves it out"},
             {"at;y\n(1,5);2\n(2,6);3\n", "\"(1,5)\" on line 2 for a negative"},
             {"1,05\n2,5\n", "if they are decimal marks"},
             {"0,1\n0.5,1.0\n", "took the first row for data"},
             {"0,1\n0.0998334166,0.9950041653\n0.1986693308,0.9800665778\n0.2955202067,0.9553364891\n",
              "took the first row for data"},
             {"0,1\n5.123456789,\n5.2,1.0\n5.3,1.5\n", "for a header"},
             {"0;1;2\n0,123456789;1;2\n", "for a header"},
             {"Country,2020,2021\nFrance,1.5,2.5\n", "for a header"},
             {"0,1,2\n5,7,9\n", "took the first row for data"},
             {"Country,2020,2021,2022\nFrance,1.5,2.5,3.5\n", "for a header"},
             {"x,y\n1,2\n#3,4\n", "the first is line 3"},
             {",x\n0.0,1\n0.1,2\n", "--time-column 1"},
             {",,x\na,0,1.5\na,1,2.5\n", "--id-column 1"},
             {"1704067200000,5\n1704067260000,7\n1704067320000,6\n", "--time-column"},
             {"T,P\n25.1,1\n24.9,2\n", "order of column T"},
             {"x\n1,5\n2,5\n3,25\n4,75\n", "--separator semicolon"},
             {"1,2,3,4,5\n", "use --wide"},
             {"Zeit (s),x\n0,1\n1,2\n2,3\n", "--time-column"},
             {"id,x\n1,5\n2,6\n", "to number the rows"},
             {"t,x\n1,5\n1,9\n", "share a time"},
             {"time,x\n16:00,1\n09:30,2\n", "--time-column 0"},
             {"month,x\nDec-68,1\nJan-69,2\n", "for 1968-12-01 (--time-column 0"},
             {"date,x\n30/01/24,1\n31/01/24,2\n", "for 2024-01-30"},
             {"date,x\n24/01/30,1\n24/01/31,2\n", "for 2024-01-30"}}) {
      const ReadResult result = parsed(text);
      VERIFY_CONTAINS(notes_of(result), note);
      QVERIFY(result.findings.has_doubts);
    }
    QVERIFY(!parsed(input("title-newest-first.csv")).findings.has_doubts);
  }

  static void what_settles_a_guess_may_come_late() {
    const QByteArray start = "date;x;y\n" + QByteArray("01/02/2024;1;\n").repeated(5000);
    const Path path = parsed(start + "01/13/2024;1,5;7\n").paths.at(0);
    QCOMPARE(format_time(path.times.front(), true), "2024-01-02");
    VERIFY_CLOSE(path.points.bottomRows(2), path_of({{1, 7}, {1.5, 7}}).points, 0);
    QCOMPARE(parsed(QByteArray("# a, 1, 2\n").repeated(500) + "1;2\n3;4\n").paths.at(0).channels(), 2);
  }

  static void epoch_times_are_dates_in_any_unit() {
    const QByteArray text = "timestamp,x\n1700000000,0\n1700000001500,1\n1700000002000000000,2\n";
    const Path path = parsed(text).paths.at(0);
    QVERIFY(path.times_are_dates &&
            path.times == (std::vector<double>{1700000000, 1700000001.5, 1700000002}));
    QVERIFY(!parsed(text, {.epoch = Epoch::kNone}).paths[0].times_are_dates);
    QCOMPARE(parsed("t,x\n-1500,0\n", {.epoch = Epoch::kMilliseconds}).paths[0].times.at(0), -1.5);
    VERIFY_CONTAINS(message_from([&] { parsed(text, {.epoch = Epoch::kSeconds}); }),
                    "line 3: column timestamp");
  }

  static void the_options_overrule_the_names() {
    const QByteArray text = "t,id,n\n3,1,0\n2,2,5\n";
    VERIFY_CLOSE(
        parsed(text, {.columns = {"t", "id"}, .time_column = "0", .id_column = "0"}).paths.at(0).points,
        path_of({{3, 1}, {2, 2}}).points, 0);
    QCOMPARE(parsed(text, {.columns = {"#1"}, .time_column = "n", .id_column = "0"}).paths.at(0).times,
             (std::vector<double>{0, 5}));
    QCOMPARE(parsed("1990,1991\n1,2\n", {.header_line = 1}).paths.at(0).channel_name(1), "1991");
    QCOMPARE(parsed("0,1,2\n0.123456789,1.0,2.0\n", {.header_line = 0}).paths.at(0).length(), 2);
    VERIFY_CONTAINS(message_from([&] { parsed(input("gap.csv"), {.gaps = Gaps::kRefuse}); }),
                    "gap on line 3");
  }

  static void the_rows_of_a_wide_table_may_differ_in_length() {
    const PathSet paths = parsed("a 1\nb 1 2 3\nc 4 5 6\nd 1 2 3 4\n", {.wide = true}).paths;
    QCOMPARE(paths.size(), 4U);
    QVERIFY(paths[0].length() == 1 && paths[3].length() == 4 && paths[3].label == "d");
    VERIFY_CONTAINS(
        message_from([] { parsed("1,2,7\n1,2,3,8\n1,2,7\n", {.wide = true, .label_column = "3"}); }),
        "line 2: the row has 4 fields");
  }

  static void reading_reports_its_progress_and_can_be_cancelled() {
    const std::string text = QByteArray("1.5,2.5\n").repeated(500'000).toStdString();
    std::vector<double> fractions;
    parse_paths(text, "a", {}, [&](double fraction) { return fractions.emplace_back(fraction) <= 1; });
    QVERIFY(std::ranges::is_sorted(fractions) && fractions.size() > 5 && fractions.back() > 0.7);
    QCOMPARE(
        message_from([&] { inspect_paths(text, "a", {}, [](double fraction) { return fraction < 0.5; }); }),
        "cancelled");
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::ReadTest)
#include "read_test.moc"
