#include "io/table/layout.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "io/table/column_names.hpp"
#include "io/table/extent.hpp"
#include "text/cell_text.hpp"
#include "text/date_text.hpp"

namespace sigscope::detail {
namespace {

/// R leaves the name of its column of row names out of the header. Without quotes or a third column, rising
/// numbers there are more likely the whole parts of numbers with decimal commas.
bool starts_with_row_names(const InputTable& table) {
  if (table.columns.front().content != Content::kNumbers) {
    return true;
  }
  std::vector<std::size_t> numbers;
  numbers.reserve(table.rows.size());
  for (const std::size_t row : table.rows) {
    numbers.push_back(parse_count(table.fields.at(row, 0)).value_or(SIZE_MAX));
  }
  std::ranges::sort(numbers);
  const bool are_distinct =
      std::ranges::adjacent_find(numbers) == numbers.end() && numbers.back() != SIZE_MAX;
  const bool count_rows = numbers.front() == 1 && numbers.back() == numbers.size();
  return are_distinct &&
         (table.columns.size() > 2 || table.fields.separator() != ',' || (count_rows && numbers.size() > 3));
}

void name_columns(InputTable& table, std::vector<std::string> names, std::size_t line, bool is_wide) {
  const std::size_t width = table.columns.size();
  const bool last_is_empty = table.columns.back().content == Content::kEmpty;
  if (names.size() + 1 == width && !last_is_empty && starts_with_row_names(table)) {
    names.insert(names.begin(), "");
    const std::string text =
        "the header is one field short, so took the first column for row names, as R writes them";
    const bool could_be_decimals =
        width == 2 && table.fields.separator() == ',' && parse_count(table.fields.at(table.rows.front(), 1));
    could_be_decimals
        ? table.report.doubt(text + "; if the commas are decimal marks, use --separator semicolon")
        : table.report.note(text);
  }
  while (names.size() > width && names.back().empty()) {
    names.pop_back();
  }
  if (!is_wide && names.size() != width && (names.size() + 1 != width || !last_is_empty)) {
    table.report.refuse(line, fmt::format("the header has {} but the rows have {}; if commas are decimal "
                                          "marks, give the separator (--separator)",
                                          counted(names.size(), "field"), width));
  }
  for (std::size_t index = 0; index < std::min(names.size(), width); ++index) {
    Column& column = table.columns[index];
    column.name = unguard_channel_name(names[index]);
    column.named_role = index == 0 && column.name.empty() ? ColumnRole::kUnused : role_named(names[index]);
  }
}

/// What a table's numbers say of their decimal mark.
struct MarkEvidence {
  int balance = 0;  ///< Above 0 for a point.
  /// The first that read either way, as 1.234 and 1,234 do.
  std::string_view doubtful_point{};
  std::string_view doubtful_comma{};
  std::size_t comma_row = 0;

  void add(std::string_view text, std::size_t row) {
    const bool with_point = parse_number(text, '.').has_value();
    const bool with_comma = parse_number(text, ',').has_value();
    balance += static_cast<int>(with_point) - static_cast<int>(with_comma);
    const bool has_comma = text.find(',') != std::string_view::npos;
    std::string_view& doubtful = has_comma ? doubtful_comma : doubtful_point;
    if (with_point && with_comma && doubtful.empty()) {
      doubtful = text;
      comma_row = has_comma ? row : comma_row;
    }
  }
};

MarkEvidence mark_evidence(const InputTable& table) {
  constexpr int kEnough = 100;
  const auto has_mark = [](std::string_view text) {
    return text.find('.') != std::string_view::npos || text.find(',') != std::string_view::npos;
  };
  // Without a comma anywhere, the rest of a table of numbers like 1.234 could settle nothing that matters.
  constexpr std::size_t kRowsWithoutCommas = 1000;
  const bool has_commas = table.fields.has(',', table.rows.front());
  const auto rows =
      std::span(table.rows)
          .first(has_commas ? table.rows.size() : std::min(table.rows.size(), kRowsWithoutCommas));
  MarkEvidence evidence;
  for (auto row = rows.begin(); row != rows.end() && std::abs(evidence.balance) < kEnough; ++row) {
    table.report.advance(0, table.fields.bytes(*row).size());
    const std::size_t width =
        has_mark(table.fields.bytes(*row)) ? std::min(table.fields.width(*row), table.columns.size()) : 0;
    for (const Column& column : std::span(table.columns).first(width)) {
      const bool is_text =
          column.named_role == ColumnRole::kPathName || column.named_role == ColumnRole::kLabel;
      if (column.content == Content::kNumbers && !is_text && has_mark(table.fields.at(*row, column.index))) {
        evidence.add(table.fields.at(*row, column.index), *row);
      }
    }
  }
  return evidence;
}

char infer_decimal_mark(const InputTable& table) {
  const MarkEvidence evidence = mark_evidence(table);
  const bool has_comma = !evidence.doubtful_comma.empty();
  const bool is_comma = evidence.balance < 0 || (evidence.balance == 0 && has_comma);
  if (evidence.balance == 0 && has_comma && table.fields.separator() != ';') {
    table.report.refuse(
        table.fields.line(evidence.comma_row),
        fmt::format(
            "the comma in {} may be a decimal mark or set off thousands; give the decimal mark (--decimal)",
            quoted_cell(evidence.doubtful_comma)));
  }
  const std::string_view decimal = is_comma ? evidence.doubtful_comma : evidence.doubtful_point;
  const std::string_view grouped = is_comma ? evidence.doubtful_point : evidence.doubtful_comma;
  if (evidence.balance == 0 && !decimal.empty() && table.fields.separator() == ';') {
    table.report.doubt(
        fmt::format("took the {} in {} for a decimal mark, though it may set off thousands (--decimal)",
                    is_comma ? "comma" : "point", quoted_cell(decimal)));
  } else if (!grouped.empty()) {
    table.report.note(fmt::format("took the {} in {} to set off thousands (--decimal)",
                                  is_comma ? "point" : "comma", quoted_cell(grouped)));
  }
  return is_comma ? ',' : '.';
}

/// A row that starts with # is data if names can start so, and else perhaps data that has been commented out.
std::vector<std::uint32_t> data_rows(const Fields& fields, const Extent& extent, Report& report) {
  const ColumnRole first_role =
      extent.header ? role_named(fields.at(*extent.header, 0)) : ColumnRole::kChannel;
  const bool starts_with_names = first_role == ColumnRole::kPathName || first_role == ColumnRole::kLabel;
  std::vector<std::uint32_t> rows;
  rows.reserve(extent.end_row - extent.first_row);
  std::vector<std::size_t> commented_out;
  for (std::size_t row = extent.first_row; row < extent.end_row; ++row) {
    if (!is_comment(fields, row) || (starts_with_names && fields.width(row) == extent.width)) {
      rows.push_back(static_cast<std::uint32_t>(row));
    } else if (fields.width(row) == extent.width && is_value(content_of(fields.at(row, extent.width - 1)))) {
      commented_out.push_back(fields.line(row));
    }
  }
  if (!commented_out.empty()) {
    report.doubt(
        fmt::format("took {} with values for comments, because of a # at the start; the first is line {}",
                    counted(commented_out.size(), "row"), commented_out.front()));
  }
  return rows;
}

/// 20240131 is a number anywhere but in a column that is said to hold dates.
void find_compact_dates(InputTable& table, const ReadOptions& options) {
  const std::optional<std::size_t> given = options.time_column && !options.epoch
                                               ? table.report.optional_column_called(*options.time_column)
                                               : std::nullopt;
  for (Column& column : table.columns) {
    const bool is_called_date = column.named_role == ColumnRole::kTime && lower_case(column.name) == "date";
    if ((is_called_date || column.index == given) &&
        parse_date(table.fields.at(table.rows.front(), column.index), DateOrder::kUnknown)) {
      column.content = Content::kDates;
    }
  }
}

/// Why a cell is no number, if that is not plain to see.
std::string likely_cause(const InputTable& table, std::size_t row, std::string_view cell) {
  const bool has_points = table.decimal_mark == '.';
  if (!parse_number(cell, table.decimal_mark) && parse_number(cell, has_points ? ',' : '.')) {
    return fmt::format(" in a table with decimal {} (--decimal)", has_points ? "points" : "commas");
  }
  return !table.has_header && row == table.rows.front() ? "; if this line is the header, say so with --header"
                                                        : "";
}

void publish_columns(const InputTable& table) {
  Findings& findings = table.report.findings();
  findings.columns.clear();
  for (const Column& column : table.columns) {
    findings.columns.push_back({column.name});
  }
  findings.first_rows.assign(std::min(table.rows.size(), rows_to_show(table.columns.size())), {});
  for (std::size_t index = 0; index < findings.first_rows.size(); ++index) {
    for (const Column& column : table.columns) {
      findings.first_rows[index].push_back(table.text(table.rows[index], column));
    }
  }
}

}  // namespace

std::string Column::mention() const {
  return "column " + (name.empty() ? std::to_string(index + 1) : name);
}

double InputTable::number(std::size_t row, const Column& column) const {
  const std::string_view cell = fields.at(row, column.index);
  const double value = number_or_nan(cell, decimal_mark);
  if (!std::isfinite(value) && !is_gap(cell)) {
    report.refuse(fields.line(row),
                  fmt::format("{} holds {}, which is not a {}number{}", column.mention(), quoted_cell(cell),
                              std::isinf(value) ? "finite " : "", likely_cause(*this, row, cell)));
  }
  return value;
}

std::string InputTable::text(std::size_t row, const Column& column) const {
  return std::string(unguard_text(fields.at(row, column.index)));
}

InputTable infer_table(const Fields& fields, const ReadOptions& options, Report& report) {
  if (const std::optional<std::size_t> line = fields.unclosed_line()) {
    report.refuse(*line, "a quote opens here and is never closed");
  }
  const Extent extent = find_extent(fields, options, report);
  InputTable table{.fields = fields,
                   .report = report,
                   .has_header = extent.header.has_value(),
                   .is_exported = extent.is_exported,
                   .rows = data_rows(fields, extent, report)};
  if (table.rows.empty()) {
    report.refuse("there are no rows of numbers");
  }
  ReadOptions& guesses = report.findings().guesses;
  guesses.header_line = extent.header ? fields.line(*extent.header) : 0;
  guesses.first_line = fields.line(table.rows.front());
  guesses.last_line = fields.line(table.rows.back());
  for (const Content content : column_contents(fields, table.rows, extent.width)) {
    table.columns.push_back({.index = table.columns.size(), .content = content});
  }
  publish_columns(table);  // Unnamed, in case the header is refused.
  if (extent.header) {
    name_columns(table, names_in(fields, *extent.header), fields.line(*extent.header), options.wide == true);

    publish_columns(table);
  }
  find_compact_dates(table, options);
  table.decimal_mark = options.decimal_mark ? *options.decimal_mark : infer_decimal_mark(table);
  guesses.decimal_mark = table.decimal_mark;
  return table;
}

}  // namespace sigscope::detail
