#include "arguments/arguments.hpp"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>

#include "arguments/option_list.hpp"
#include "arguments/reading_options.hpp"
#include "sigscope/levels.hpp"
#include "sigscope/settings_file.hpp"

namespace sigscope::app {
namespace {

/// The formula on a line of its own, with the mistake marked on the next.
std::string pointer_to(const FormulaError& error, std::string formula) {
  std::ranges::replace_if(formula, [](unsigned char letter) { return letter < ' '; }, ' ');
  return fmt::format("\n  {}\n  {:{}}{:^>{}}", formula, "", error.position(), "",
                     std::max<std::size_t>(error.length(), 1));
}

CLI::Option* declare(CLI::App& command, const Option& option) {
  if (option.form.empty()) {
    return command.add_flag_callback(option.name, [set = option.set] { set({}); });
  }
  const auto named_set = [option](const std::string& text) {
    try {
      option.set(text);
    } catch (const FormulaError& error) {
      refuse(option.name + ": " + error.what() + pointer_to(error, text));
    } catch (const Error& error) {
      refuse(option.name + ": " + error.what());
    }
  };
  CLI::Option* declared = command.add_option(option.name);
  return (option.takes_many ? declared->expected(1, -1)->allow_extra_args() : declared->expected(1))
      ->each(named_set)
      ->type_name(option.form);
}

void add_options(CLI::App& command, const Syntax& syntax, Arguments& arguments) {
  if (syntax.extras == Extras::kPrediction) {
    command.add_option("model", arguments.model_file, "A model that classify or regress saved")
        ->type_name("MODEL")
        ->required();
  }
  if (syntax.most_files > 0) {
    command
        .add_option("files", arguments.files,
                    syntax.most_files == 1 ? "A file of paths, a folder of them, or - for standard input"
                                           : "X and Y, each a file, a folder, or - for standard input")
        ->type_name("FILE");
  }
  if (syntax.most_files > 1) {
    command.footer(
        "An option for reading applies to both inputs. As --x-NAME or --y-NAME, it applies to one.");
  }
  for (const Option& option : options_of(syntax, arguments)) {
    CLI::Option* declared = declare(command, option)->description(option.help)->group(option.heading);
    if (!option.needs.empty()) {
      declared->needs(option.needs);
    }
    if (!option.excludes.empty()) {
      declared->excludes(option.excludes);
    }
    if (option.repeats) {
      declared->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
    }
  }
}

/// A parameter that would be ignored is more likely a slip than a wish.
void note_idle_parameters(const CLI::App& command, Arguments& arguments) {
  const StaticKernel& kernel = arguments.options.static_kernel;
  const bool is_polynomial = kernel.kind == StaticKernelKind::kPolynomial;
  for (const auto& [name, applies, example] :
       {std::tuple{"--sigma", kernel.has_width(), "rbf"},
        {"--alpha", kernel.kind == StaticKernelKind::kRationalQuadratic, "rq"},
        {"--gamma", is_polynomial, "poly"},
        {"--power", is_polynomial, "poly"}}) {
    if (!applies && command.count(name) > 0) {
      arguments.notes.push_back(fmt::format("{} has no effect on the {} kernel; it goes with --static {}",
                                            name, name_of(kernel.kind), example));
    }
  }
}

void settle_solver(const CLI::App& command, Arguments& arguments) {
  Options& options = arguments.options;
  const bool has_degree = command.count("--degree") > 0;
  if (has_degree && options.solver == Solver::kFiniteDifference) {
    refuse("--degree belongs to --solver series");
  }
  if (has_degree && options.solver == Solver::kAuto) {
    arguments.notes.emplace_back("--degree has no effect, as --solver auto chooses each pair's");
  }
  if (command.count("--tolerance") > 0 && options.tolerance <= 0) {
    refuse("--tolerance must be above 0");
  }
  options.solver = has_degree ? options.solver.value_or(Solver::kSeries) : options.solver;
}

void copy_unless_given(FieldNames names, const FieldNames& given, const Options& source, Options& target) {
  std::erase_if(names, [&](const std::string& name) { return given.contains(name); });
  copy_fields(names, source, target);
}

/// Where a learner is given some of the levels' options, the others stay as it would have them.
void complete_levels(Arguments& arguments) {
  FieldNames names{"discrete", "normalize_levels"};
  if (!arguments.options.levels.highest) {
    names.insert("levels");
  }
  copy_unless_given(names, arguments.given, {.levels = usual_levels()}, arguments.options);
}

void settle_levels(const CLI::App& command, const Syntax& syntax, Arguments& arguments) {
  Levels& levels = arguments.options.levels;
  if (!levels.highest && !levels.weights.empty()) {
    levels.highest = static_cast<int>(levels.weights.size()) - 1;
  }
  if (syntax.extras == Extras::kLevels) {
    levels = {.highest = levels.highest.value_or(LevelsRequest().highest),
              .discrete = levels.discrete,
              .accumulate = levels.accumulate};
  } else if (syntax.learns() && (levels != Levels() || arguments.given.contains("discrete") ||
                                 arguments.given.contains("normalize_levels"))) {
    complete_levels(arguments);
  } else if (!levels.highest && levels != Levels()) {
    const char* other = levels.accumulate ? "--accumulate" : "--normalize-levels";
    refuse(fmt::format("{} needs --levels", levels.discrete ? "--discrete" : other));
  }
  for (const char* name : {"--solver", "--degree", "--precision"}) {
    if (const CLI::Option* option = command.get_option_no_throw(name);
        levels.highest && option != nullptr && option->count() > 0) {
      arguments.notes.push_back(fmt::format("{} has no effect, as levels are exact sums in 64 bits", name));
    }
  }
}

/// The solver's settings go together, so that --order still means finite differences beside a file's
/// tolerance.
void add_saved_settings(Arguments& arguments) {
  const auto is_of_solver = [](const std::string& name) {
    return field_named(name).group == FieldGroup::kSolver;
  };
  const bool has_own_solver = std::ranges::any_of(arguments.given, is_of_solver);
  FieldNames names;
  for (const Field& field : option_fields()) {
    if (field.storage == Storage::kSettingsFiles && !arguments.given.contains(field.name) &&
        !(has_own_solver && is_of_solver(field.name))) {
      names.insert(field.name);
    }
  }
  std::vector<std::string> channels;
  copy_fields(names, read_settings(arguments.settings_file, &channels), arguments.options);
  if (names.contains("mean")) {
    for (Input& input : arguments.inputs) {
      input.saved_channels = channels;
    }
  }
  arguments.given.merge(names);
}

/// For a command with settings of its own: those, where the user has given no others.
Options completed(const Arguments& arguments, const Options& usual) {
  Options options = arguments.options;
  copy_unless_given({"standardize", "time", "time_weight"}, arguments.given, usual, options);
  const bool has_width = options.static_kernel.has_width();
  (has_width ? options.auto_sigma : options.auto_scale) |=
      !arguments.given.contains(has_width ? "sigma" : "scale");
  return options;
}

/// A learner searches whatever is not given.
void settle_learner(const CLI::App& /*command*/, Arguments& arguments) {
  ClassifyRequest& request = arguments.learning;
  Options& options = arguments.options;
  const FieldNames& given = arguments.given;
  options.transforms.standardize =
      (given.contains("standardize") ? options : request.options).transforms.standardize;
  request.options = options;
  request.searches_width = !given.contains(options.static_kernel.has_width() ? "sigma" : "scale");
  request.searches_time = !given.contains("time");
  request.searches_basepoint = !given.contains("basepoint");
  request.searches_increments = !given.contains("increments");
  request.searches_lags = !given.contains("lags");
  request.searches_accumulate = !given.contains("accumulate");
  request.searches_levels = !given.contains("levels");
}

void settle_fit(const CLI::App& /*command*/, Arguments& arguments) {
  arguments.fitting.options = completed(arguments, arguments.fitting.options);
}

void settle_trend(const CLI::App& command, Arguments& arguments) {
  if ((arguments.trend.growth == Growth::kLogistic) != (command.count("--cap") > 0)) {
    refuse("--growth logistic and --cap go together");
  }
  ReadOptions& reading = arguments.inputs.front().reading;
  reading.keeps_point_numbers = true;
  reading.used_channels = {arguments.trend_value.empty() ? "#1" : arguments.trend_value};
  for (const auto& [name, effect] : arguments.regressors) {
    reading.used_channels.push_back(name);
  }
}

void settle_scan(const CLI::App& /*command*/, Arguments& arguments) {
  const std::optional<std::int64_t> window = arguments.inputs.front().window;
  const std::optional<std::int64_t> stride = arguments.inputs.front().stride;
  for (Input& input : arguments.inputs) {
    input.window.reset();
  }
  if (!window && arguments.query_file.empty()) {
    refuse("scan needs --window, or a --query whose length it takes");
  }
  if (window.value_or(2) < 2 || stride.value_or(1) < 1) {
    refuse("--window must be at least 2, and --stride at least 1");
  }
  if (const double threshold = arguments.scan_report.threshold;
      std::isnan(threshold) || threshold < 0 || threshold > 1) {
    refuse(fmt::format("--threshold must be from 0 to 1, like the scores, not {}", threshold));
  }
  ScanRequest& request = arguments.scanning;
  Options options = completed(arguments, request.options);
  options.transforms.rebase |=
      !arguments.given.contains("rebase") && scan_options(!arguments.query_file.empty()).transforms.rebase;
  request = {{}, window.value_or(0), stride.value_or(0), request.points, options};
}

void settle_changes(const CLI::App& /*command*/, Arguments& arguments) {
  Input& input = arguments.inputs.front();
  if (input.stride) {
    refuse("changes takes no --stride, as its windows must not overlap");
  }
  ChangeRequest& request = arguments.changing;
  request.window = std::exchange(input.window, std::nullopt).value_or(request.window);
  request.permutations = arguments.permutations;
  copy_unless_given({"lags", "sigma"}, arguments.given, request.options, arguments.options);
  request.options = arguments.options;
}

/// Such a command starts from the RBF kernel.
bool has_own_settings(const Syntax& syntax, const Arguments& arguments) {
  constexpr std::array kCommands{Extras::kScan, Extras::kChanges, Extras::kFit, Extras::kNeighbours,
                                 Extras::kClusters};
  return arguments.aggregates || syntax.learns() || std::ranges::count(kCommands, syntax.extras) > 0;
}

void complete(const CLI::App& command, const Syntax& syntax, Arguments& arguments) {
  settle_inputs(syntax, arguments);
  Options& options = arguments.options;
  if (!arguments.settings_file.empty()) {
    add_saved_settings(arguments);
  }
  if (has_own_settings(syntax, arguments) && !arguments.given.contains("static")) {
    options.static_kernel.kind = StaticKernelKind::kRbf;
  }
  if (options.auto_sigma && !options.static_kernel.has_width()) {
    refuse(
        fmt::format("--sigma auto needs a static kernel that has a width, such as --static rbf; {} has none",
                    name_of(options.static_kernel.kind)));
  }
  if (syntax.has_kernel()) {
    note_idle_parameters(command, arguments);
  }
  settle_levels(command, syntax, arguments);
  if (syntax.solves) {
    settle_solver(command, arguments);
  }
  using Settle = void (*)(const CLI::App&, Arguments&);
  const std::map<Extras, Settle> settlers{{Extras::kClassifier, settle_learner},
                                          {Extras::kRegression, settle_learner},
                                          {Extras::kScan, settle_scan},
                                          {Extras::kChanges, settle_changes},
                                          {Extras::kFit, settle_fit},
                                          {Extras::kTrend, settle_trend}};
  if (settlers.contains(syntax.extras)) {
    settlers.at(syntax.extras)(command, arguments);
  }
  options.validate();
  arguments.permutations.validate();
}

}  // namespace

std::optional<Parsed> parse_arguments(const Syntax& program, std::span<const Syntax> commands,
                                      std::span<const char* const> words) {
  Parsed parsed;
  CLI::App parser(program.description, program.name);
  parser.set_version_flag("--version", SIGSCOPE_VERSION);
  parser.require_subcommand(0, 1);
  add_options(parser, program, parsed.arguments);
  std::vector<std::string_view> names;
  for (const Syntax& syntax : commands) {
    add_options(*parser.add_subcommand(syntax.name, syntax.description)->group("Commands"), syntax,
                parsed.arguments);
    names.emplace_back(syntax.name);
  }
  const bool has_word = words.size() > 1 && *words[1] != '-';
  if (!commands.empty() &&
      (words.size() == 1 || (has_word && std::ranges::find(names, words[1]) == names.end()))) {
    refuse(fmt::format("the first word must be a command: {}. See --help", fmt::join(names, ", ")));
  }
  try {
    parser.parse(static_cast<int>(words.size()), words.data());
  } catch (const CLI::Success& request) {
    parser.exit(request);
    return std::nullopt;
  } catch (const CLI::ParseError& error) {
    refuse(fmt::format("{}. See --help", error.what()));
  }
  if (commands.empty()) {
    complete(parser, program, parsed.arguments);
  } else if (parser.get_subcommands().empty()) {
    refuse("a command is needed. See --help");
  } else {
    const CLI::App& command = *parser.get_subcommands().front();
    parsed.command = static_cast<std::size_t>(std::ranges::find(names, command.get_name()) - names.begin());
    complete(command, commands[parsed.command], parsed.arguments);
  }
  return parsed;
}

std::string with_remedy(const std::string& message, const Remedy& remedy) {
  if (remedy.empty()) {
    return message;
  }
  // From a scale that no remedy has, so that 1 is spelled too.
  const Options before{.transforms = {.scale = 0}};
  Options after = before;
  after.apply(remedy);
  return fmt::format("{} (try {})", message, fmt::join(option_words(after, before), " "));
}

}  // namespace sigscope::app
