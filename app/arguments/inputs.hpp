#pragma once

#include <vector>

#include "arguments/arguments.hpp"

namespace sigscope::app {

/// Reads each of the files named, and applies its range and the window.
std::vector<ReadResult> read_inputs(const Arguments& arguments);

}  // namespace sigscope::app
