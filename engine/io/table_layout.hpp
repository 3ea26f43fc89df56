// The second stage of reading a table: infer where the data are and what each column holds.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "io/table_fields.hpp"
#include "sigscope/read.hpp"

namespace sigscope::detail {

/// Says things about one file, in one form.
class Report {
 public:
  Report(std::string source, std::vector<std::string>& notes) : source_(std::move(source)), notes_(notes) {}

  [[nodiscard]] const std::string& source() const { return source_; }
  void note(const std::string& text) const { notes_.push_back(source_ + ": " + text); }
  [[noreturn]] void refuse(const std::string& cause) const;
  [[noreturn]] void refuse(std::size_t line, const std::string& cause) const;

 private:
  std::string source_;
  std::vector<std::string>& notes_;
};

/// A cell's text as a message shows it: in quotes, on one line, and not too long.
std::string quoted_cell(std::string_view text);

enum class Content { kEmpty, kNumbers, kDates, kText };
/// What a column's name says that it is.
enum class Role { kChannel, kTime, kPathName, kLabel, kIndex };

struct Column {
  std::size_t index = 0;
  std::string name{};
  Content content = Content::kEmpty;
  Role role = Role::kChannel;

  /// The name, or else the number from 1.
  [[nodiscard]] std::string mention() const;
};

struct Table {
  const Fields& fields;
  Report report;
  bool has_header = false;
  std::vector<Column> columns{};
  std::vector<std::size_t> rows{};  ///< Those of `fields` that hold data.
  char decimal_mark = '.';

  /// NaN for a gap; refuses anything else that is not a finite number.
  [[nodiscard]] double number(std::size_t row, const Column& column) const;
  [[nodiscard]] std::string text(std::size_t row, const Column& column) const;
};

Table infer_table(const Fields& fields, const Report& report, const ReadOptions& options);

}  // namespace sigscope::detail
