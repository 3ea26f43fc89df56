// The second stage of reading a table: infer where the data are and what each column holds.
#pragma once

#include <algorithm>
#include <cstddef>
#include <string>
#include <vector>

#include "io/table/column_names.hpp"
#include "io/table/extent.hpp"
#include "io/table/name_hints.hpp"

namespace sigscope::detail {

struct Column {
  std::size_t index = 0;
  std::string name{};
  Content content = Content::kEmpty;
  ColumnRole named_role = ColumnRole::kChannel;
  NameHint hint = NameHint::kNone;
  bool is_compact = false;  ///< Its dates are like 20240131.
  bool is_wanted = false;   ///< As a channel, by the options; so its values give it no other role.

  /// The name, or else the number from 1.
  [[nodiscard]] std::string mention() const;
};

struct InputTable {
  const Fields& fields;
  Report& report;
  bool has_header = false;
  bool is_exported = false;  ///< By this library.
  std::vector<Header::Level> levels{};
  std::vector<Column> columns{};
  std::vector<std::uint32_t> rows{};  ///< Those of `fields` that hold data.
  char decimal_mark = '.';

  /// NaN for a gap; refuses anything else that is not a finite number.
  [[nodiscard]] double number(std::size_t row, const Column& column) const;
  [[nodiscard]] std::string text(std::size_t row, const Column& column) const;
  /// NaN for anything but a number; it refuses nothing.
  [[nodiscard]] double peek(std::size_t row, const Column& column) const;
  /// By its first rows.
  [[nodiscard]] bool holds_whole_numbers(const Column& column) const;
  /// Enough to tell what a column is like.
  [[nodiscard]] std::span<const std::uint32_t> first_rows() const;
  /// Times and ids stand at a table's edges, and a pass over each column of a very wide one would be slow.
  [[nodiscard]] bool is_near_an_edge(const Column& column) const;
  /// One by its name or number, or all under that cell of a header with several rows. Refuses if there is
  /// none.
  [[nodiscard]] std::vector<const Column*> columns_called(const std::string& wanted) const;
  /// Null if none matches.
  template <class Predicate>
  [[nodiscard]] const Column* first_column(const Predicate& matches) const {
    const auto found = std::ranges::find_if(columns, matches);
    return found != columns.end() ? &*found : nullptr;
  }
};

InputTable infer_table(const Fields& fields, const Extent& extent, const ReadOptions& options,
                       Report& report);

}  // namespace sigscope::detail
