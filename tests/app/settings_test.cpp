// The table of fields through each of its round trips, and the settings file.
#include "arguments/arguments.hpp"
#include "sigscope/settings_file.hpp"
#include "sigscope/tables.hpp"
#include "support/files.hpp"
#include "support/fixtures.hpp"

namespace sigscope::test {
namespace {

/// Between them, every field is set to something other than its default, where it applies.
std::vector<Options> unusual_options() {
  const Transforms all{true, true, false, 1,       1,         true,       -0.1,
                       true, true, true,  1.0 / 3, {-1.5, 2}, {0, 1e-300}};
  return {
      {.transforms = all,
       .static_kernel = {StaticKernelKind::kRationalQuadratic, 0.7, 2.5},
       .order_x = 0,
       .order_y = 3,
       .precision = Precision::kFloat32,
       .solver = Solver::kSeries,
       .degree = 12,
       .normalize = true,
       .device = Device::kCpu,
       .threads = 3},
      {.static_kernel = {.kind = StaticKernelKind::kPolynomial, .gamma = -2, .power = 5},
       .auto_scale = true,
       .tolerance = 1e-9},
      {.static_kernel = {.kind = StaticKernelKind::kFormula, .formula = KernelFormula("-sqrt(r2) / sigma")},
       .auto_sigma = true},
      {.transforms = {.increments = true, .lags = 4, .lag_step = 3},
       .levels = {2, {0, 1, 0.5}, true, true, true}},
      {}};
}

Options parsed(const std::vector<std::string>& words) {
  std::vector<const char*> line{"program", "file"};
  for (const std::string& word : words) {
    line.push_back(word.c_str());
  }
  const std::optional<app::Parsed> result = app::parse_arguments({"program", "", 1, 1, true, true}, {}, line);
  return result ? result->arguments.options : Options();
}

/// Two sets of other sizes and centres, so that each has its own statistics.
struct Sets {
  Folder folder;
  QString train = folder.write("train.csv", csv_of(random_walks(6, 1, 5)));
  QString test = folder.write("test.csv", csv_of(random_walks(3, 2, 3)));
  QString settings = folder.filePath("settings.json");
};

}  // namespace

class SettingsTest : public QObject {
  Q_OBJECT

 private slots:
  static void the_cases_here_set_every_field() {
    for (const Field& field : option_fields()) {
      const auto sets_it = [&](const Options& options) {
        return field.applies(options) && field.get(options) != field.get({});
      };
      QVERIFY2(std::ranges::any_of(unusual_options(), sets_it), field.name.c_str());
    }
  }

  static void each_field_comes_back_from_a_command_line() {
    for (const Options& options : unusual_options()) {
      QVERIFY(parsed(option_words(options)) == options);
    }
  }

  static void each_field_comes_back_from_json_and_a_settings_file() {
    const Folder folder;
    for (Options options : unusual_options()) {
      QVERIFY(options_from_json(options_as_json(options, Storage::kNowhere)) == options);
      const QString file =
          folder.write("settings.json", written([&](Output& output) { write_settings(output, options); }));
      options.device = Device::kAuto;
      options.threads = 0;
      QVERIFY(read_settings(file.toStdString()) == options);
      QVERIFY(parsed({"--settings", file.toStdString()}) == options);
    }
  }

  static void a_table_keeps_its_columns() {
    const QByteArray table =
        written([](Output& output) { Table().add_settings(unusual_options().front()).write(output); });
    QCOMPARE(table,
             "order_x,order_y,static,sigma,alpha,gamma,power,log,rebase,standardize,scale,basepoint,lead_lag,"
             "time,time_weight,solver,"
             "degree,precision,mean,deviation\n0,3,rq,0.7,2.5,1,3,true,true,true,-0.1,true,true,true,0."
             "3333333333333333,series,12,32,"
             "\"'-1.5,2\",\"0,1e-300\"\n");
  }

  static void levels_and_lags_have_columns_only_where_they_are_used() {
    const Csv table(written([](Output& output) {
      Table()
          .add_settings({.transforms = {.lags = 3}, .levels = {.highest = 4, .discrete = true}})
          .write(output);
    }));
    QCOMPARE(table.cell(0, "lags") + table.cell(0, "lag_step") + table.cell(0, "levels") +
                 table.cell(0, "discrete"),
             "314true");
    QVERIFY(!table.rows.front().contains("increments") && !table.rows.front().contains("level_weights"));
  }

  static void saved_settings_make_a_test_set_match_its_training_set() {
    const Sets sets;
    const ProgramRun own = run_cli({"gram", sets.train, "--standardize", "--scale", "auto", "--normalize",
                                    "--save-settings", sets.settings});
    QCOMPARE(own.status, 0);
    PathSet both = random_walks(3, 2, 3);
    both.push_back(random_walks(6, 1, 5).front());
    both.back().name = "known";
    const ProgramRun across = run_cli(
        {"gram", sets.folder.write("both.csv", csv_of(both)), sets.train, "--settings", sets.settings});
    QCOMPARE(Csv(across.output).rows.at(3).mid(1), Csv(own.output).rows.at(0).mid(1));
  }

  static void what_is_given_comes_before_the_file() {
    const Sets sets;
    const std::string file = sets.folder
                                 .write("some.json", R"({"format": "sigscope-settings", "version": 1,
        "settings": {"auto_scale": true, "tolerance": 1e-8, "time": true, "sigma": 2}})")
                                 .toStdString();
    const Options options = parsed({"--settings", file, "--scale", "3", "--order", "2"});
    QVERIFY(options == (Options{{.scale = 3, .time = true}, {.sigma = 2}, 2, 2}));
  }

  static void a_commands_own_defaults_give_way_to_the_file() {
    const Sets sets;
    const QString series = sets.folder.write("series.csv", csv_of(std::array{random_walk(90, 2, 1)}));
    const QStringList scan{"scan", series, "--window", "10", "--stride", "5"};
    const ProgramRun first =
        run_cli(scan + QStringList{"--no-time", "--static", "linear", "--save-settings", sets.settings});
    QCOMPARE(first.status, 0);
    QCOMPARE(run_cli(scan + QStringList{"--settings", sets.settings}).output, first.output);
  }

  static void a_flag_turns_off_what_the_file_turns_on() {
    const Sets sets;
    const QString series = sets.folder.write("series.csv", csv_of(std::array{random_walk(90, 2, 1)}));
    const QStringList scan{"scan", series, "--window", "10", "--stride", "5", "--sigma", "2"};
    const ProgramRun usual = run_cli(scan + QStringList{"--save-settings", sets.settings});
    const QStringList off{"--no-time", "--no-standardize"};
    const ProgramRun without = run_cli(scan + off + QStringList{"--tolerance", "1e-3"});
    QVERIFY(usual.status == 0 && without.status == 0 && without.output != usual.output);
    QCOMPARE(run_cli(scan + off + QStringList{"--settings", sets.settings}).output, without.output);
  }

  static void the_file_of_format_1_opens() {
    const Folder folder;
    const Options options =
        read_settings(folder.write("old.json", contents_of(":/settings-1.json")).toStdString());
    Options expected = unusual_options().front();
    copy_fields({"device", "threads"}, {}, expected);
    QVERIFY(options == expected);
  }

  static void the_file_of_format_2_opens() {
    const Folder folder;
    QVERIFY((read_settings(folder.write("old.json", contents_of(":/settings-2.json")).toStdString()) ==
             Options{.levels = {.highest = 3, .accumulate = true}}));
  }

  static void a_bad_file_is_refused_with_the_cause() {
    const Sets sets;
    const QByteArray start = R"({"format": "sigscope-settings", "version": 1, "settings": )";
    for (const auto& [text, cause] :
         {std::pair<QByteArray, const char*>{"a,b\n1,2\n", "not JSON"},
          {"[]", "not a SigScope settings file"},
          {R"({"format": "sigscope-settings", "version": 3})", "newer SigScope"},
          {start + R"({"sigam": 1}})", "no setting \"sigam\""},
          {start + R"({"sigma": "wide"}})", "\"sigma\" has a value of the wrong type"},
          {start + R"({"sigma": 0}})", "sigma must be"},
          {start + R"({"static": "gauss"}})", "\"gauss\" is not one of"},
          {start + R"({"sigma": 1e999}})", "out of range"},
          {start + QByteArray(100'000, '['), "nested"}}) {
      const ProgramRun run = run_cli({"gram", sets.train, "--settings", sets.folder.write("bad.json", text)});
      QCOMPARE(run.status, static_cast<int>(ErrorKind::kBadInput));
      VERIFY_CONTAINS(run.errors, "bad.json");
      VERIFY_CONTAINS(run.errors, cause);
    }
  }

  static void exported_settings_have_the_statistics() {
    const Sets sets;
    const QByteArray table = run_cli({"mmd", sets.train, sets.test, "--standardize", "--scale", "0.3",
                                      "--columns", "c1", "--time"})
                                 .output;
    const QStringList fixed{"--standardize", "--mean=" + Csv(table).cell(0, "mean").replace("'", ""),
                            "--deviation", Csv(table).cell(0, "deviation")};
    QCOMPARE(
        run_cli(QStringList{"mmd", sets.train, sets.test, "--scale", "0.3", "--columns", "c1", "--time"} +
                fixed)
            .output,
        table);
  }
};

}  // namespace sigscope::test

QTEST_GUILESS_MAIN(sigscope::test::SettingsTest)
#include "settings_test.moc"
