// What a column's name says that it holds.
#pragma once

#include <string>
#include <string_view>

#include "sigscope/read.hpp"

namespace sigscope::detail {

/// How the paths that this library writes begin. Nothing about such a file needs guessing.
inline constexpr std::string_view kExportedHeader = "path,point,";

/// A row index is unused.
ColumnRole role_named(std::string_view name);

/// Gives a channel's name an apostrophe if it would otherwise be read back as something else, and undoes
/// that.
std::string guard_channel_name(std::string_view name);
std::string_view unguard_channel_name(std::string_view name);

}  // namespace sigscope::detail
