#pragma once

#include <QString>

#include "ui/model/pair/frame.hpp"

namespace sigscope::ui {

/// A shell command that prints the frame's kernel to the last bit, with every `auto` choice spelled out. It
/// names the paths' own files if those still hold just these paths, and else copies that it writes to the
/// user's data folder. The frame must have a result. Throws `Error`.
QString command_line_for(const Frame& frame);

}  // namespace sigscope::ui
