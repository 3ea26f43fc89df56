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

void add_fields(Group group, FieldGroup fields, Arguments& arguments) {
  for (const Field& field : option_fields()) {
    const FieldOption& spelling = field.option;
    if (field.group == fields && !spelling.name.empty()) {
      Option& option =
          group.value(spelling.name, spelling.form, field.help.c_str(), [&](const std::string& text) {
            spelling.read(arguments.options, text);
            arguments.given.insert(
                {field.name, spelling.also_sets.empty() ? field.name : spelling.also_sets});
          });
      option.needs = spelling.needs;
      option.excludes = spelling.excludes;
    }
  }
}

void add_settings_files(Group group, const Syntax& syntax, Arguments& arguments) {
  group.value("--settings", "FILE", "Take the settings that are not given here from that file",
              [&](const std::string& text) { arguments.settings_file = text; });
  if (syntax.writes) {
    group.value("--save-settings", "FILE",
                "Write the settings as fitted, with the channels' statistics, as JSON",
                [&](const std::string& text) { arguments.side_outputs["--save-settings"] = text; });
  }
}

void add_result(std::vector<Option>& list, const Syntax& syntax, Arguments& arguments) {
  Group group(list, "Result");
  if (syntax.measures) {
    group.value("--cases", "LETTERS", "The cases to run, such as ABE (default all that suit the device)",
                [&](const std::string& text) { arguments.cases = text; });
  }
  add_extras(group, syntax.extras, arguments);
  if (syntax.states_error) {
    group.flag("--error", arguments.error,
               syntax.extras == Extras::kGram ? "Say how far from its true value the worst entry is"
                                              : "Add each result's distance from the true value");
  }
  if (syntax.normalizes) {
    add_fields(group, FieldGroup::kResult, arguments);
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
    add_fields({list, "Transforms, in the order applied"}, FieldGroup::kTransforms, arguments);
    add_fields({list, "Static kernel"}, FieldGroup::kStaticKernel, arguments);
    add_settings_files({list, "Settings"}, syntax, arguments);
  }
  if (syntax.solves) {
    add_fields({list, "Solver"}, FieldGroup::kSolver, arguments);
  }
  if (syntax.solves || syntax.measures) {
    add_fields({list, "Device"}, FieldGroup::kDevice, arguments);
  }
  add_result(list, syntax, arguments);
  return list;
}

}  // namespace sigscope::app
