#include "cli/session.hpp"

#include <fmt/core.h>

#include <set>

#include "arguments/inputs.hpp"
#include "sigscope/settings_file.hpp"

namespace sigscope::cli {
namespace {

void require_separate_results(const app::Arguments& arguments) {
  std::error_code ignored;  // Opening the file will name the cause.
  std::set<std::filesystem::path> taken;
  const auto take = [&](const std::string& file) {
    // Terminals and pipes lose nothing by being shared.
    return file.empty() || std::filesystem::is_other(file, ignored) ||
           taken.insert(std::filesystem::weakly_canonical(std::filesystem::absolute(file, ignored), ignored))
               .second;
  };
  const auto require_free = [&](const std::string& option, const std::string& file) {
    if (!take(file)) {
      throw Error(ErrorKind::kInvalidOption,
                  fmt::format("{} names {}, which is an input or another result", option, file));
    }
  };
  std::ranges::for_each(arguments.files, take);
  take(arguments.query_file);
  take(arguments.settings_file);
  require_free("-o", arguments.output);
  for (const auto& [option, file] : arguments.side_outputs) {
    require_free(option, file);
  }
}

}  // namespace

Output open_output(const app::Arguments& arguments) {
  return arguments.output.empty() ? Output() : Output(arguments.output);
}

Session::Session(const app::Arguments& arguments, bool fits_model)
    : output(open_output(arguments)), format(format_of(arguments.output)) {
  require_separate_results(arguments);
  for (const auto& [option, file] : arguments.side_outputs) {
    sides_.try_emplace(option, file, format_of(file));
  }
  for (ReadResult& input : app::read_inputs(arguments, console.progress())) {
    for (const std::string& note : input.notes) {
      console.note(note);
    }
    (x.empty() ? x : y) = std::move(input.paths);
  }
  if (fits_model) {
    adopt(fit_model(arguments.options, x, y, console.progress()));
  }
}

void Session::adopt(Model fitted) {
  model = std::move(fitted);
  for (const std::string& note : model.notes) {
    console.note(note);
  }
}

void Session::write_side(const std::string& option, const std::function<void(Output&, Format)>& write) {
  if (const auto side = sides_.find(option); side != sides_.end()) {
    write(side->second.first, side->second.second);
  }
}

void Session::write_side(const std::string& option, const std::function<Table()>& table) {
  write_side(option, [&](Output& side, Format side_format) { table().write(side, side_format); });
}

void Session::commit() {
  write_side("--save-settings", [&](Output& side, Format) { write_settings(side, frozen(model)); });
  throw_if_cancelled(console.progress(), 1);
  for (auto& [option, side] : sides_) {
    side.first.commit();
  }
  output.commit();
}

void Session::finish_with(const GradientCheck& check) {
  if (!check.passed()) {
    throw Error(ErrorKind::kNumerical, outcome_of(check));
  }
  Table table;
  table.add("worst", check.place)
      .add("adjoint", check.adjoint)
      .add("finite_difference", check.finite_difference);
  table.add("error", check.error)
      .add("checked", check.checked)
      .add("entries", check.entries)
      .write(output, format);
  commit();
}

const Path& Session::only_path(const app::Arguments& arguments, std::size_t file) const {
  const PathSet& paths = file == 0 ? x : y;
  if (paths.size() > 1) {
    throw Error(ErrorKind::kBadInput, fmt::format("{} holds {} paths, and this command takes one from it",
                                                  arguments.files.at(file), paths.size()));
  }
  return paths.front();
}

}  // namespace sigscope::cli
