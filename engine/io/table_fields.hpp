// The first stage of reading a table: split the text into fields.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace sigscope::detail {

/// The rows that hold anything, with quotes and surrounding spaces taken off their fields.
class Fields {
 public:
  /// A space as the separator stands for any run of them.
  Fields(std::string_view text, char separator);

  [[nodiscard]] char separator() const { return separator_; }
  [[nodiscard]] std::size_t rows() const { return rows_.size(); }
  [[nodiscard]] std::size_t width(std::size_t row) const { return rows_[row].width; }
  /// Where the row starts in the text, from 1.
  [[nodiscard]] std::size_t line(std::size_t row) const { return rows_[row].line; }
  /// Empty past the end of the row.
  [[nodiscard]] std::string_view at(std::size_t row, std::size_t column) const;
  /// The width of most rows.
  [[nodiscard]] std::size_t usual_width() const;
  /// Where a row starts whose quote is never closed.
  [[nodiscard]] std::optional<std::size_t> unclosed_line() const { return unclosed_line_; }

 private:
  struct Row {
    std::size_t first_field;
    std::size_t width;
    std::size_t line;
  };

  void add_field(std::string_view field);
  void end_row();

  char separator_;
  std::string bytes_;
  std::vector<std::size_t> field_starts_{0};  ///< In `bytes_`, with the end of the last field last.
  std::vector<Row> rows_;
  Row open_row_{0, 0, 1};
  bool row_just_ended_ = true;
  std::optional<std::size_t> unclosed_line_;
};

/// The separator that makes the start of `text` most like a table of values.
char infer_separator(std::string_view text);

}  // namespace sigscope::detail
