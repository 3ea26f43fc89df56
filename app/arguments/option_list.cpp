#include "arguments/option_list.hpp"

#include "arguments/command_options.hpp"

namespace sigscope::app {
namespace {

std::optional<std::size_t> line_from(const std::string& text) {
  return text.empty() ? std::nullopt : std::optional(number_from<std::size_t>(text));
}

void add_reading(std::vector<Option>& list, const Syntax& syntax, Arguments& arguments) {
  Group group(list, "Reading");
  ReadOptions& reading = arguments.reading;
  group.value("--columns", "A,B", "The channels to keep, by name or number",
              [&](const std::string& text) { reading.columns = list_from(text); });
  group
      .value("--range", "FROM..TO", "Times, or else points from 0; twice for X and Y apart",
             [&](const std::string& text) { arguments.ranges.push_back(PathRange::parse(text)); })
      .repeats = true;
  group.number<std::int64_t>("--window", arguments.window, "Cut each series into runs of N points");
  group
      .number<std::int64_t>("--stride", arguments.stride,
                            "Start a run every N points (default 1; scan chooses)")
      .needs = syntax.extras == Extras::kScan ? "" : "--window";
  group.choice<Gaps>("--gaps", reading.gaps,
                     "What to do with a point that has a gap (default fill; for trend, drop)",
                     {{"fill", Gaps::kFill}, {"drop", Gaps::kDrop}, {"refuse", Gaps::kRefuse}});
  group.choice<FileFormat>("--format", reading.format, "Whatever the file's name and first bytes say",
                           {{"table", FileFormat::kTable},
                            {"npy", FileFormat::kNpy},
                            {"npz", FileFormat::kNpz},
                            {"ts", FileFormat::kTs},
                            {"arff", FileFormat::kArff},
                            {"gpx", FileFormat::kGpx}});
}

void add_table_layout(std::vector<Option>& list, ReadOptions& reading) {
  Group group(list, "Reading tables");
  group.flag("--wide", reading.wide, "Each row is a path");
  group.flag("--long", reading.wide, "Each row is a point, even in a table like UCR's", false).excludes =
      "--wide";
  group.number<int>("--channels", reading.channels, "Channels interleaved in a row").needs = "--wide";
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

void add_array_layout(std::vector<Option>& list, ReadOptions& reading) {
  Group group(list, "Reading NumPy arrays");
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

void add_transforms(std::vector<Option>& list, Options& options) {
  Group group(list, kTransformsHeading);
  Transforms& transforms = options.transforms;
  group.flag("--log", transforms.log, "Take logarithms");
  group.flag("--rebase", transforms.rebase, "Subtract each path's first point");
  group.flag("--standardize", transforms.standardize,
             "Give each channel mean 0 and deviation 1 over all paths");
  group
      .value("--mean", "A,B", "Standardise by these means, one for each channel",
             numbers_into(transforms.mean))
      .needs = "--standardize";
  group.value("--deviation", "A,B", "And by these deviations", numbers_into(transforms.deviation)).needs =
      "--mean";
  group.number_or_auto("--scale", transforms.scale, options.auto_scale, "Multiply the points");
  group.flag("--basepoint", transforms.basepoint, "Add a first point at the origin");
  group.flag("--lead-lag", transforms.lead_lag, "Pair each channel with itself a step ahead");
  group.flag("--time", transforms.time, "Add a channel that runs from 0 to the time weight");
  group.value("--time-weight", "X", "Default 1; implies --time", [&](const std::string& text) {
    transforms.time_weight = number_from<double>(text);
    transforms.time = true;
  });
}

void add_static_kernel(std::vector<Option>& list, Options& options) {
  Group group(list, "Static kernel");
  StaticKernel& kernel = options.static_kernel;
  group.value("--static", "NAME", "linear (default), rbf, matern12, matern32, matern52, rq or poly",
              [&](const std::string& text) { kernel.kind = named_from(text, kStaticKernelKinds); });
  group
      .value("--formula", "TEXT",
             "Your own, in dot, xx, yy, r2 and sigma, such as 'exp(-r2/sigma) * (1 + dot)'",
             [&](const std::string& text) {
               kernel.formula = KernelFormula(text);
               kernel.kind = StaticKernelKind::kFormula;
             })
      .excludes = "--static";
  group.number_or_auto("--sigma", kernel.sigma, options.auto_sigma,
                       "The width; rbf is exp(-r^2/sigma) (default 1)");
  group.number<double>("--alpha", kernel.alpha, "For rq (default 1)");
  group.number<double>("--gamma", kernel.gamma, "For poly, (<x,y> + gamma)^power (default 1)");
  group.number<int>("--power", kernel.power, "For poly (default 3)");
}

void add_solver(std::vector<Option>& list, Options& options) {
  Group group(list, "Solver");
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
      .excludes = "--degree";
}

void add_device(std::vector<Option>& list, Options& options) {
  Group group(list, "Device");
  group.value("--precision", "BITS", "64 (default) or 32", [&](const std::string& text) {
    options.precision =
        choice_from<Precision>(text, {{"64", Precision::kFloat64}, {"32", Precision::kFloat32}});
  });
  group.value("--device", "NAME", "auto (default), cpu or cuda",
              [&](const std::string& text) { options.device = named_from(text, kDevices); });
  group.number<int>("--threads", options.threads, "CPU threads (default all)");
}

void add_result(std::vector<Option>& list, const Syntax& syntax, Arguments& arguments) {
  Group group(list, "Result");
  if (syntax.measures) {
    group.value("--cases", "LETTERS", "The cases to run, such as ABE (default all that suit the device)",
                [&](const std::string& text) { arguments.cases = text; });
  }
  add_extras(group, syntax.extras, arguments);
  if (syntax.states_error) {
    group.flag("--error", arguments.error, "Add each result's distance from the true value");
  }
  if (syntax.normalizes) {
    group.flag("--normalize", arguments.options.normalize,
               "The similarity, kxy / sqrt(kxx kyy), in place of the kernel");
  }
  if (syntax.writes) {
    group.value("-o,--output", "FILE", "Write to a .csv or .npy file",
                [&](const std::string& text) { arguments.output = text; });
  }
}

}  // namespace

std::vector<Option> options_of(const Syntax& syntax, Arguments& arguments) {
  std::vector<Option> list;
  if (syntax.most_files > 0) {
    add_reading(list, syntax, arguments);
    add_table_layout(list, arguments.reading);
    add_array_layout(list, arguments.reading);
  }
  if (syntax.most_files > 0 && syntax.extras != Extras::kTrend) {
    add_transforms(list, arguments.options);
    add_static_kernel(list, arguments.options);
  }
  if (syntax.solves) {
    add_solver(list, arguments.options);
  }
  if (syntax.solves || syntax.measures) {
    add_device(list, arguments.options);
  }
  add_result(list, syntax, arguments);
  return list;
}

}  // namespace sigscope::app
