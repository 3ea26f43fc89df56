#pragma once

#include "arguments/arguments.hpp"
#include "arguments/option_group.hpp"

namespace sigscope::app {

/// The options that a command takes. They write to `arguments`.
std::vector<Option> options_of(const Syntax& syntax, Arguments& arguments);

}  // namespace sigscope::app
