#include "arguments/inputs.hpp"

#include <algorithm>

namespace sigscope::app {

namespace {

/// It may be laid out like the series, or hold just the channels wanted, under any names.
ReadResult read_query(const Arguments& arguments, const Progress& progress) {
  ReadOptions options = arguments.reading;
  try {
    return read_paths(arguments.query_file, options, progress);
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kCancelled) {
      throw;
    }
  }
  const ReadOptions plain;
  options.columns = plain.columns;
  options.time_column = plain.time_column;
  options.id_column = plain.id_column;
  options.label_column = plain.label_column;
  return read_paths(arguments.query_file, options, progress);
}

}  // namespace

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
    const bool is_query = file == 1 && !arguments.query_file.empty();
    ReadResult& input =
        inputs.emplace_back(is_query ? read_query(arguments, progress)
                                     : read_paths(arguments.files[file], arguments.reading, progress));
    input.paths = cut_paths(std::move(input.paths), arguments, file);
  }
  return inputs;
}

}  // namespace sigscope::app
