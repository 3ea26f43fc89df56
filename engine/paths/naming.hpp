#pragma once

#include <string>

#include "sigscope/path.hpp"

namespace sigscope::detail {

/// How messages refer to a path.
inline std::string mention(const Path& path) {
  return path.name.empty() ? "a path" : "path \"" + path.name + "\"";
}

/// Named after the path and its start.
inline Path window_of(const Path& path, Eigen::Index start, Eigen::Index length) {
  Path window = path.slice(start, length);
  window.name = path.name + '@' + std::to_string(start);
  return window;
}

}  // namespace sigscope::detail
