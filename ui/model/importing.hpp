// Reading paths into the window, from files or the clipboard.
#pragma once

#include <functional>

#include "sigscope/read.hpp"
#include "ui/model/document.hpp"

namespace sigscope::ui {

/// Where paths come from and how they are read, so that they can be read again.
struct Source {
  QString file{};  ///< By its full name; empty for the clipboard.
  ReadOptions options{};
  /// Kept if they could not be had twice, as from the clipboard or a pipe.
  std::shared_ptr<const std::string> contents{};
  std::function<PathSet(PathSet)> cut{};  ///< Applies the command line's range and window.

  [[nodiscard]] QString name() const;
};

/// What came of reading a source.
struct Import {
  std::shared_ptr<const Source> source;
  std::vector<PathPointer> paths{};  ///< Empty after a failure.
  QStringList notes{};
  Findings findings{};
  std::optional<Error> failure{};
  QString first_lines{};  ///< Numbered; empty for a binary file.

  [[nodiscard]] bool needs_review() const { return failure || findings.has_doubts; }
};

/// Throws `Error` only if the file cannot be had at all, or to cancel.
Import import_from(Source source, const Progress& progress);

/// The options that give one column a role, and leave the others as they were found.
ReadOptions with_column_role(ReadOptions options, const Findings& findings, std::size_t column,
                             ColumnRole role);

/// For a change after which the columns may be others.
ReadOptions without_column_roles(ReadOptions options);

}  // namespace sigscope::ui
