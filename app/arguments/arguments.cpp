#include "arguments/arguments.hpp"

#include <fmt/format.h>

#include <CLI/CLI.hpp>
#include <algorithm>
#include <charconv>
#include <functional>
#include <iostream>

namespace sigscope::app {
namespace {

[[noreturn]] void refuse(const std::string& message) {
  throw Error(ErrorKind::kInvalidOption, message);
}

/// Not the library's conversion, which follows the locale and reads 010 as octal.
template <class Number>
Number number_from(const std::string& text) {
  Number value{};
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  if (error != std::errc() || end != text.data() + text.size()) {
    refuse(fmt::format("\"{}\" is not a {}number", text, std::is_integral_v<Number> ? "whole " : ""));
  }
  return value;
}

template <class Value>
using Choices = std::vector<std::pair<std::string_view, Value>>;

template <class Value>
Value choice_from(const std::string& text, const Choices<Value>& choices) {
  std::vector<std::string_view> names;
  for (const auto& [name, value] : choices) {
    if (name == text) {
      return value;
    }
    names.push_back(name);
  }
  refuse(fmt::format("\"{}\" is not one of {}", text, fmt::join(names, " ")));
}

template <class Value, std::size_t kCount>
Value named_from(const std::string& text, const std::array<Value, kCount>& values) {
  Choices<Value> choices;
  choices.reserve(kCount);
  for (const Value value : values) {
    choices.emplace_back(name_of(value), value);
  }
  return choice_from(text, choices);
}

/// Adds options to a command under one heading of its help.
class Group {
 public:
  using Setter = std::function<void(const std::string&)>;

  Group(CLI::App& command, const char* heading) : command_(command), heading_(heading) {}

  CLI::Option* value(const std::string& name, const char* form, const char* help, const Setter& set) {
    const auto named_set = [name, set](const std::string& text) {
      try {
        set(text);
      } catch (const Error& error) {
        refuse(name + ": " + error.what());
      }
    };
    return command_.add_option(name)->description(help)->expected(1)->each(named_set)->type_name(form)->group(
        heading_);
  }
  template <class Number, class Target>
  CLI::Option* number(const std::string& name, Target& target, const char* help) {
    return value(name, std::is_integral_v<Number> ? "N" : "X", help,
                 [&target](const std::string& text) { target = number_from<Number>(text); });
  }
  void number_or_auto(const std::string& name, double& target, bool& automatic, const char* help) {
    value(name, "X|auto", help, [&target, &automatic](const std::string& text) {
      automatic = text == "auto";
      target = automatic ? 1 : number_from<double>(text);
    });
  }
  template <class Value, class Target>
  void choice(const std::string& name, Target& target, const char* help, const Choices<Value>& choices) {
    std::string form;
    for (const auto& any : choices) {
      form.append(form.empty() ? "" : "|").append(any.first);
    }
    value(name, form.c_str(), help,
          [&target, choices](const std::string& text) { target = choice_from(text, choices); });
  }
  template <class Target>
  CLI::Option* flag(const std::string& name, Target& target, const char* help, bool value = true) {
    return command_.add_flag_callback(name, [&target, value] { target = value; }, help)->group(heading_);
  }

 private:
  CLI::App& command_;
  std::string heading_;
};

std::vector<std::string> list_from(const std::string& text) {
  return CLI::detail::split(text, ',');
}

std::optional<std::size_t> line_from(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(number_from<std::size_t>(text));
}

void add_reading(CLI::App& command, Arguments& arguments) {
  Group group(command, "Reading");
  ReadOptions& reading = arguments.reading;
  group.value("--columns", "A,B", "The channels to keep, by name or number",
              [&](const std::string& text) { reading.columns = list_from(text); });
  group
      .value("--range", "FROM..TO", "Times, or else points from 0; twice for X and Y apart",
             [&](const std::string& text) { arguments.ranges.push_back(PathRange::parse(text)); })
      ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  CLI::Option* window =
      group.number<std::int64_t>("--window", arguments.window, "Cut each series into runs of N points");
  group.number<std::int64_t>("--stride", arguments.stride, "Start a run every N points (default 1)")
      ->needs(window);
  group.choice<Gaps>("--gaps", reading.gaps, "What to do with a point that has a gap (default fill)",
                     {{"fill", Gaps::kFill}, {"drop", Gaps::kDrop}, {"refuse", Gaps::kRefuse}});
  group.choice<FileFormat>("--format", reading.format, "Whatever the file's name and first bytes say",
                           {{"table", FileFormat::kTable},
                            {"npy", FileFormat::kNpy},
                            {"npz", FileFormat::kNpz},
                            {"ts", FileFormat::kTs},
                            {"arff", FileFormat::kArff},
                            {"gpx", FileFormat::kGpx}});
}

void add_table_layout(CLI::App& command, ReadOptions& reading) {
  Group group(command, "Reading tables");
  CLI::Option* wide = group.flag("--wide", reading.wide, "Each row is a path");
  group.flag("--long", reading.wide, "Each row is a point, even in a table like UCR's", false)
      ->excludes(wide);
  group.number<int>("--channels", reading.channels, "Channels interleaved in a row")->needs(wide);
  group.value("--time-column", "NAME", "The times, by name or number; 0 for none",
              [&](const std::string& text) { reading.time_column = text; });
  group.value("--id-column", "NAME", "The paths' names; 0 for none",
              [&](const std::string& text) { reading.id_column = text; });
  group.value("--label-column", "NAME", "The labels; 0 for none",
              [&](const std::string& text) { reading.label_column = text; });
  group.number<std::size_t>("--header", reading.header_line, "The header's line, from 1; 0 for none");
  group.value("--lines", "FROM..TO", "The lines that hold data; either end may be left open",
              [&](const std::string& text) {
                const PathRange range = PathRange::parse(text);
                reading.first_line = line_from(range.from);
                reading.last_line = line_from(range.to);
              });
  group.choice<char>("--separator", reading.separator, "Between the fields",
                     {{"comma", ','}, {"semicolon", ';'}, {"tab", '\t'}, {"bar", '|'}, {"space", ' '}});
  group.choice<char>("--decimal", reading.decimal_mark, "The decimal mark", {{"point", '.'}, {"comma", ','}});
  group.choice<DateOrder>("--dates", reading.date_order, "How to read 01/02/03",
                          {{"day-first", DateOrder::kDayFirst},
                           {"month-first", DateOrder::kMonthFirst},
                           {"year-first", DateOrder::kYearFirst}});
  group.choice<Epoch>("--epoch", reading.epoch, "The unit of times that count from 1970",
                      {{"none", Epoch::kNone},
                       {"s", Epoch::kSeconds},
                       {"ms", Epoch::kMilliseconds},
                       {"us", Epoch::kMicroseconds},
                       {"ns", Epoch::kNanoseconds}});
}

void add_array_layout(CLI::App& command, ReadOptions& reading) {
  Group group(command, "Reading NumPy arrays");
  group.value(
      "--axes", "A,B", "What each axis is, such as paths,channels,points", [&](const std::string& text) {
        for (const std::string& name : list_from(text)) {
          reading.axes.push_back(choice_from<Axis>(
              name, {{"paths", Axis::kPaths}, {"points", Axis::kPoints}, {"channels", Axis::kChannels}}));
        }
      });
  group.value("--arrays", "A,B",
              "Those of an .npz file that hold paths; --label-column and --time-column name the others",
              [&](const std::string& text) { reading.arrays = list_from(text); });
}

constexpr const char* kTransformsHeading = "Transforms, in the order applied";

void add_transforms(CLI::App& command, Options& options) {
  Group group(command, kTransformsHeading);
  Transforms& transforms = options.transforms;
  group.flag("--log", transforms.log, "Take logarithms");
  group.flag("--rebase", transforms.rebase, "Subtract each path's first point");
  group.flag("--standardize", transforms.standardize,
             "Give each channel mean 0 and deviation 1 over all paths");
  group.number_or_auto("--scale", transforms.scale, options.auto_scale, "Multiply the points");
  group.flag("--basepoint", transforms.basepoint, "Add a first point at the origin");
  group.flag("--lead-lag", transforms.lead_lag, "Pair each channel with itself a step ahead");
  group.flag("--time", transforms.time, "Add a channel that runs from 0 to the time weight");
  group.value("--time-weight", "X", "Default 1; implies --time", [&](const std::string& text) {
    transforms.time_weight = number_from<double>(text);
    transforms.time = true;
  });
}

void add_static_kernel(CLI::App& command, Options& options) {
  Group group(command, "Static kernel");
  StaticKernel& kernel = options.static_kernel;
  group.value("--static", "NAME", "linear (default), rbf, matern12, matern32, matern52, rq or poly",
              [&](const std::string& text) { kernel.kind = named_from(text, kStaticKernelKinds); });
  group.number_or_auto("--sigma", kernel.sigma, options.auto_sigma,
                       "The width; rbf is exp(-r^2/sigma) (default 1)");
  group.number<double>("--alpha", kernel.alpha, "For rq (default 1)");
  group.number<double>("--gamma", kernel.gamma, "For poly, (<x,y> + gamma)^power (default 1)");
  group.number<int>("--power", kernel.power, "For poly (default 3)");
}

void add_solver(CLI::App& command, Options& options) {
  Group group(command, "Solver");
  group.value("--order", "N[,M]",
              "Dyadic order, of both paths or of each (default 0, or chosen with an auto option)",
              [&](const std::string& text) {
                const std::size_t comma = text.find(',');
                options.order_x = number_from<int>(text.substr(0, comma));
                options.order_y =
                    comma == std::string::npos ? options.order_x : number_from<int>(text.substr(comma + 1));
              });
  group.value("--solver", "NAME", "fd (finite differences, the default) or series",
              [&](const std::string& text) { options.solver = named_from(text, kSolvers); });
  group.number<int>("--degree", options.degree,
                    "Of the series: 5, 8 (default), 12 or 16; implies --solver series");
  group
      .number<double>("--tolerance", options.tolerance,
                      "Choose the cheapest order or degree with at most this relative error")
      ->excludes("--degree");
}

void add_device(CLI::App& command, Options& options) {
  Group group(command, "Device");
  group.value("--precision", "BITS", "64 (default) or 32", [&](const std::string& text) {
    options.precision =
        choice_from<Precision>(text, {{"64", Precision::kFloat64}, {"32", Precision::kFloat32}});
  });
  group.value("--device", "NAME", "auto (default), cpu or cuda",
              [&](const std::string& text) { options.device = named_from(text, kDevices); });
  group.number<int>("--threads", options.threads, "CPU threads (default all)");
}

void add_options(CLI::App& command, const Syntax& syntax, Arguments& arguments) {
  if (syntax.most_files > 0) {
    command
        .add_option("files", arguments.files,
                    syntax.most_files == 1 ? "A table, or an .npy, .npz, .ts, .arff or .gpx file"
                                           : "The files of X and of Y")
        ->type_name("FILE");
    add_reading(command, arguments);
    add_table_layout(command, arguments.reading);
    add_array_layout(command, arguments.reading);
    add_transforms(command, arguments.options);
    add_static_kernel(command, arguments.options);
  }
  if (syntax.solves) {
    add_solver(command, arguments.options);
  }
  if (syntax.solves || syntax.measures) {
    add_device(command, arguments.options);
  }
  if (syntax.measures) {
    Group(command, "Result")
        .value("--cases", "LETTERS", "The cases to run, such as ABE (default all that suit the device)",
               [&](const std::string& text) { arguments.cases = text; });
  }
  if (syntax.has_layers) {
    Group(command, "Result")
        .value("--layer", "NAME", "k_grid (default), gram, sensitivity, similarity or error",
               [&](const std::string& text) {
                 arguments.layer =
                     named_from(text, std::array{LayerKind::kGrid, LayerKind::kGram, LayerKind::kSensitivity,
                                                 LayerKind::kSimilarity, LayerKind::kError});
               });
  }
  if (syntax.states_error) {
    Group(command, "Result")
        .flag("--error", arguments.error, "Add each result's distance from the true value");
  }
  if (syntax.normalizes) {
    Group(command, "Result")
        .flag("--normalize", arguments.options.normalize,
              "The similarity, kxy / sqrt(kxx kyy), in place of the kernel");
  }
  if (syntax.writes) {
    Group(command, "Result")
        .value("-o,--output", "FILE", "Write to a .csv or .npy file",
               [&](const std::string& text) { arguments.output = text; });
  }
}

/// A parameter that would be ignored is more likely a slip than a wish.
void note_idle_parameters(const CLI::App& command, const StaticKernel& kernel) {
  const bool is_polynomial = kernel.kind == StaticKernelKind::kPolynomial;
  for (const auto& [name, applies, example] :
       {std::tuple{"--sigma", kernel.is_radial(), "rbf"},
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
  if (command.count("--degree") > 0 && command.count("--solver") > 0 && options.solver != Solver::kSeries) {
    refuse("--degree belongs to --solver series");
  }
  if (command.count("--tolerance") > 0 && options.tolerance <= 0) {
    refuse("--tolerance must be above 0");
  }
  options.solver = command.count("--degree") > 0 ? Solver::kSeries : options.solver;
  options.auto_solver = command.count("--solver") == 0 && options.tolerance > 0;
  arguments.has_order = command.count("--order") > 0;
  options.auto_order = (options.auto_scale || options.auto_sigma) && !arguments.has_order;
}

void complete(const CLI::App& command, const Syntax& syntax, Arguments& arguments) {
  const auto files = static_cast<int>(arguments.files.size());
  if (files < syntax.fewest_files || files > syntax.most_files) {
    refuse(fmt::format("{} takes {}{} file{}, not {}", syntax.name,
                       syntax.fewest_files < syntax.most_files ? "up to " : "", syntax.most_files,
                       syntax.most_files == 1 ? "" : "s", files));
  }
  if (std::ssize(arguments.ranges) > std::max(files, 1)) {
    refuse("--range is given more often than there are files");
  }
  Options& options = arguments.options;
  if (options.auto_sigma && !options.static_kernel.is_radial()) {
    refuse(
        fmt::format("--sigma auto needs a static kernel that has a width, such as --static rbf; {} has none",
                    name_of(options.static_kernel.kind)));
  }
  if (syntax.most_files > 0) {
    note_idle_parameters(command, options.static_kernel);
  }
  if (syntax.solves) {
    settle_solver(command, arguments);
  }
  options.validate();
  arguments.has_transforms = std::ranges::any_of(command.get_options(), [](const CLI::Option* option) {
    return option->get_group() == kTransformsHeading && option->count() > 0;
  });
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
  std::vector<std::string> words;
  if (remedy.standardize) {
    words.emplace_back("--standardize");
  }
  if (remedy.scale || remedy.auto_scale) {
    words.push_back(remedy.scale ? fmt::format("--scale {}", *remedy.scale) : "--scale auto");
  }
  if (remedy.time) {
    words.emplace_back("--time");
  }
  if (remedy.order) {
    words.push_back(fmt::format("--order {}", *remedy.order));
  }
  return fmt::format("{}", fmt::join(words, " "));
}

}  // namespace sigscope::app
