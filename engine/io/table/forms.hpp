// The last stage of reading a table: build the paths.
#pragma once

#include "io/table/layout.hpp"

namespace sigscope::detail {

/// A point per row.
PathSet long_form_paths(const InputTable& table, const ReadOptions& options);

/// A path per row.
PathSet wide_form_paths(const InputTable& table, const ReadOptions& options);

/// Tells the report that `rows_done` rows are read, the latest of them `row`.
inline void advance(const InputTable& table, std::size_t rows_done, std::size_t row) {
  table.report.advance(0.4 + 0.6 * static_cast<double>(rows_done) / static_cast<double>(table.rows.size()),
                       table.fields.bytes(row).size());
}

}  // namespace sigscope::detail
