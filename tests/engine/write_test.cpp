#include "sigscope/write.hpp"

#include <sys/resource.h>

#include <QFile>
#include <QScopeGuard>
#include <csignal>
#include <cstring>

#include "sigscope/read.hpp"
#include "sigscope/tables.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {

class WriteTest : public QObject {
  Q_OBJECT

 private slots:
  static void paths_read_back_exactly() {
    PathSet paths;
    for (const char* name : {"=1+1", "'=kept", "a, \"b\"\nc", " padded ", "-5", "#1", "Zo\u00eb"}) {
      paths.push_back(random_walk(3, 2, static_cast<unsigned>(paths.size()), 1e-7));
      paths.back().name = paths.back().label = name;
      paths.back().channel_names = {"@x", "y; right"};
      paths.back().times = {-86400, 1700000000, 1700000000.25};
      paths.back().times_are_dates = true;
    }
    paths.back().times.clear();
    const QByteArray text = written([&](Output& output) { write_paths(output, paths); });
    QVERIFY(text.startsWith("path,point,time,label,'@x,\"y; right\"\n'=1+1,0,1969-12-31,'=1+1,"));

    const PathSet again = parse_table(text.toStdString(), "again").paths;
    QCOMPARE(again.size(), paths.size());
    for (std::size_t index = 0; index < paths.size(); ++index) {
      VERIFY_CLOSE(again[index].points, paths[index].points, 0);
      QCOMPARE(again[index].name, paths[index].name);
      QCOMPARE(again[index].label, paths[index].label);
      QCOMPARE(again[index].times, paths[index].times);
      QCOMPARE(again[index].channel_names, paths[index].channel_names);
    }
  }

  static void paths_that_share_a_name_stay_apart() {
    const PathSet paths(4, path_of({{1}, {2}}));
    QCOMPARE(parse_table(written([&](Output& output) { write_paths(output, paths); }).toStdString(), "")
                 .paths.size(),
             4U);
  }

  static void npy_has_an_aligned_header_and_row_major_values() {
    const RowMatrix matrix{{1, 2, 3}, {4, 5, 6}};
    const QByteArray bytes = written([&](Output& output) { write_matrix(output, matrix, Format::kNpy); });
    QCOMPARE(bytes.size(), 128 + 48);
    QVERIFY(bytes.startsWith(QByteArray("\x93NUMPY\x01\x00\x76\x00", 10) +
                             "{'descr': '<f8', 'fortran_order': False, 'shape': (2, 3,), }"));
    QCOMPARE(std::memcmp(bytes.constData() + 128, static_cast<const void*>(matrix.data()), 48), 0);
  }

  static void a_failed_write_leaves_the_old_file_whole() {
    const Folder folder;
    const QString file = folder.write("grid.csv", "precious");
    rlimit original{};
    getrlimit(RLIMIT_FSIZE, &original);
    std::signal(SIGXFSZ, SIG_IGN);
    const QString message = message_from([&] {
      const rlimit small{1000, original.rlim_max};
      setrlimit(RLIMIT_FSIZE, &small);
      const auto restore = qScopeGuard([&] { setrlimit(RLIMIT_FSIZE, &original); });
      Output output(file.toStdString());
      write_matrix(output, random_gram(50, 50, 1));
      output.commit();
    });
    VERIFY_CONTAINS(message, "grid.csv: File too large");
    QCOMPARE(contents_of(file), "precious");
    QCOMPARE(folder.entries(), QStringList{"grid.csv"});
  }

  static void settings_include_the_fitted_statistics() {
    Table table;
    table.add_settings({.transforms = {.standardize = true, .mean = {1.5, -2}, .deviation = {3, 0.25}}});
    const QByteArray text = written([&](Output& output) { table.write(output); });
    VERIFY_CONTAINS(text, ",mean,deviation\n");
    VERIFY_CONTAINS(text, R"(,"1.5,-2","3,0.25")");
  }

  static void a_missing_folder_is_named() {
    VERIFY_CONTAINS(message_from([] { const Output output("/no/such/out.csv"); }),
                    "/no/such/out.csv: No such file");
  }

  static void replacing_a_file_keeps_its_links_and_permissions() {
    const Folder folder;
    const QString file = folder.write("real.csv", "old");
    QFile::setPermissions(file, QFile::ReadOwner | QFile::WriteOwner);
    QVERIFY(QFile::link(file, folder.filePath("link.csv")));
    Output output(folder.filePath("link.csv").toStdString());
    output.write("new");
    QCOMPARE(contents_of(file), "old");
    output.commit();
    QCOMPARE(contents_of(file), "new");
    QVERIFY(!QFile::permissions(file).testFlag(QFile::ReadOther));
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::WriteTest)
#include "write_test.moc"
