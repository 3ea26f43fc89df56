#include "arguments/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <cmath>
#include <iostream>
#include <utility>

#include "arguments/option_list.hpp"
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
  return command.add_option(option.name)->expected(1)->each(named_set)->type_name(option.form);
}

void add_options(CLI::App& command, const Syntax& syntax, Arguments& arguments) {
  if (syntax.most_files > 0) {
    command
        .add_option("files", arguments.files,
                    syntax.most_files == 1 ? "A table, or an .npy, .npz, .ts, .arff or .gpx file"
                                           : "The files of X and of Y")
        ->type_name("FILE");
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
void note_idle_parameters(const CLI::App& command, const StaticKernel& kernel) {
  const bool is_polynomial = kernel.kind == StaticKernelKind::kPolynomial;
  for (const auto& [name, applies, example] :
       {std::tuple{"--sigma", kernel.has_width(), "rbf"},
        {"--alpha", kernel.kind == StaticKernelKind::kRationalQuadratic, "rq"},
        {"--gamma", is_polynomial, "poly"},
        {"--power", is_polynomial, "poly"}}) {
    if (!applies && command.count(name) > 0) {
      std::cerr << fmt::format("note: {} has no effect on the {} kernel; it goes with --static {}\n", name,
                               name_of(kernel.kind), example);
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
    std::cerr << "note: --degree has no effect, as --solver auto chooses each pair's\n";
  }
  if (command.count("--tolerance") > 0 && options.tolerance <= 0) {
    refuse("--tolerance must be above 0");
  }
  options.solver = has_degree ? options.solver.value_or(Solver::kSeries) : options.solver;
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
  copy_fields(names, read_settings(arguments.settings_file), arguments.options);
  arguments.given.merge(names);
}

/// For a command with settings of its own: those, where the user has given no others.
Options completed(const Arguments& arguments, const Options& usual) {
  FieldNames open{"standardize", "time", "time_weight"};
  std::erase_if(open, [&](const std::string& name) { return arguments.given.contains(name); });
  Options options = arguments.options;
  copy_fields(open, usual, options);
  const bool has_width = options.static_kernel.has_width();
  (has_width ? options.auto_sigma : options.auto_scale) |=
      !arguments.given.contains(has_width ? "sigma" : "scale");
  return options;
}

/// The classifier searches whatever is not given.
void settle_classifier(const CLI::App& /*command*/, Arguments& arguments) {
  ClassifyRequest& request = arguments.classifying;
  Options& options = arguments.options;
  const FieldNames& given = arguments.given;
  options.transforms.standardize =
      (given.contains("standardize") ? options : request.options).transforms.standardize;
  request.options = options;
  request.searches_width = !given.contains(options.static_kernel.has_width() ? "sigma" : "scale");
  request.searches_time = !given.contains("time");
  request.searches_basepoint = !given.contains("basepoint");
}

void settle_fit(const CLI::App& /*command*/, Arguments& arguments) {
  arguments.fitting.options = completed(arguments, arguments.fitting.options);
}

void settle_trend(const CLI::App& command, Arguments& arguments) {
  if ((arguments.trend.growth == Growth::kLogistic) != (command.count("--cap") > 0)) {
    refuse("--growth logistic and --cap go together");
  }
  // A filled gap would count as an observation.
  arguments.reading.gaps = command.count("--gaps") > 0 ? arguments.reading.gaps : Gaps::kDrop;
  arguments.reading.keeps_point_numbers = true;
}

void settle_scan(const CLI::App& /*command*/, Arguments& arguments) {
  if (!arguments.window && arguments.query_file.empty()) {
    refuse("scan needs --window, or a --query whose length it takes");
  }
  if (arguments.window.value_or(2) < 2 || arguments.stride.value_or(1) < 1) {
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
  request = {{},
             std::exchange(arguments.window, {}).value_or(0),
             arguments.stride.value_or(0),
             request.points,
             options};
}

void complete(const CLI::App& command, const Syntax& syntax, Arguments& arguments) {
  const auto files = static_cast<int>(arguments.files.size());
  if (files < syntax.fewest_files || files > syntax.most_files) {
    refuse(fmt::format("{} takes {}{} file{}, not {}", syntax.name,
                       syntax.fewest_files < syntax.most_files ? "up to " : "", syntax.most_files,
                       syntax.most_files == 1 ? "" : "s", files));
  }
  if (!arguments.query_file.empty()) {
    arguments.files.push_back(arguments.query_file);
    // One range is the series'. A second is the query's, which can so be cut from the same file.
    arguments.ranges.resize(arguments.ranges.size() == 1 ? 2 : arguments.ranges.size());
  }
  if (arguments.ranges.size() > std::max<std::size_t>(arguments.files.size(), 1)) {
    refuse("--range is given more often than there are files");
  }
  Options& options = arguments.options;
  const bool has_own_settings =
      syntax.extras == Extras::kClassifier || syntax.extras == Extras::kScan || syntax.extras == Extras::kFit;
  if (!arguments.settings_file.empty()) {
    add_saved_settings(arguments);
  }
  if (has_own_settings && !arguments.given.contains("static")) {
    options.static_kernel.kind = StaticKernelKind::kRbf;
  }
  if (options.auto_sigma && !options.static_kernel.has_width()) {
    refuse(
        fmt::format("--sigma auto needs a static kernel that has a width, such as --static rbf; {} has none",
                    name_of(options.static_kernel.kind)));
  }
  if (syntax.most_files > 0 && syntax.extras != Extras::kTrend) {
    note_idle_parameters(command, options.static_kernel);
  }
  if (syntax.solves) {
    settle_solver(command, arguments);
  }
  using Settle = void (*)(const CLI::App&, Arguments&);
  const std::map<Extras, Settle> settlers{{Extras::kClassifier, settle_classifier},
                                          {Extras::kScan, settle_scan},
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

std::string options_for(const Remedy& remedy) {
  // From a scale that no remedy has, so that 1 is spelled too.
  const Options before{.transforms = {.scale = 0}};
  Options after = before;
  after.apply(remedy);
  return fmt::to_string(fmt::join(option_words(after, before), " "));
}

}  // namespace sigscope::app
