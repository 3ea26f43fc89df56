#include "arguments/inputs.hpp"

#include <algorithm>

namespace sigscope::app {

namespace {

ReadResult read_input(const Arguments& arguments, std::size_t file) {
  ReadResult input = read_paths(arguments.files.at(file), arguments.reading);
  if (!arguments.ranges.empty()) {
    for (Path& path : input.paths) {
      path = cropped(path, arguments.ranges[std::min(file, arguments.ranges.size() - 1)]);
    }
  }
  if (arguments.window) {
    input.paths = windows_of(input.paths, *arguments.window, arguments.stride.value_or(1));
  }
  return input;
}

}  // namespace

std::vector<ReadResult> read_inputs(const Arguments& arguments) {
  std::vector<ReadResult> inputs;
  inputs.reserve(arguments.files.size());
  for (std::size_t file = 0; file < arguments.files.size(); ++file) {
    inputs.push_back(read_input(arguments, file));
  }
  return inputs;
}

}  // namespace sigscope::app
