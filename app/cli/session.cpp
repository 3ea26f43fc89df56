#include "cli/session.hpp"

#include <fmt/core.h>

#include "arguments/inputs.hpp"

namespace sigscope::cli {

Output open_output(const app::Arguments& arguments) {
  return arguments.output.empty() ? Output() : Output(arguments.output);
}

Session::Session(const app::Arguments& arguments)
    : output(open_output(arguments)), format(format_of(arguments.output)) {
  for (ReadResult& input : app::read_inputs(arguments, console.progress())) {
    for (const std::string& note : input.notes) {
      console.note(note);
    }
    (x.empty() ? x : y) = std::move(input.paths);
  }
  model = fit_model(arguments.options, x, y, console.progress());
  for (const std::string& note : model.notes) {
    console.note(note);
  }
}

void Session::commit() {
  throw_if_cancelled(console.progress(), 1);
  output.commit();
}

void Session::require_one_pair(const app::Arguments& arguments) const {
  if (x.size() > 1 || y.size() > 1) {
    throw Error(ErrorKind::kBadInput,
                fmt::format("{} holds {} paths, and this command takes one from each file",
                            arguments.files.at(x.size() > 1 ? 0 : 1), x.size() > 1 ? x.size() : y.size()));
  }
}

}  // namespace sigscope::cli
