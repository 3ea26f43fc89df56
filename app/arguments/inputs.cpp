#include "arguments/inputs.hpp"

#include <algorithm>

namespace sigscope::app {

PathSet cut_paths(PathSet paths, const Arguments& arguments, std::size_t file) {
  if (!arguments.ranges.empty()) {
    for (Path& path : paths) {
      path = cropped(path, arguments.ranges[std::min(file, arguments.ranges.size() - 1)]);
    }
  }
  return arguments.window ? windows_of(paths, *arguments.window, arguments.stride.value_or(1))
                          : std::move(paths);
}

std::vector<ReadResult> read_inputs(const Arguments& arguments, const Progress& progress) {
  std::vector<ReadResult> inputs;
  inputs.reserve(arguments.files.size());
  for (std::size_t file = 0; file < arguments.files.size(); ++file) {
    ReadResult& input = inputs.emplace_back(read_paths(arguments.files[file], arguments.reading, progress));
    input.paths = cut_paths(std::move(input.paths), arguments, file);
  }
  return inputs;
}

}  // namespace sigscope::app
