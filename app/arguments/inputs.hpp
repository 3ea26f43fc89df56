#pragma once

#include <cstddef>

#include "arguments/arguments.hpp"

namespace sigscope::app {

/// Reads one of the files named, and applies its range and the window.
ReadResult read_input(const Arguments& arguments, std::size_t file);

}  // namespace sigscope::app
