#include "arguments/option_list.hpp"

#include "arguments/command_options.hpp"
#include "arguments/reading_options.hpp"

namespace sigscope::app {
namespace {

void add_field(Group& group, const Field& field, Arguments& arguments) {
  const FieldOption& spelling = field.option;
  Option& option =
      group.value(spelling.name, spelling.form, field.help.c_str(), [&](const std::string& text) {
        spelling.read(arguments.options, text);
        arguments.given.insert({field.name, spelling.also_sets.empty() ? field.name : spelling.also_sets});
      });
  option.needs = spelling.needs;
  option.excludes = spelling.excludes;
}

void add_fields(Group group, FieldGroup fields, Arguments& arguments) {
  for (const Field& field : option_fields()) {
    if (field.group == fields && !field.option.name.empty()) {
      add_field(group, field, arguments);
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
    group.value("-o,--output", "FILE", "Write to a .csv or .npy file; - is standard output",
                [&](const std::string& text) { arguments.output = text; });
  }
}

}  // namespace

std::vector<Option> options_of(const Syntax& syntax, Arguments& arguments) {
  std::vector<Option> list;
  if (syntax.most_files > 0) {
    add_reading_options(list, syntax, arguments);
  }
  if (syntax.has_kernel()) {
    add_fields({list, "Transforms, in the order applied"}, FieldGroup::kTransforms, arguments);
    add_fields({list, "Static kernel"}, FieldGroup::kStaticKernel, arguments);
    add_settings_files({list, "Settings"}, syntax, arguments);
  }
  if (syntax.extras == Extras::kLevels) {
    Group group(list, "Levels (up to 8, unless another is given)");
    add_field(group, field_named("levels"), arguments);
    add_field(group, field_named("discrete"), arguments);
    add_field(group, field_named("accumulate"), arguments);
  } else if (syntax.solves) {
    add_fields({list, "Levels"}, FieldGroup::kLevels, arguments);
    add_fields({list, "Solver"}, FieldGroup::kSolver, arguments);
  }
  if (syntax.solves || syntax.measures || syntax.extras == Extras::kLevels ||
      syntax.extras == Extras::kPrediction) {
    add_fields({list, "Device"}, FieldGroup::kDevice, arguments);
  }
  add_result(list, syntax, arguments);
  return list;
}

}  // namespace sigscope::app
