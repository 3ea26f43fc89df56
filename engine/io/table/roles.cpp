#include "io/table/roles.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "io/table/number_forms.hpp"
#include "text/cell_text.hpp"

namespace sigscope::detail {
namespace {

ColumnRole& role_of(const InputTable& table, const Column& column) {
  return table.report.findings().columns[column.index].role;
}

/// A name that gives a column another role is overruled only together with the option for that role.
void require_no_other_role(const InputTable& table, const Column& column, const ReadOptions& options) {
  const ColumnRole role = is_free(table, column) ? column.named_role : role_of(table, column);
  for (const auto& [other, what, option, is_given] :
       {std::tuple{ColumnRole::kTime, "times", "--time-column", options.time_column.has_value()},
        {ColumnRole::kPathName, "names", "--id-column", options.id_column.has_value()},
        {ColumnRole::kLabel, "labels", "--label-column", options.label_column.has_value()}}) {
    if (role == other && (!is_given || !is_free(table, column))) {
      table.report.refuse(fmt::format("{} holds {}, and is never a channel unless {} is 0 or another column",
                                      column.mention(), what, option));
    }
  }
}

const char* reason_to_leave_out(const Column& column, const Roles& roles) {
  if (const auto aside = roles.set_aside.find(&column); aside != roles.set_aside.end()) {
    return aside->second;
  }
  if (column.content == Content::kEmpty || column.content == Content::kDates) {
    return column.content == Content::kEmpty ? "is empty" : "holds dates";
  }
  return column.named_role == ColumnRole::kChannel ? "holds text"
                                                   : "is named like a column of times, ids or labels";
}

void note_unused_columns(const InputTable& table, const Roles& roles) {
  constexpr int kMostNotes = 8;
  int count = 0;
  for (const Column& column : table.columns) {
    const bool is_empty = column.content == Content::kEmpty;
    if (is_free(table, column) && column.named_role != ColumnRole::kUnused &&
        !(is_empty && column.name.empty()) && ++count <= kMostNotes) {
      table.report.note(
          fmt::format("left out {}, which {}", column.mention(), reason_to_leave_out(column, roles)));
    }
  }
  if (count > kMostNotes) {
    table.report.note(fmt::format("left out {} more columns", count - kMostNotes));
  }
}

[[noreturn]] void refuse_without_channels(const InputTable& table) {
  const Column* text = table.first_column([&](const Column& column) {
    return is_free(table, column) && column.named_role == ColumnRole::kChannel;
  });
  const std::size_t row = table.rows.front();
  table.report.refuse(table.fields.line(row),
                      "no column holds numbers that could be a channel" +
                          (text == nullptr ? ""
                                           : fmt::format("; {} holds {}", text->mention(),
                                                         quoted_cell(table.fields.at(row, text->index)))));
}

/// Numbers that have no name in the header, and are set off from it, are a sum or a remark.
bool stands_aside(const InputTable& table, const Column& column) {
  return table.has_header && column.content == Content::kNumbers && column.name.empty() && column.index > 1 &&
         table.columns[column.index - 1].name.empty() &&
         table.columns[column.index - 1].content != Content::kNumbers;
}

/// A few whole numbers, each on several rows. A single one is more likely where all the paths start.
bool could_be_classes(const InputTable& table, std::size_t column) {
  constexpr std::size_t kMostClasses = 60;
  std::set<double> classes;
  for (const std::size_t row : table.rows) {
    const std::optional<double> value = parse_number(table.fields.at(row, column), table.decimal_mark);
    if (!value || *value != std::floor(*value) || classes.size() > kMostClasses) {
      return false;
    }
    classes.insert(*value);
  }
  return classes.size() > 1 && classes.size() <= kMostClasses && 3 * classes.size() <= 2 * table.rows.size();
}

/// The name settles what the numbers leave open: short series, series of counts, or one series to a class.
bool is_named_as_in_ucr(const InputTable& table) {
  constexpr std::size_t kFewestColumns = 10;
  const std::string stem = table.report.stem();
  if (!(stem.ends_with("_TRAIN") || stem.ends_with("_TEST")) || table.has_header ||
      table.columns.size() < kFewestColumns) {
    return false;
  }
  const Column& first = table.columns.front();
  const bool varies = std::ranges::any_of(table.rows, [&](std::size_t row) {
    return table.peek(row, first) != table.peek(table.rows.front(), first);
  });
  return could_be_classes(table, 0) ||
         (table.columns.size() > table.rows.size() && varies && table.holds_whole_numbers(first));
}

const Column* inferred_labels(const InputTable& table, const ReadOptions& options) {
  const bool one_left_over = options.channels > 1 && std::ssize(table.columns) % options.channels == 1;
  for (const Column* end : {&table.columns.front(), &table.columns.back()}) {
    if (is_free(table, *end) && end->named_role == ColumnRole::kChannel &&
        (end->content == Content::kText || (one_left_over && could_be_classes(table, end->index)) ||
         (end->index == 0 && options.channels == 1 && starts_with_classes(table)))) {
      table.report.doubt(fmt::format(
          "took column {} for the labels (--label-column chooses another, or 0 for none)", end->index + 1));
      return end;
    }
  }
  return nullptr;
}

}  // namespace

bool is_free(const InputTable& table, const Column& column) {
  return role_of(table, column) == ColumnRole::kUnused;
}

const Column* assign(const InputTable& table, const Column* column, ColumnRole role) {
  if (column != nullptr) {
    if (!is_free(table, *column) && role_of(table, *column) != role) {
      table.report.refuse(column->mention() + " is given two roles", ErrorKind::kInvalidOption);
    }
    role_of(table, *column) = role;
  }
  return column;
}

Roles stated_roles(const InputTable& table, const ReadOptions& options) {
  const auto given = [&](const std::optional<std::string>& wanted, ColumnRole role) {
    const std::optional<std::size_t> index =
        wanted ? table.report.optional_column_called(*wanted) : std::nullopt;
    return assign(table, index ? &table.columns[*index] : nullptr, role);
  };
  const auto named = [&](ColumnRole role) {
    return assign(table, table.first_column([&](const Column& column) {
      return column.named_role == role && is_free(table, column);
    }),
                  role);
  };
  Roles roles{.time = given(options.time_column, ColumnRole::kTime),
              .name = given(options.id_column, ColumnRole::kPathName),
              .label = given(options.label_column, ColumnRole::kLabel)};
  roles.name = options.id_column ? roles.name : named(ColumnRole::kPathName);
  roles.label = options.label_column ? roles.label : named(ColumnRole::kLabel);
  return roles;
}

bool could_be_channel(const InputTable& table, const Column& column) {
  return is_free(table, column) && column.named_role == ColumnRole::kChannel &&
         column.content == Content::kNumbers;
}

void assign_channels(const InputTable& table, const ReadOptions& options, bool is_wide, Roles& roles) {
  for (const std::string& wanted : options.columns) {
    for (const Column* column : table.columns_called(wanted)) {
      require_no_other_role(table, *column, options);
      roles.channels.push_back(assign(table, column, ColumnRole::kChannel));
    }
  }
  if (!options.columns.empty()) {
    return;
  }
  for (const Column& column : table.columns) {
    if (!is_free(table, column) || column.named_role != ColumnRole::kChannel ||
        roles.set_aside.contains(&column)) {
      continue;
    }
    // The empty column of a name comes before a row's values.
    const bool is_point = is_wide && column.content == Content::kEmpty &&
                          (!table.has_header || !roles.channels.empty() || parse_number(column.name));
    if (!is_wide && stands_aside(table, column)) {
      roles.set_aside[&column] = "stands beside the table";
    } else if (column.content == Content::kNumbers || is_point) {
      roles.channels.push_back(assign(table, &column, ColumnRole::kChannel));
    } else if (column.content == Content::kText && column.hint != NameHint::kId &&
               column.hint != NameHint::kClock && table.is_near_an_edge(column)) {
      require_no_quantities(table, column);
    }
  }
  if (roles.channels.empty()) {
    refuse_without_channels(table);
  }
  note_unused_columns(table, roles);
}

bool starts_with_classes(const InputTable& table) {
  return is_named_as_in_ucr(table) || (!table.has_header && could_be_classes(table, 0) &&
                                       !could_be_classes(table, table.columns.size() / 2));
}

bool looks_like_ucr(const InputTable& table) {
  constexpr std::size_t kFewestColumns = 20;
  return is_named_as_in_ucr(table) || (table.columns.size() >= kFewestColumns && starts_with_classes(table));
}

Roles wide_form_roles(const InputTable& table, const ReadOptions& options) {
  Roles roles = stated_roles(table, options);
  if (roles.time != nullptr) {
    table.report.refuse("a table with a path per row has no column of times", ErrorKind::kInvalidOption);
  }
  if (roles.name == nullptr && !options.id_column) {
    // A day's curve on each row, or the index that pandas and R write.
    const Column& first = table.columns.front();
    const bool names_rows = first.content == Content::kDates || first.named_role == ColumnRole::kUnused ||
                            first.named_role == ColumnRole::kTime;
    roles.name = assign(table, names_rows && is_free(table, first) ? &first : nullptr, ColumnRole::kPathName);
  }
  if (roles.label == nullptr && !options.label_column) {
    roles.label = assign(table, inferred_labels(table, options), ColumnRole::kLabel);
  }
  assign_channels(table, options, true, roles);
  return roles;
}

}  // namespace sigscope::detail
