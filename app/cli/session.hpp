#pragma once

#include "arguments/arguments.hpp"
#include "cli/console.hpp"
#include "sigscope/model.hpp"
#include "sigscope/write.hpp"

namespace sigscope::cli {

Output open_output(const app::Arguments& arguments);

/// What every command on paths starts with: its output open, its files read and its model fitted.
struct Session {
  Console console;
  Output output;  ///< Opened first, so that a bad name is found before the work and not after.
  Format format;
  PathSet x;
  PathSet y;
  Model model;

  explicit Session(const app::Arguments& arguments);
  /// Puts the output in place, unless Ctrl-C came while it was being written.
  void commit();
  /// Throws `Error` unless each file holds just one path.
  void require_one_pair(const app::Arguments& arguments) const;
};

}  // namespace sigscope::cli
