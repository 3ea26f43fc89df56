#pragma once

#include <optional>
#include <string>
#include <vector>

#include "io/table/fields.hpp"

namespace sigscope::detail {

/// Where the header and the data are, among whatever titles, comments and footnotes there are.
struct Extent {
  std::size_t width = 0;
  std::optional<std::size_t> header{};
  std::size_t first_row = 0;
  std::size_t end_row = 0;
  bool is_exported = false;  ///< By this library.
};

/// Refuses if there are no data.
Extent find_extent(const Fields& fields, const ReadOptions& options, Report& report);

/// A header's cells, without the comment sign that NumPy or MATLAB puts before them.
std::vector<std::string> names_in(const Fields& fields, std::size_t row);

}  // namespace sigscope::detail
