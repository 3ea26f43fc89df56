// What the commands do about accuracy, and about work that is larger than memory.
#include <sys/resource.h>

#include <cmath>

#include "sigscope/sets.hpp"
#include "sigscope/time_left.hpp"
#include "sigscope/write.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

struct Inputs {
  Folder folder;

  [[nodiscard]] QString file(const QString& name) const {
    return folder.write(name, contents_of(":/inputs/" + name));
  }
  [[nodiscard]] QString file(const QString& name, const PathSet& paths) const {
    return folder.write(
        name, written([&](Output& output) { write_paths(output, paths, format_of(name.toStdString())); }));
  }
};

ProgramRun solved(const QStringList& arguments, const std::function<void()>& prepare = {}) {
  return run_cli(arguments + QStringList{"--device", QString::fromUtf8(name_of(current_device()))}, prepare);
}

RowMatrix matrix_in(const QByteArray& text) {
  const Csv csv(text);
  return RowMatrix::NullaryExpr(
      csv.rows.size(), csv.rows.value(0).size(),
      [&](Eigen::Index row, Eigen::Index column) { return csv.rows[row][column].toDouble(); });
}

/// Straight lines, whose kernels are Bessel functions of the product of their lengths.
PathSet lines(int count, double longest) {
  PathSet paths;
  for (int index = 1; index <= count; ++index) {
    paths.push_back(path_of({{0, 0}, {longest * index / count, 0}}));
  }
  return paths;
}

void limit_memory() {
  const rlimit limit{400'000'000, 400'000'000};
  setrlimit(RLIMIT_DATA, &limit);
}

}  // namespace

class AccuracyCommandsTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void there_and_back_is_1_but_for_the_rounding_that_is_stated() {
    const Inputs inputs;
    const QString path = inputs.file("there-and-back.csv");
    const ProgramRun run = solved({"kernel", path, path, "--error"});
    const double error = std::abs(Csv(run.output).number(0, "kernel") - 1);
    QVERIFY(error < 2e-5 && error <= Csv(run.output).number(0, "error") &&
            Csv(run.output).number(0, "error") < 2e-5);
    VERIFY_CONTAINS(run.errors, "rounding leaves an error");
    QCOMPARE(solved({"kernel", path, path, "--tolerance", "1e-6"}).status,
             static_cast<int>(ErrorKind::kNumerical));

    const ProgramRun at_order = solved({"kernel", path, path, "--order", "0"});
    VERIFY_CLOSE(Csv(at_order.output).number(0, "kernel"), 260151.88, 1e-6);
    VERIFY_CONTAINS(at_order.errors,
                    "the order is too low for these paths: the result is off by more than its own size (try "
                    "--solver auto)");
  }

  static void a_result_lost_to_rounding_is_refused_with_a_scale_that_works() {
    const Inputs inputs;
    const QString path = inputs.file("there-and-back.csv");
    const ProgramRun refused = solved({"kernel", path, path, "--scale", "2"});
    QCOMPARE(refused.status, static_cast<int>(ErrorKind::kNumerical));
    const QString scale = refused.errors.section("try --scale ", 1).section(')', 0, 0);
    VERIFY_CLOSE(Csv(solved({"kernel", path, path, "--scale", scale}).output).number(0, "kernel"), 1.0, 1e-6);
  }

  static void a_tolerance_holds_for_every_entry() {
    const Inputs inputs;
    const QStringList gram{"gram", inputs.file("crossed-x.csv"), inputs.file("crossed-y.csv")};
    const RowMatrix truth{{1, 46.737551292637}, {46.737551292637, 1}};
    VERIFY_CLOSE(matrix_in(solved(gram + QStringList{"--tolerance", "1e-10"}).output), truth, 1e-10);
    VERIFY_CLOSE(matrix_in(solved(gram + QStringList{"--tolerance", "1e-4", "--solver", "fd"}).output), truth,
                 1e-4);
  }

  static void a_tolerance_holds_for_the_gradient() {
    const Inputs inputs;
    for (const char* solver : {"auto", "fd"}) {
      const Csv rows(solved({"gradient", inputs.file("gradient-x.csv"), inputs.file("gradient-y.csv"),
                             "--tolerance", "1e-3", "--solver", solver})
                         .output);
      VERIFY_CLOSE(Eigen::Vector2d(rows.number(0, "a"), rows.number(0, "b")),
                   Eigen::Vector2d(2.1559907, -1.0685460), 1e-2);
    }
  }

  static void one_jump_neither_slows_nor_changes_the_other_entries() {
    const Inputs inputs;
    const PathSet paths = read_paths(inputs.file("one-jump.npy").toStdString()).paths;
    PathSet others = paths;
    const auto has_jump = [](const Path& path) {
      return (path.points.bottomRows(31) - path.points.topRows(31)).cwiseAbs().maxCoeff() > 5;
    };
    QCOMPARE(std::erase_if(others, has_jump), 1U);
    const PathSet jump{*std::ranges::find_if(paths, has_jump)};
    std::vector<Eigen::Index> places;
    for (Eigen::Index place = 0; place < std::ssize(paths); ++place) {
      places.insert(places.end(), has_jump(paths[place]) ? 0 : 1, place);
    }
    for (const Options& options : {Options{.solver = Solver::kSeries}, Options()}) {
      const SetResult with = solve_gram(paths, {on_device(options)});
      const SetResult without = solve_gram(others, {on_device(options)});
      QVERIFY(RowMatrix(with.values(places, places)) == without.values);
      const double own_cells = solve_gram(jump, paths, {on_device(options)}).summary.cells;
      QVERIFY(with.summary.cells < 1.05 * without.summary.cells + own_cells);
      QVERIFY(options.solver == Solver::kSeries || with.summary.cells < 2 * without.summary.cells);
    }
  }

  static void an_order_is_warned_of_only_past_one_per_cent() {
    const Inputs inputs;
    const QString set = inputs.file("lines.csv", lines(50, 3));
    for (const char* order : {"0", "1", "2", "3", "4"}) {
      const ProgramRun run = solved({"gram", set, "--order", order});
      const double error = std::abs(matrix_in(run.output)(49, 49) / std::cyl_bessel_i(0, 6) - 1);
      QCOMPARE(run.errors.contains("order is too low"), error > 0.01);
    }
    QVERIFY(!solved({"gram", set, "--scale", "auto"}).errors.contains("warning"));
  }

  static void gram_mmd_and_score_state_their_errors() {
    const Inputs inputs;
    const QString x = inputs.file("x.csv", random_walks(5, 1));
    const QString y = inputs.file("y.csv", random_walks(4, 2, 1.5));
    const QStringList rough{"--order", "0", "--error"};
    const QStringList exact{"--degree", "16"};
    for (const auto& [command, column] : {std::pair{"mmd", "mmd2"}, {"score", "score"}}) {
      const Csv table(solved(QStringList{command, x, y} + rough).output);
      const double truth = Csv(solved(QStringList{command, x, y} + exact).output).number(0, column);
      VERIFY_CLOSE(table.number(0, "error"), std::abs(table.number(0, column) - truth), 1e-4);
    }
    const ProgramRun gram =
        solved(QStringList{"gram", x, y, "--errors", inputs.folder.filePath("errors.csv")} + rough);
    const RowMatrix errors =
        (matrix_in(gram.output) - matrix_in(solved(QStringList{"gram", x, y} + exact).output)).cwiseAbs();
    VERIFY_CLOSE(matrix_in(contents_of(inputs.folder.filePath("errors.csv"))), errors, 1e-6);
    VERIFY_CONTAINS(gram.errors, "the largest error is " + QString::number(errors.maxCoeff(), 'g', 2));
  }

  static void overflow_under_auto_is_not_answered_with_auto() {
    const Inputs inputs;
    PathSet paths = lines(40, 1);
    paths[17].points *= 1e4;
    const QString set = inputs.file("outlier.csv", paths);
    const ProgramRun refused = solved({"gram", set, "--scale", "auto"});
    QVERIFY(refused.status == static_cast<int>(ErrorKind::kNumerical) &&
            !refused.errors.contains("try --scale auto"));
    QCOMPARE(
        solved({"gram", set, "--scale", refused.errors.section("try --scale ", 1).section(')', 0, 0)}).status,
        0);
  }

  static void sets_larger_than_memory_are_streamed() {
#if defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)
    QSKIP("a sanitizer cannot start under a limit on memory");
#endif
    if (current_device() == Device::kCuda) {
      QSKIP("CUDA cannot start under a limit on memory");
    }
    constexpr int kCount = 7200;  // 415 MB of kernels.
    const Inputs inputs;
    const QString set = inputs.file("lines.npy", lines(kCount, 0.1));
    const QString matrix = inputs.folder.filePath("gram.npy");
    const QStringList quick{"--threads", "2", "--order", "0"};
    VERIFY_CONTAINS(solved(QStringList{"gram", set} + quick, limit_memory).errors, "would hold 5000 x 5000");
    QCOMPARE(solved(QStringList{"gram", set, "-o", matrix} + quick, limit_memory).status, 0);
    QFile file(matrix);
    QVERIFY(file.open(QIODevice::ReadOnly));
    QCOMPARE(file.size(), 128 + qint64{8} * kCount * kCount);
    const auto entries =
        RowMatrix::Map(reinterpret_cast<const double*>(file.map(128, file.size() - 128)), kCount, kCount);
    for (const auto& [row, column] :
         {std::pair{0, 0}, {3, 7100}, {7100, 3}, {512, 511}, {5000, 6000}, {kCount - 1, kCount - 1}}) {
      VERIFY_CLOSE(entries(row, column),
                   std::cyl_bessel_i(0, 0.2 * std::sqrt((row + 1.0) * (column + 1.0)) / kCount), 1e-7);
    }
    const QString half = inputs.file("half.npy", lines(kCount / 2, 0.2));
    const QString other = inputs.file("other.npy", lines(kCount / 2, 0.1));
    QCOMPARE(Csv(solved(QStringList{"mmd", half, other, "--permutations", "9"} + quick, limit_memory).output)
                 .number(0, "p_value"),
             0.1);
    QCOMPARE(
        solved(QStringList{"score", set, inputs.file("one.npy", lines(1, 1))} + quick, limit_memory).status,
        0);
  }

  static void the_time_left_follows_the_latest_stage() {
    using std::chrono::seconds;
    const auto start = TimeLeft::Clock::now();
    TimeLeft left;
    QVERIFY(!left.at(0, start) && !left.at(0, start + seconds(30)));
    VERIFY_CLOSE(left.at(0.1, start + seconds(40)).value_or(0), 90.0, 1e-9);
    QVERIFY(!left.at(0.05, start + seconds(50)));
    VERIFY_CLOSE(left.at(0.55, start + seconds(60)).value_or(0), 9.0, 1e-9);
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::AccuracyCommandsTest)
#include "accuracy_commands_test.moc"
