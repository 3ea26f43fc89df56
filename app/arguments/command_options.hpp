#pragma once

#include "arguments/arguments.hpp"
#include "arguments/option_group.hpp"

namespace sigscope::app {

/// Declares the options that belong to one command.
void add_extras(Group& group, Extras extras, Arguments& arguments);

}  // namespace sigscope::app
