// The third stage of reading a table: give each column its role, and build the paths.
#pragma once

#include <vector>

#include "io/table_layout.hpp"

namespace sigscope::detail {

/// A point per row.
PathSet long_form_paths(const Table& table, const ReadOptions& options);

/// A path per row.
PathSet wide_form_paths(const Table& table, const ReadOptions& options);

/// Whether a table is laid out like those of the UCR archive: no header, and a class before many values.
bool looks_like_ucr(const Table& table);

/// Counts the gaps in a file as they are filled, to report them once.
class GapFiller {
 public:
  explicit GapFiller(const Report& report) : report_(report) {}

  /// Interpolates each NaN in time, or holds the nearest value at an end. `lines` has each point's line.
  void fill(Path& path, const std::vector<std::size_t>& lines);
  void report() const;

 private:
  const Report& report_;
  std::size_t count_ = 0;
  std::size_t first_line_ = SIZE_MAX;
};

/// What a path is called when its file does not say.
std::string stem_of(const Report& report);

}  // namespace sigscope::detail
