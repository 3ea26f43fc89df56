// Tables and series that come packed or encoded, in JSON or in a workbook.
#include <QDir>

#include "support/array_files.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"
#include "support/reading.hpp"

namespace sigscope::test {
namespace {

using namespace std::string_literals;

constexpr const char* kHeaderRow =
    "<row r='2'><c r='B2' t='s'><v>0</v></c><c r='C2' t='s'><v>1</v></c><c r='D2' t='inlineStr'><is><t>y, "
    "z</t></is></c></row>";

std::string sheet_row(int row, const char* time, int style, const char* cells) {
  return QString("<row r='%1'><c r='B%1' s='%2'><v>%3</v></c>%4</row>")
      .arg(row)
      .arg(style)
      .arg(time, cells)
      .toStdString();
}

ReadResult read_folder(const Folder& folder, const ReadOptions& options = {}) {
  return read_paths(folder.path().toStdString(), options);
}

}  // namespace

class ContainersTest : public QObject {
  Q_OBJECT

 private slots:
  static void gzip_holds_any_format() {
    QCOMPARE(outline_of(layout_file("table.csv.gz"), {}, ".csv.gz"), "f x|y: 1,2 3,4");
    QCOMPARE(outline_of(gzipped("x\n1\n") + gzipped("2\n") + std::string(9, '\0')), "f x: 1 2");
    QCOMPARE(outline_of(gzipped(npy_file("(2,)", {1, 2}))), "f c1: 1 2");
    QCOMPARE(outline_of(gzipped("@data\n1,2"), {}, ".TS.GZ"), "0 c1: 1 2");
    const std::string packed = gzipped("x\n1\n2\n");
    VERIFY_CONTAINS(outline_of(packed.substr(0, packed.size() - 3)), "the gzip data are cut short");
    VERIFY_CONTAINS(outline_of(packed.substr(0, packed.size() - 8) + "12345678"),
                    "the gzip data are damaged");
  }

  static void a_mark_or_the_option_names_the_encoding() {
    QCOMPARE(outline_of(layout_file("utf-16.txt"), {.encoding = "latin1"}),
             "f Value: 2024-01-02=1.5 2024-01-03=2.5");
    QCOMPARE(outline_of("\0\0\xFE\xFF\0\0\0\xE9\0\0\0\n\0\0\0001"s), "f é: 1");
    const std::string western = layout_file("windows-1252.csv");
    QCOMPARE(outline_of(western),
             "f, line 2: this is not UTF-8 text; name its encoding, as in --encoding windows-1252");
    QCOMPARE(outline_of(western, {.encoding = "windows-1252"}),
             "f Preis|Menge: 2024-01-12=1.5,3 2024-01-13=2.5,4");
    QCOMPARE(outline_of("\x89\xBF\n1\n", {.encoding = "Shift_JIS"}), "f 価: 1");
    VERIFY_CONTAINS(outline_of("1\n", {.encoding = "elvish"}), "there is no encoding \"elvish\"");
    QCOMPARE(outline_of("<?xml version='1.0' encoding='ISO-8859-1'?><gpx><rte><name>\xE9</name><rtept "
                        "lat='1' lon='2'/></rte></gpx>"),
             "é east|north: 0,0");
  }

  static void invalid_text_is_refused_with_its_line() {
    const std::string lines = QByteArray("1.5,é\r\n").repeated(100'000).toStdString();
    VERIFY_CONTAINS(outline_of(lines + "2,\xE9\n3,a\n"), "line 100001: this is not UTF-8");
    VERIFY_CONTAINS(outline_of("x\r1\r\xC3"), "line 3: this is not UTF-8");
    VERIFY_CONTAINS(outline_of("\xFF\xFEx\0\n\0\0\xD8x\0"s), "line 2: this is not UTF-16LE");
    VERIFY_CONTAINS(outline_of(layout_file("utf-16.txt").substr(2)), "line 1: this is not UTF-8");
  }

  static void a_preview_is_text_whatever_the_file_is() {
    QCOMPARE(preview_text(gzipped("a\xE9\n")), "a\uFFFD\n");
    QCOMPARE(preview_text("a\xE9", {.encoding = "latin1"}), "aé");
    QCOMPARE(preview_text(npy_file("(1,)", {1})), "");
  }

  static void other_formats_are_refused_by_name() {
    VERIFY_CONTAINS(outline_of("PAR1\x15\x04\0"s),
                    "a Parquet file, which is not read; in Python, pandas.read_parquet");
    VERIFY_CONTAINS(outline_of("\x89HDF\r\n\x1A\n\0"s), "an HDF5 file");
    VERIFY_CONTAINS(outline_of("MATLAB 7.3 MAT-file\0"s), "a MATLAB .mat file");
    VERIFY_CONTAINS(outline_of("\0\0\0\0\1"s, {}, ".mat"), "writematrix");
    QCOMPARE(outline_of("PAR1,PAR2\n1,2\n", {}, ".mat"), "f PAR1|PAR2: 1,2");
  }

  static void json_has_the_usual_layouts_data() {
    QTest::addColumn<QByteArray>("text");
    QTest::addColumn<QString>("expected");
    const auto add = [](const char* name, const char* text, const char* expected) {
      QTest::newRow(name) << QByteArray(text).replace('\'', '"') << expected;
    };
    add("values", "[1, 2.5e0, 4]", "f c1: 1 2.5 4");
    add("points", "[[1,2],[3,NaN],[5,8]]", "f c1|c2: 1,2 3,5 5,8");
    add("a point per line", "[1,2]\n[3,4]\n", "f c1|c2: 1,2 3,4");
    add("rows below a header", "[['x','NaN y'],[1,2]]", "f x|NaN y: 1,2");
    add("paths", "[[[1,2],[3,4],[5,9]],[[0,0],[1,1],[null,null]]]",
        "0 c1|c2: 1,2 3,4 5,9 / 1 c1|c2: 0,0 1,1");
    add("ragged lists", "[[1,2,3],[4,5]]", "0 c1: 1 2 3 / 1 c1: 4 5");
    add("strokes", "[[[0,1,2],[5,6,7]],[[1,2],[3,4]]]", "0 c1|c2: 0,5 1,6 2,7 / 1 c1|c2: 1,3 2,4");
    add("named paths", "{'a':[[1,2],[3,4]],'b':[[0,0],[1,1]]}", "a c1|c2: 1,2 3,4 / b c1|c2: 0,0 1,1");
    add("paths and labels", "{'X':[[1,2],[3,4]],'y':['a','b']}", "0[a] c1: 1 2 / 1[b] c1: 3 4");
    add("paths of points", "[[{'x':0,'y':1},{'y':5,'x':2}],[{'x':1,'y':1}]]", "0 x|y: 0,1 2,5 / 1 x|y: 1,1");
    add("records of points",
        "{'label':'u','name':'n','points':[{'x':0,'t':0},{'x':2,'t':9}]}\n{'name':'n','points':[{'x':1,'t':0}"
        "]}",
        "n 0[u] x: 0=0 9=2 / n 1 x: 0=1");
    add("records of lists",
        "[{'item_id':'a','start':'2020-01-01','target':[1,'NaN',3]},{'item_id':'b','target':[4]}]",
        "a target: 1 2 3 / b target: 4");
    add("a covariate", "[{'start':'2020','target':[1,2],'feat':[[7,8],[7,9]]}]", "0 target: 1 2");
    add("times beside points", "{'t':[0,2],'x':[[1,2],[3,4]]}", "f c1|c2: 0=1,2 2=3,4");
    add("a drawing with times",
        "{'word':'cat','drawing':[[[0,1],[5,6],[0,17]],[[3,4,9],[7,8,1],[50,60,70]]]}",
        "0[cat] x|y: 0=0,5 17=1,6 50=3,7 60=4,8 70=9,1");
    add("vectors", "[{'t':0,'at':[1,2],'a':{'x':7}},{'t':1,'at':[2,3],'a':{'x':8}}]",
        "f at.1|at.2|a.x: 0=1,2,7 1=2,3,8");
    add("records of several series",
        "[{'t':0,'co':'a','x':1},{'t':0,'co':'b','x':5},{'t':1,'co':'a','x':2},{'t':1,'co':'b','x':6}]",
        "a x: 0=1 1=2 / b x: 0=5 1=6");
    const char* dated = "f x: 2024-01-02=1.5 2024-01-03=2";
    add("records",
        R"([{'c':'#fff','date':'2024-01-03','x':2},{'x':'1.5','date':'2024-01-02','c':'a, \'b\'\n'}])",
        dated);
    add("lines", "{'date':1704153600000,'x':1.5}\r\n\r\n{'date':1704240000000,'x':2}", dated);
    add("columns", "{'lat':52.5,'units':{'x':'C'},'daily':{'time':['2024-01-02','2024-01-03'],'x':[1.5,2]}}",
        dated);
    add("pandas' columns", "{'x':{'1704153600000':1.5,'1704240000000':2}}", dated);
    add("pandas' index", "{'2024-01-02T00:00:00.000':{'x':1.5},'2024-01-03T00:00:00.000':{'x':2}}", dated);
    add("pandas' split", "{'columns':['x'],'index':[1704153600000,1704240000000],'data':[[1.5],[2]]}", dated);
    add("pandas' series", "{'0':1.5,'1':2}", "f value: 1.5 2");
    add("a page", "[{'page':1},[{'date':'2024-01-02','x':1.5},{'date':'2024-01-03','x':2}]]", dated);
    add("wrapped", "{'meta':{'count':2},'data':[{'date':'2024-01-02','x':1.5},{'date':'2024-01-03','x':2}]}",
        dated);
  }
  static void json_has_the_usual_layouts() {
    QFETCH(const QByteArray, text);
    QFETCH(const QString, expected);
    QCOMPARE(outline_of(text.toStdString()), expected);
  }

  static void a_drawing_is_a_path() {
    QCOMPARE(outline_of(layout_file("strokes.ndjson"), {}, ".ndjson"),
             "1[line] x|y: 0,5 11,16 20,25 35,20 50,0 / 2[line] x|y: 0,5 12,17 20,25 35,20 50,0 / 3[line] "
             "x|y: 0,5 13,18 20,25 35,20 50,0");
  }

  static void a_decimal_comma_is_of_jsons_strings_and_leaves_its_numbers() {
    QCOMPARE(outline_of(R"({"a":[1.125,2.5e-1],"b":["0,5","1,25"]})", {.decimal_mark = ','}),
             "f a|b: 1.125,0.5 0.25,1.25");
  }

  static void json_can_be_told_its_axes() {
    QCOMPARE(outline_of("[[1,2],[3,4]]", {.axes = {Axis::kPaths, Axis::kPoints}}), "0 c1: 1 2 / 1 c1: 3 4");
    QCOMPARE(outline_of("[[1,2],[3,4]]", {.axes = {Axis::kChannels, Axis::kPoints}}), "f c1|c2: 1,3 2,4");
    const std::string one = "[[[1,2,3,4],[5,6,7,8]]]";
    QVERIFY(parse_paths(one, "f").findings.has_doubts);
    QCOMPARE(outline_of(one, {.axes = {Axis::kPaths, Axis::kPoints, Axis::kChannels}}),
             "0 c1|c2|c3|c4: 1,2,3,4 5,6,7,8");
  }

  static void faulty_json_is_refused_with_line_and_cause() {
    for (const auto& [text, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {"[\n[1,2],\n[3,", "line 3: the JSON is damaged"},
             {"[]", "no numbers"},
             {R"({"a":"b"})", "no list of numbers"},
             {"[[1,2],\n[3,[4]]]", "line 2: this value is nested differently"},
             {"[[[1,2],[3,4]],\n[[1,2,3],[4,5,6],[7,8,9]]]", "line 2: a point has 3 values"},
             {"[[[1,2]],[]]", "path 1 has no values"},
             {"{\"x\":1}\n{\"x\":2}\n{\"x\":\"oops\"}", "line 3: column x holds \"oops\""},
             {std::string(100'000, '['), "nested more than 64 deep"}}) {
      VERIFY_CONTAINS(outline_of(text, {}, ".json"), cause);
    }
    QCOMPARE(outline_of("[Log]\nx,y\n1,2\n"), "f x|y: 1,2");
  }

  static void workbooks_of_other_programs_read_like_their_csv() {
    for (const char* name : {"openpyxl.xlsx", "xlsxwriter.xlsx"}) {
      QCOMPARE(outline_of(layout_file(name)),
               "f Open|Close: 2024-01-02=1.5,10.5 2024-01-03=2.5,11.3125 2024-01-04=3.25,12.125");
    }
  }

  static void a_cells_style_says_whether_it_is_a_date() {
    const auto sheet = [](const char* first, const char* second, int style) {
      return kHeaderRow + sheet_row(3, first, style, "<c s='3'><v>1.234</v></c><c><f>1+1</f><v>2</v></c>") +
             sheet_row(5, second, style, "<c><v>980</v></c><c t='e'><v>#N/A</v></c>");
    };
    const std::string dated = sheet("45293", "45293.416666666664", 1);
    QCOMPARE(outline_of(xlsx_file({{"a", dated}})), "f x|y, z: 2024-01-02=1.234,2 2024-01-02T10:00:00=980,2");
    QCOMPARE(outline_of(xlsx_file({{"a", dated}}, true), {.last_line = 4}), "f x|y, z: 2028-01-03=1.234,2");
    QCOMPARE(outline_of(xlsx_file({{"a", sheet("0.5", "1.5", 2)}})), "f x|y, z: 43200=1.234,2 129600=980,2");
  }

  static void a_merged_cell_counts_in_each_of_its_rows() {
    const std::string rows = sheet_row(1, "7", 0, "<c><v>1</v></c>") + "<row><c r='C2'><v>2</v></c></row>" +
                             sheet_row(3, "9", 0, "<c><v>3</v></c>");
    const char* merges = "</sheetData><mergeCells><mergeCell ref='B1:B2'/></mergeCells><sheetData>";
    QCOMPARE(outline_of(xlsx_file({{"a", rows + merges}})), "f c1|c2: 7,1 7,2 9,3");
  }

  static void the_first_sheet_of_numbers_is_read_unless_another_is_named() {
    const std::string book = xlsx_file({{"notes", kHeaderRow},
                                        {"a", sheet_row(1, "1", 0, "<c><v>2</v></c><c><v>3</v></c>")},
                                        {"b", sheet_row(1, "7", 0, "")}});
    const ReadResult result = parse_paths(book, "f");
    QCOMPARE(outline_of(result.paths), "f c1|c2|c3: 1,2,3");
    QCOMPARE(result.findings.sheets, (std::vector<std::string>{"notes", "a", "b"}));
    VERIFY_CONTAINS(notes_of(result), "read the sheet \"a\", of 3");
    QCOMPARE(outline_of(book, {.sheet = "B"}), "f c1: 7");
    VERIFY_CONTAINS(outline_of(book, {.sheet = "c"}), "the sheets are notes, a, b");
  }

  static void a_faulty_workbook_is_refused_with_the_cause() {
    const std::string sound = kHeaderRow + sheet_row(3, "1", 0, "<c><v>1</v></c><c><v>2</v></c>");
    for (const auto& [rows, cause] : std::initializer_list<std::pair<std::string, const char*>>{
             {sheet_row(7, "2", 0, "<c><f>C3</f><v/></c>"), "line 7: a formula has no stored result"},
             {sheet_row(7, "2", 0, "<c t='e'><v>#DIV/0!</v></c><c><v>2</v></c>"),
              "line 7: column x holds \"#DIV/0!\""},
             {sheet_row(7, "2", 0, "<c t='s'><v>9</v></c>"), "a cell's text is missing"},
             {sheet_row(1, "2", 0, ""), "out of order"},
             {"<row>", "is damaged"}}) {
      VERIFY_CONTAINS(outline_of(xlsx_file({{"a", sound + rows}})), cause);
    }
  }

  static void a_folder_is_a_set_labelled_by_its_subfolders() {
    const Folder folder;
    QVERIFY(QDir(folder.path()).mkpath("up") && QDir(folder.path()).mkpath("down") &&
            QDir(folder.path()).mkpath(".git"));
    for (const auto& [name, contents] : std::initializer_list<std::pair<const char*, std::string>>{
             {"up/1.csv", "x,y,who\n1,2,a\n"},
             {"down/1.csv", "Y,X,who\n4,3,b\n"},
             {"down/two.json.gz", gzipped(R"([[{"x":5,"y":6}],[{"x":7,"y":8}]])")},
             {"README.txt", "About"},
             {"plot.png", "\x89PNG"},
             {".git/a.csv", "z\n1\n"}}) {
      QVERIFY(!folder.write(name, QByteArray::fromStdString(contents)).isEmpty());
    }
    const ReadResult result = read_folder(folder);
    QCOMPARE(outline_of(result.paths),
             "down/1[down] Y|X: 4,3 / two/0[down] y|x: 6,5 / two/1[down] y|x: 8,7 / up/1[up] y|x: 2,1");
    VERIFY_CONTAINS(notes_of(result), "left out 2 files");
    VERIFY_CONTAINS(notes_of(result), "which holds text; likewise in 1 other file");
    QVERIFY(!folder.write("z.csv", "x\n1\n").isEmpty());
    VERIFY_CONTAINS(message_from([&] { read_folder(folder); }), "z.csv has 1 channel");
    QCOMPARE(read_folder(folder, {.columns = {"x"}}).paths.size(), 5U);
    VERIFY_CONTAINS(message_from([] { read_folder(Folder()); }), "a folder without any file");
  }

  static void files_whose_channels_clash_make_no_set() {
    const Folder folder;
    QVERIFY(!folder.write("1.csv", "a,b\n1,2\n").isEmpty() && !folder.write("2.csv", "b,c\n1,2\n").isEmpty());
    VERIFY_CONTAINS(message_from([&] { read_folder(folder); }), "2.csv");
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::ContainersTest)
#include "containers_test.moc"
