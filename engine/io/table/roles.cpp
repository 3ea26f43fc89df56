#include "io/table/roles.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <set>

#include "text/cell_text.hpp"
#include "text/date_text.hpp"

namespace sigscope::detail {
namespace {

template <class Predicate>
const Column* first_column(const InputTable& table, const Predicate& matches) {
  const auto found = std::ranges::find_if(table.columns, matches);
  return found != table.columns.end() ? &*found : nullptr;
}

ColumnRole& role_of(const InputTable& table, const Column& column) {
  return table.report.findings().columns[column.index].role;
}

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

/// The roles that the options give, and then those of names and labels that the header does.
Roles stated_roles(const InputTable& table, const ReadOptions& options) {
  const auto given = [&](const std::optional<std::string>& wanted, ColumnRole role) {
    const std::optional<std::size_t> index =
        wanted ? table.report.optional_column_called(*wanted) : std::nullopt;
    return assign(table, index ? &table.columns[*index] : nullptr, role);
  };
  const auto named = [&](ColumnRole role) {
    return assign(
        table,
        first_column(
            table, [&](const Column& column) { return column.named_role == role && is_free(table, column); }),
        role);
  };
  Roles roles{.time = given(options.time_column, ColumnRole::kTime),
              .name = given(options.id_column, ColumnRole::kPathName),
              .label = given(options.label_column, ColumnRole::kLabel)};
  roles.name = options.id_column ? roles.name : named(ColumnRole::kPathName);
  roles.label = options.label_column ? roles.label : named(ColumnRole::kLabel);
  return roles;
}

const Column* inferred_time(const InputTable& table) {
  const Column* dates = first_column(table, [&](const Column& column) {
    return column.content == Content::kDates && is_free(table, column);
  });
  return dates != nullptr ? dates : first_column(table, [&](const Column& column) {
    return column.named_role == ColumnRole::kTime && column.content != Content::kEmpty &&
           is_free(table, column);
  });
}

const Column* time_of_day_beside(const InputTable& table, const Column& dates) {
  const auto first_cell = [&](const Column& column) {
    return table.fields.at(table.rows.front(), column.index);
  };
  if (dates.content != Content::kDates || first_cell(dates).find(':') != std::string_view::npos) {
    return nullptr;
  }
  return first_column(table, [&](const Column& column) {
    return (column.named_role == ColumnRole::kTime || column.index == dates.index + 1) &&
           is_free(table, column) && parse_time_of_day(first_cell(column));
  });
}

/// A name that gives a column another role is overruled only together with the option for that role.
const Column& chosen_channel(const InputTable& table, const std::string& wanted, const ReadOptions& options) {
  const Column& column = table.columns[table.report.column_called(wanted)];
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
  return column;
}

void note_unused_columns(const InputTable& table) {
  constexpr int kMostNotes = 8;
  int count = 0;
  for (const Column& column : table.columns) {
    const bool is_empty = column.content == Content::kEmpty;
    if (is_free(table, column) && column.named_role != ColumnRole::kUnused &&
        !(is_empty && column.name.empty()) && ++count <= kMostNotes) {
      const char* reason = column.named_role == ColumnRole::kChannel
                               ? "holds text"
                               : "is named like a column of times, ids or labels";
      reason = column.content == Content::kDates ? "holds dates" : reason;
      table.report.note(
          fmt::format("left out {}, which {}", column.mention(), is_empty ? "is empty" : reason));
    }
  }
  if (count > kMostNotes) {
    table.report.note(fmt::format("left out {} more columns", count - kMostNotes));
  }
}

[[noreturn]] void refuse_without_channels(const InputTable& table) {
  const Column* text = first_column(table, [&](const Column& column) {
    return is_free(table, column) && column.named_role == ColumnRole::kChannel;
  });
  const std::size_t row = table.rows.front();
  table.report.refuse(table.fields.line(row),
                      "no column holds numbers that could be a channel" +
                          (text == nullptr ? ""
                                           : fmt::format("; {} holds {}", text->mention(),
                                                         quoted_cell(table.fields.at(row, text->index)))));
}

/// In a wide table, a column that is empty or holds text still stands for a point.
void assign_channels(const InputTable& table, const ReadOptions& options, bool is_wide, Roles& roles) {
  for (const std::string& wanted : options.columns) {
    roles.channels.push_back(assign(table, &chosen_channel(table, wanted, options), ColumnRole::kChannel));
  }
  if (!options.columns.empty()) {
    return;
  }
  for (const Column& column : table.columns) {
    const bool could_be_point = is_wide && column.content == Content::kEmpty;
    if (is_free(table, column) && column.named_role == ColumnRole::kChannel &&
        (column.content == Content::kNumbers || could_be_point)) {
      roles.channels.push_back(assign(table, &column, ColumnRole::kChannel));
    }
  }
  if (roles.channels.empty()) {
    refuse_without_channels(table);
  }
  note_unused_columns(table);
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

bool starts_with_classes(const InputTable& table) {
  return !table.has_header && could_be_classes(table, 0) &&
         !could_be_classes(table, table.columns.size() / 2);
}

bool looks_like_ucr(const InputTable& table) {
  constexpr std::size_t kFewestColumns = 20;
  return table.columns.size() >= kFewestColumns && starts_with_classes(table);
}

Roles long_form_roles(const InputTable& table, const ReadOptions& options) {
  Roles roles = stated_roles(table, options);
  roles.time = options.time_column ? roles.time : assign(table, inferred_time(table), ColumnRole::kTime);
  if (roles.time != nullptr) {
    roles.time_of_day = assign(table, time_of_day_beside(table, *roles.time), ColumnRole::kTime);
  }
  if (roles.time_of_day != nullptr && roles.time_of_day->named_role != ColumnRole::kTime) {
    table.report.note(fmt::format("took {} for the dates' time of day", roles.time_of_day->mention()));
  }
  assign_channels(table, options, false, roles);
  return roles;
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
