#pragma once

#include <vector>

#include "arguments/arguments.hpp"

namespace sigscope::app {

/// Applies the range of the file with that index, and the window.
PathSet cut_paths(PathSet paths, const Arguments& arguments, std::size_t file);

/// Reads and cuts each of the files named.
std::vector<ReadResult> read_inputs(const Arguments& arguments, const Progress& progress);

}  // namespace sigscope::app
