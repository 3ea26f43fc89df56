#include "io/table_layout.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <limits>
#include <set>

#include "io/cell_text.hpp"
#include "sigscope/error.hpp"

namespace sigscope::detail {
namespace {

/// Enough cells to tell what a column holds. The rest are checked when they are read.
constexpr std::size_t kSampleCells = 500;

Content content_of(std::string_view text) {
  if (is_gap(text)) {
    return Content::kEmpty;
  }
  if (parse_number(text, '.') || parse_number(text, ',')) {
    return Content::kNumbers;
  }
  return parse_date(text, DateOrder::kDayFirst) || parse_date(text, DateOrder::kMonthFirst) ? Content::kDates
                                                                                            : Content::kText;
}

bool is_value(Content content) {
  return content == Content::kNumbers || content == Content::kDates;
}

Role role_of(std::string_view name) {
  const std::string word = lower_case(name);
  if (word == "t" || word == "time" || word == "date" || word.find("timestamp") != std::string::npos) {
    return Role::kTime;
  }
  if (word == "id" || word == "path" || word == "series") {
    return Role::kPathName;
  }
  if (word == "label" || word == "class") {
    return Role::kLabel;
  }
  return word == "point" ? Role::kIndex : Role::kChannel;
}

/// A column of values with a few words in it is still one of values, so that the words are refused and not
/// the column dropped. `excused` words are not counted at all.
Content column_content(const Fields& fields, const std::vector<std::size_t>& rows, std::size_t column,
                       int excused) {
  std::array<int, 4> counts{};
  const auto count = [&](Content content) -> int& { return counts.at(static_cast<std::size_t>(content)); };
  std::size_t seen = 0;
  for (auto row = rows.begin(); row != rows.end() && seen < kSampleCells; ++row) {
    const Content content = content_of(fields.at(*row, column));
    ++count(content);
    seen += content == Content::kEmpty ? 0 : 1;
  }
  const Content values =
      count(Content::kDates) > count(Content::kNumbers) ? Content::kDates : Content::kNumbers;
  if (count(values) > 0 && 4 * count(values) >= count(Content::kText) - excused) {
    return values;
  }
  return count(Content::kText) > 0 ? Content::kText : Content::kEmpty;
}

bool is_comment(const Fields& fields, std::size_t row) {
  const std::string_view text = fields.at(row, 0);
  const bool is_spreadsheet_error =
      (text.ends_with('!') || text.ends_with('?')) &&
      text.find_first_of(" abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
  return text.starts_with('#') && !is_gap(text) && !is_spreadsheet_error;
}

/// Finds the header and the first row of data, below whatever titles and comments there are.
class Preamble {
 public:
  Preamble(const Fields& fields, std::size_t width) : fields_(fields), width_(width) {
    std::vector<std::size_t> full_rows;
    for (std::size_t row = 0; row < fields.rows(); ++row) {
      if (fields.width(row) == width) {
        full_rows.push_back(row);
      }
    }
    for (std::size_t column = 0; column < width; ++column) {
      if (is_value(column_content(fields, full_rows, column, 4))) {
        value_columns_.push_back(column);
      }
    }
    while (first_data_ < fields.rows() && !is_sound_data(first_data_)) {
      ++first_data_;
    }
    find_header();
  }

  [[nodiscard]] bool has_values() const { return !value_columns_.empty(); }
  [[nodiscard]] std::optional<std::size_t> header() const { return header_; }
  [[nodiscard]] std::size_t first_data() const { return first_data_; }

  /// NumPy writes its header as a comment.
  [[nodiscard]] std::vector<std::string> names(std::size_t row) const {
    std::vector<std::string> result;
    for (std::size_t column = 0; column < fields_.width(row); ++column) {
      std::string_view name = fields_.at(row, column);
      if (column == 0 && name.starts_with('#')) {
        name.remove_prefix(std::min(name.find_first_not_of("# "), name.size()));
        if (name.empty() && fields_.separator() == ' ') {
          continue;
        }
      }
      result.emplace_back(unguard_text(name));
    }
    return result;
  }

 private:
  [[nodiscard]] std::size_t count_cells(std::size_t row, bool (*matches)(Content)) const {
    return static_cast<std::size_t>(std::ranges::count_if(
        value_columns_, [&](std::size_t column) { return matches(content_of(fields_.at(row, column))); }));
  }

  [[nodiscard]] bool is_sound_data(std::size_t row) const {
    return fields_.width(row) == width_ && !fields_.at(row, 0).starts_with("# ") &&
           count_cells(row, is_value) > 0 &&
           count_cells(row, [](Content content) { return content == Content::kText; }) == 0 &&
           !has_named_role(row);
  }

  /// Tells a header whose other names are numbers, as in `date,1,2`, or pandas' `,0,1`.
  [[nodiscard]] bool has_named_role(std::size_t row) const {
    bool counts_up =
        width_ > 1 && fields_.at(row, 0).empty() && row + 1 < fields_.rows() && fields_.at(row + 1, 0) == "0";
    for (std::size_t column = 1; column < width_ && counts_up; ++column) {
      counts_up = fields_.at(row, column) == std::to_string(column - 1);
    }
    const std::string_view first = fields_.at(row, 0);
    return row == 0 && (counts_up || (first.size() > 1 && role_of(first) != Role::kChannel));
  }

  [[nodiscard]] bool is_wordy(std::size_t row) const {
    return count_cells(row, is_value) == 0 &&
           count_cells(row, [](Content content) { return content == Content::kText; }) > 0;
  }

  [[nodiscard]] bool could_be_header(std::size_t row) const {
    const std::vector<std::string> cells = names(row);
    const auto filled =
        static_cast<std::size_t>(std::ranges::count_if(cells, [](auto& cell) { return !cell.empty(); }));

    // Spreadsheets pad a title to the table's width with empty cells.
    const bool is_full = cells.size() + 1 >= width_ && 2 * filled >= value_columns_.size();
    const bool fits = !is_comment(fields_, row) || cells.size() == width_;
    return is_full && fits && (is_wordy(row) || has_named_role(row));
  }

  [[nodiscard]] std::size_t merit(std::size_t row) const {
    const std::vector<std::string> cells = names(row);
    std::set<std::string> distinct(cells.begin(), cells.end());
    distinct.erase("");
    const auto roles =
        std::ranges::count_if(cells, [](auto& cell) { return role_of(cell) != Role::kChannel; });
    return (is_comment(fields_, row) ? 0 : 2 * width_) + 2 * static_cast<std::size_t>(roles) +
           distinct.size();
  }

  /// Of several rows of words on consecutive lines, such as names and units, the most informative.
  void find_header() {
    std::size_t end = first_data_;
    while (end > 0 && !could_be_header(end - 1)) {
      --end;
    }
    for (std::size_t row = end; row > 0 && could_be_header(row - 1) &&
                                (row == end || fields_.line(row - 1) + 1 == fields_.line(row));
         --row) {
      header_ = !header_ || merit(row - 1) >= merit(*header_) ? row - 1 : *header_;
    }
    // Faulty rows at the top are data all the same, and will be refused as such.
    while (first_data_ > end && !is_wordy(first_data_ - 1) &&
           (header_ || 2 * count_cells(first_data_ - 1, is_value) >= value_columns_.size())) {
      --first_data_;
    }
  }

  const Fields& fields_;
  std::size_t width_;
  std::vector<std::size_t> value_columns_;
  std::size_t first_data_ = 0;
  std::optional<std::size_t> header_;
};

void note_skipped_rows(const Fields& fields, const Preamble& preamble, const Report& report) {
  std::vector<std::size_t> skipped;
  for (std::size_t row = 0; row < preamble.first_data(); ++row) {
    if (row != preamble.header() && !is_comment(fields, row)) {
      skipped.push_back(row);
    }
  }
  if (!skipped.empty()) {
    report.note(fmt::format("skipped line {} ({}){} above the data", fields.line(skipped.front()),
                            quoted_cell(fields.at(skipped.front(), 0)),
                            skipped.size() > 1 ? fmt::format(" and {} more", skipped.size() - 1) : ""));
  }
}

/// R leaves the name of its column of row names out of the header. A column of other numbers is not that.
bool starts_with_row_names(const Table& table) {
  const std::optional<double> first = parse_number(table.fields.at(table.rows.front(), 0));
  for (std::size_t index = 0; index < table.rows.size() && first; ++index) {
    if (parse_number(table.fields.at(table.rows[index], 0)) != *first + static_cast<double>(index)) {
      return false;
    }
  }
  return !first || table.columns.size() > 2 || table.fields.separator() != ',';
}

void name_columns(Table& table, std::vector<std::string> names, std::size_t line) {
  const std::size_t width = table.columns.size();
  const bool last_is_empty = table.columns.back().content == Content::kEmpty;
  if (names.size() + 1 == width && !last_is_empty && starts_with_row_names(table)) {
    names.insert(names.begin(), "");
  }
  while (names.size() > width && names.back().empty()) {
    names.pop_back();
  }
  if (names.size() != width && (names.size() + 1 != width || !last_is_empty)) {
    table.report.refuse(line,
                        fmt::format("the header has {} fields but the rows have {}; if commas are decimal "
                                    "marks, give the separator (--separator)",
                                    names.size(), width));
  }
  for (std::size_t index = 0; index < names.size(); ++index) {
    table.columns[index].name = names[index];
    table.columns[index].role = index == 0 && names[index].empty() ? Role::kIndex : role_of(names[index]);
  }
}

char infer_decimal_mark(const Table& table) {
  int balance = 0;
  std::optional<std::pair<std::size_t, std::string_view>> doubtful;
  for (std::size_t index = 0; index < table.rows.size() && std::abs(balance) < 100; ++index) {
    for (const Column& column : table.columns) {
      const std::string_view text = table.fields.at(table.rows[index], column.index);
      if (column.content == Content::kNumbers && text.find_first_of(".,") != std::string_view::npos) {
        const bool with_point = parse_number(text, '.').has_value();
        const bool with_comma = parse_number(text, ',').has_value();
        balance += static_cast<int>(with_point) - static_cast<int>(with_comma);
        if (with_point && with_comma && !doubtful && text.find(',') != std::string_view::npos) {
          doubtful = {table.fields.line(table.rows[index]), text};
        }
      }
    }
  }
  if (balance == 0 && doubtful && table.fields.separator() != ';') {
    table.report.refuse(doubtful->first,
                        fmt::format("the comma in {} may be a decimal mark or set off thousands; "
                                    "give the decimal mark (--decimal)",
                                    quoted_cell(doubtful->second)));
  }
  return balance < 0 || (balance == 0 && doubtful) ? ',' : '.';
}

}  // namespace

void Report::refuse(const std::string& cause) const {
  throw Error(ErrorKind::kBadInput, fmt::format("{}: {}", source_, cause));
}

void Report::refuse(std::size_t line, const std::string& cause) const {
  throw Error(ErrorKind::kBadInput, fmt::format("{}, line {}: {}", source_, line, cause));
}

std::string quoted_cell(std::string_view text) {
  constexpr std::size_t kLongest = 40;
  return fmt::format("{:?}{}", text.substr(0, kLongest), text.size() > kLongest ? "..." : "");
}

std::string Column::mention() const {
  return "column " + (name.empty() ? std::to_string(index + 1) : name);
}

double Table::number(std::size_t row, const Column& column) const {
  const std::string_view cell = fields.at(row, column.index);
  const std::optional<double> value = parse_number(cell, decimal_mark);
  if (value && std::isfinite(*value)) {
    return *value;
  }
  if (!is_gap(cell)) {
    report.refuse(fields.line(row), fmt::format("{} holds {}, which is not a {}number", column.mention(),
                                                quoted_cell(cell), value ? "finite " : ""));
  }
  return std::numeric_limits<double>::quiet_NaN();
}

std::string Table::text(std::size_t row, const Column& column) const {
  return std::string(unguard_text(fields.at(row, column.index)));
}

Table infer_table(const Fields& fields, const Report& report, const ReadOptions& options) {
  if (const std::optional<std::size_t> line = fields.unclosed_line()) {
    report.refuse(*line, "a quote opens here and is never closed");
  }
  const std::size_t width = fields.usual_width();
  const Preamble preamble(fields, width);
  if (!preamble.has_values() || preamble.first_data() == fields.rows()) {
    report.refuse(fields.rows() == 0 ? "the file is empty" : "there are no rows of numbers");
  }
  note_skipped_rows(fields, preamble, report);

  const std::optional<std::size_t> header = preamble.header();
  Table table{fields, report, header.has_value()};
  const Role first_role = header ? role_of(fields.at(*header, 0)) : Role::kChannel;
  const bool starts_with_names = first_role == Role::kPathName || first_role == Role::kLabel;
  for (std::size_t row = preamble.first_data(); row < fields.rows(); ++row) {
    if (!is_comment(fields, row) || (starts_with_names && fields.width(row) == width)) {
      table.rows.push_back(row);
    }
  }
  if (table.rows.empty()) {
    report.refuse("there are no rows of numbers");
  }
  for (std::size_t index = 0; index < width; ++index) {
    table.columns.push_back({.index = index, .content = column_content(fields, table.rows, index, 0)});
  }
  if (header) {
    name_columns(table, preamble.names(*header), fields.line(*header));
  }
  for (Column& column : table.columns) {
    // 20240131 is a number anywhere but under this name.
    if (lower_case(column.name) == "date" &&
        parse_date(fields.at(table.rows.front(), column.index), DateOrder::kUnknown)) {
      column.content = Content::kDates;
    }
  }
  table.decimal_mark = options.decimal_mark ? *options.decimal_mark : infer_decimal_mark(table);
  return table;
}

}  // namespace sigscope::detail
