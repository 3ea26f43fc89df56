#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/cell_text.hpp"
#include "io/table_paths.hpp"
#include "sigscope/error.hpp"

namespace sigscope::detail {
namespace {

/// How many different values a column has, if they are all whole numbers.
std::optional<std::size_t> distinct_integers(const Table& table, std::size_t column) {
  std::set<double> values;
  for (const std::size_t row : table.rows) {
    const std::optional<double> value = parse_number(table.fields.at(row, column), table.decimal_mark);
    if (!value || *value != std::floor(*value)) {
      return std::nullopt;
    }
    values.insert(*value);
  }
  return values.size();
}

bool could_be_classes(const Table& table, std::size_t column) {
  constexpr std::size_t kMostClasses = 60;
  const std::optional<std::size_t> classes = distinct_integers(table, column);
  return classes && *classes <= kMostClasses && 3 * *classes <= 2 * table.rows.size();
}

std::optional<std::size_t> label_column(const Table& table, const ReadOptions& options) {
  const std::size_t width = table.columns.size();
  if (options.label_column) {
    if (*options.label_column < 0 || static_cast<std::size_t>(*options.label_column) > width) {
      table.report.refuse(fmt::format("the label column must be from 1 to {}, or 0 for none, not {}", width,
                                      *options.label_column));
    }
    return *options.label_column > 0 ? std::optional<std::size_t>(*options.label_column - 1) : std::nullopt;
  }
  if (const auto named = std::ranges::find(table.columns, Role::kLabel, &Column::role);
      named != table.columns.end()) {
    return named->index;
  }
  const bool one_left_over = options.channels > 1 && width % static_cast<std::size_t>(options.channels) == 1;
  for (const std::size_t end : {std::size_t{0}, width - 1}) {
    const bool is_text =
        table.columns[end].content == Content::kText && table.columns[end].role == Role::kChannel;
    if (is_text || (one_left_over && could_be_classes(table, end)) || (end == 0 && looks_like_ucr(table))) {
      table.report.note(fmt::format(
          "took column {} for the labels (--label-column chooses another, or 0 for none)", end + 1));
      return end;
    }
  }
  return std::nullopt;
}

/// A row's values, without the gaps that pad a shorter path.
std::vector<double> values_of(const Table& table, std::size_t row, std::optional<std::size_t> labels) {
  std::vector<double> values;
  for (std::size_t index = 0; index < table.fields.width(row); ++index) {
    const Column column = index < table.columns.size() ? table.columns[index] : Column{index};
    if (index != labels && column.role == Role::kChannel) {
      values.push_back(table.number(row, column));
    }
  }
  while (!values.empty() && std::isnan(values.back())) {
    values.pop_back();
  }
  return values;
}

}  // namespace

bool looks_like_ucr(const Table& table) {
  constexpr std::size_t kFewestColumns = 20;
  return !table.has_header && table.columns.size() >= kFewestColumns && could_be_classes(table, 0) &&
         !could_be_classes(table, 1);
}

PathSet wide_form_paths(const Table& table, const ReadOptions& options) {
  if (options.channels < 1 || !options.columns.empty()) {
    throw Error(ErrorKind::kInvalidOption, options.channels < 1
                                               ? "the number of channels must be at least 1"
                                               : "columns cannot be chosen when each row is a path");
  }
  const std::optional<std::size_t> labels = label_column(table, options);
  const auto names = std::ranges::find(table.columns, Role::kPathName, &Column::role);
  GapFiller gaps(table.report);
  PathSet paths;
  for (const std::size_t row : table.rows) {
    const std::vector<double> values = values_of(table, row, labels);
    const Eigen::Index length = std::ssize(values) / options.channels;
    if (length == 0 || length * options.channels != std::ssize(values)) {
      table.report.refuse(table.fields.line(row),
                          fmt::format("the row has {} values, which do not make whole points of "
                                      "{} channels",
                                      values.size(), options.channels));
    }
    Path path{
        .points = Eigen::Map<const Eigen::MatrixXd>(values.data(), options.channels, length).transpose(),
        .name = names != table.columns.end() ? table.text(row, *names) : std::to_string(paths.size()),
        .label = labels ? table.text(row, Column{*labels}) : ""};
    gaps.fill(path, std::vector(static_cast<std::size_t>(length), table.fields.line(row)));
    paths.push_back(std::move(path));
  }
  gaps.report();
  return paths;
}

}  // namespace sigscope::detail
