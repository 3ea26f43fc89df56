#include "io/table/doubts.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "io/table/times.hpp"
#include "text/cell_text.hpp"

namespace sigscope::detail {
namespace {

std::span<const std::uint32_t> first_rows(const InputTable& table) {
  constexpr std::size_t kSampleRows = 1000;
  return std::span(table.rows).first(std::min(table.rows.size(), kSampleRows));
}

bool could_name_times(const std::string& name) {
  constexpr std::array kWords{"t",       "ts",      "time", "times", "date", "datetime", "epoch", "unix",
                              "seconds", "elapsed", "year", "day",   "step", "frame",    "index", "ds"};
  std::string words = lower_case(name);
  std::ranges::replace_if(
      words, [](char letter) { return (letter < 'a' || letter > 'z') && (letter < '0' || letter > '9'); },
      ' ');
  return std::ranges::any_of(kWords, [&](const char* word) {
    return (' ' + words + ' ').find(fmt::format(" {} ", word)) != std::string::npos;
  });
}

void question_rising_channels(const InputTable& table, const Roles& roles, const Path& first) {
  for (Eigen::Index channel = 0; const Column* column : roles.channels) {
    const auto values = first.points.col(channel++);
    const bool is_monotonic = values.size() > 2 && (std::ranges::is_sorted(values) ||
                                                    std::ranges::is_sorted(values, std::greater()));
    if (is_monotonic && (could_name_times(column->name) || epoch_of(values[0]) != Epoch::kNone)) {
      table.report.doubt(fmt::format(
          "took {} for a channel; if it holds the times, say so with --time-column", column->mention()));
      return;
    }
  }
}

void question_row_numbers(const InputTable& table) {
  const Column& column = table.columns.front();
  if (column.named_role != ColumnRole::kUnused || !column.name.empty() || column.content == Content::kEmpty ||
      table.report.findings().columns.front().role != ColumnRole::kUnused) {
    return;
  }
  std::set<std::string_view> seen;
  const bool are_row_numbers = std::ranges::all_of(first_rows(table), [&](std::size_t row) {
    const std::string_view text = table.fields.at(row, 0);
    return seen.insert(text).second && (column.content != Content::kNumbers || parse_count(text));
  });
  if (!are_row_numbers) {
    table.report.doubt(
        "left out the unnamed first column, though it does not number the rows; see --time-column 1 and "
        "--id-column 1");
  } else if (column.content == Content::kText) {
    table.report.note("left out the unnamed first column, which holds text");
  }
}

void question_orientation(const InputTable& table, const Path& first) {
  constexpr Eigen::Index kManyChannels = 8;
  if (first.channels() > std::max<Eigen::Index>(first.length(), 3) ||
      (first.channels() >= kManyChannels && starts_with_classes(table))) {
    table.report.doubt(fmt::format("read {} of {} channels; if each row is a path, use --wide",
                                   counted(static_cast<std::size_t>(first.length()), "point"),
                                   first.channels()));
  }
}

void question_commas(const InputTable& table) {
  const auto has_leading_zero = [&](std::size_t row) {
    const std::string_view text = table.fields.at(row, 1);
    return text.size() > 1 && text.starts_with('0') && parse_count(text) &&
           parse_count(table.fields.at(row, 0));
  };
  if (table.fields.separator() == ',' && table.columns.size() == 2 &&
      std::ranges::any_of(first_rows(table), has_leading_zero)) {
    table.report.doubt(
        "took the commas for separators; if they are decimal marks, use --separator semicolon");
  }
}

/// Without times, a row that is skipped moves all the points after it.
void note_hollow_rows(const InputTable& table) {
  const std::vector<std::uint32_t>& lines = table.fields.hollow_lines();
  const auto first = std::ranges::upper_bound(lines, table.fields.line(table.rows.front()));
  const auto end = std::ranges::lower_bound(lines, table.fields.line(table.rows.back()));
  if (first < end) {
    table.report.note(
        fmt::format("skipped {} of empty cells, the first on line {}; write NaN in one that is a point",
                    counted(static_cast<std::size_t>(end - first), "row"), *first));
  }
}

}  // namespace

void note_parentheses(const InputTable& table) {
  for (const std::size_t row : first_rows(table)) {
    if (table.fields.bytes(row).find('(') == std::string_view::npos) {
      continue;
    }
    for (const Column& column : table.columns) {
      if (const std::string_view text = table.fields.at(row, column.index);
          table.report.findings().columns[column.index].role == ColumnRole::kChannel && text.ends_with(')')) {
        const std::string note = fmt::format("took {} on line {} for a negative number, as in accounts",
                                             quoted_cell(text), table.fields.line(row));
        row == table.rows.front() ? table.report.doubt(note + " (--columns or --lines leaves it out)")
                                  : table.report.note(note);
        return;
      }
    }
  }
}

void question_long_form(const InputTable& table, const Roles& roles, const ReadOptions& options,
                        const Path& first) {
  if (roles.time == nullptr) {
    note_hollow_rows(table);
  }
  if (!options.columns.empty()) {
    return;
  }
  if (roles.time == nullptr && !options.time_column) {
    question_rising_channels(table, roles, first);
  }
  question_row_numbers(table);
  if (!table.has_header && !options.wide) {
    question_orientation(table, first);
  }
  if (!options.separator) {
    question_commas(table);
  }
}

}  // namespace sigscope::detail
