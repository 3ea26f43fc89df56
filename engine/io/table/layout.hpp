// The second stage of reading a table: infer where the data are and what each column holds.
#pragma once

#include <cstddef>
#include <string>
#include <vector>

#include "io/table/contents.hpp"

namespace sigscope::detail {

struct Column {
  std::size_t index = 0;
  std::string name{};
  Content content = Content::kEmpty;
  ColumnRole named_role = ColumnRole::kChannel;

  /// The name, or else the number from 1.
  [[nodiscard]] std::string mention() const;
};

struct InputTable {
  const Fields& fields;
  Report& report;
  bool has_header = false;
  bool is_exported = false;  ///< By this library.
  std::vector<Column> columns{};
  std::vector<std::uint32_t> rows{};  ///< Those of `fields` that hold data.
  char decimal_mark = '.';

  /// NaN for a gap; refuses anything else that is not a finite number.
  [[nodiscard]] double number(std::size_t row, const Column& column) const;
  [[nodiscard]] std::string text(std::size_t row, const Column& column) const;
};

InputTable infer_table(const Fields& fields, const ReadOptions& options, Report& report);

}  // namespace sigscope::detail
