#include <fmt/format.h>

#include <algorithm>
#include <cmath>
#include <numeric>
#include <unordered_map>

#include "io/cell_text.hpp"
#include "io/table_paths.hpp"
#include "io/table_times.hpp"

namespace sigscope::detail {
namespace {

using Columns = std::vector<const Column*>;

const Column* with_role(const Table& table, Role role) {
  const auto found = std::ranges::find(table.columns, role, &Column::role);
  return found != table.columns.end() ? &*found : nullptr;
}

bool could_be_channel(const Column& column) {
  return column.role == Role::kChannel && column.content != Content::kDates;
}

const Column& chosen_column(const Table& table, const std::string& wanted) {
  auto found = std::ranges::find(table.columns, wanted, &Column::name);
  if (found == table.columns.end()) {
    found = std::ranges::find_if(table.columns, [&](const Column& column) {
      return lower_case(column.name) == lower_case(wanted) || std::to_string(column.index + 1) == wanted;
    });
  }
  if (found == table.columns.end()) {
    std::vector<std::string> names;
    names.reserve(table.columns.size());
    for (const Column& column : table.columns) {
      names.push_back(column.name.empty() ? std::to_string(column.index + 1) : column.name);
    }
    table.report.refuse(fmt::format("there is no column {}; the columns are {}", quoted_cell(wanted),
                                    fmt::join(names, ", ")));
  }
  if (!could_be_channel(*found)) {
    table.report.refuse(fmt::format(
        "{} holds the times, names, labels or row numbers, and is never a channel", found->mention()));
  }
  return *found;
}

Columns channel_columns(const Table& table, const ReadOptions& options) {
  Columns channels;
  for (const std::string& wanted : options.columns) {
    channels.push_back(&chosen_column(table, wanted));
  }
  for (auto column = table.columns.begin(); column != table.columns.end() && options.columns.empty();
       ++column) {
    if (could_be_channel(*column) && column->content == Content::kNumbers) {
      channels.push_back(&*column);
    } else if (could_be_channel(*column) && (column->content == Content::kText || !column->name.empty())) {
      table.report.note(fmt::format("left out {}, which {}", column->mention(),
                                    column->content == Content::kText ? "holds text" : "is empty"));
    }
  }
  if (channels.empty()) {
    const auto text = std::ranges::find_if(table.columns, could_be_channel);
    const std::size_t row = table.rows.front();
    table.report.refuse(
        table.fields.line(row),
        "no column holds numbers that could be a channel" +
            (text == table.columns.end() ? ""
                                         : fmt::format("; {} holds {}", text->mention(),
                                                       quoted_cell(table.fields.at(row, text->index)))));
  }
  return channels;
}

void require_even_rows(const Table& table) {
  std::size_t needed = table.columns.size();
  while (needed > 1 && table.columns[needed - 1].content == Content::kEmpty) {
    --needed;
  }
  for (const std::size_t row : table.rows) {
    std::size_t width = table.fields.width(row);
    while (width > table.columns.size() && table.fields.at(row, width - 1).empty()) {
      --width;
    }
    if (width < needed || width > table.columns.size()) {
      table.report.refuse(table.fields.line(row),
                          fmt::format("the row has {} field{}, and the others have {}", width,
                                      width == 1 ? "" : "s", table.columns.size()));
    }
  }
}

struct RowGroup {
  std::string name;
  std::vector<std::size_t> rows;
};

/// In the order in which they first appear.
std::vector<RowGroup> rows_by_path(const Table& table) {
  const Column* names = with_role(table, Role::kPathName);
  if (names == nullptr) {
    return {{stem_of(table.report), table.rows}};
  }
  std::vector<RowGroup> groups;
  std::unordered_map<std::string_view, std::size_t> group_of;
  for (const std::size_t row : table.rows) {
    const auto [place, is_new] = group_of.try_emplace(table.fields.at(row, names->index), groups.size());
    if (is_new) {
      if (table.fields.at(row, names->index).empty()) {
        table.report.refuse(table.fields.line(row),
                            fmt::format("{} is empty, so the row belongs to no path", names->mention()));
      }
      groups.push_back({table.text(row, *names), {}});
    }
    groups[place->second].rows.push_back(row);
  }
  if (groups.size() == table.rows.size() && groups.size() > 1) {
    table.report.note(
        fmt::format("{} differs on every row, so each path is a single point; rename it if it only "
                    "numbers the rows, or read a path per row (--wide)",
                    names->mention()));
  }
  return groups;
}

std::string label_of(const Table& table, const RowGroup& group) {
  const Column* labels = with_role(table, Role::kLabel);
  if (labels == nullptr) {
    return {};
  }
  for (const std::size_t row : group.rows) {
    if (table.fields.at(row, labels->index) != table.fields.at(group.rows.front(), labels->index)) {
      table.report.refuse(
          table.fields.line(row),
          fmt::format("{} changes within a path; if each row is a path of its own, use --wide",
                      labels->mention()));
    }
  }
  return table.text(group.rows.front(), *labels);
}

/// Gives the path its times, and puts the rows in their order. Returns whether any row moved.
bool order_by_time(const Table& table, const TimeColumn& column, RowGroup& group, Path& path) {
  std::vector<std::pair<double, std::size_t>> timed;
  timed.reserve(group.rows.size());
  for (const std::size_t row : group.rows) {
    timed.emplace_back(column.at(row), row);
  }
  const auto lacks_time = [](const auto& entry) { return std::isnan(entry.first); };
  if (std::ranges::all_of(timed, lacks_time)) {
    return false;
  }
  if (const auto missing = std::ranges::find_if(timed, lacks_time); missing != timed.end()) {
    table.report.refuse(table.fields.line(missing->second), "the row has no time");
  }
  const auto time = &std::pair<double, std::size_t>::first;
  const bool in_order = std::ranges::is_sorted(timed, {}, time);
  if (!in_order && std::ranges::is_sorted(timed, std::greater(), time)) {
    std::ranges::reverse(timed);  // Newest first applies to rows that share a time, too.
  } else if (!in_order) {
    std::ranges::sort(timed);  // Rows that share a time stay in the file's order.
  }
  for (std::size_t index = 0; index < timed.size(); ++index) {
    path.times.push_back(timed[index].first);
    group.rows[index] = timed[index].second;
  }
  path.times_are_dates = column.holds_dates();
  return !in_order;
}

}  // namespace

PathSet long_form_paths(const Table& table, const ReadOptions& options) {
  require_even_rows(table);
  const Columns channels = channel_columns(table, options);
  const TimeColumn times(table, options.date_order);
  GapFiller gaps(table.report);
  bool reordered = false;
  PathSet paths;
  for (RowGroup& group : rows_by_path(table)) {
    Path path{.points = Eigen::MatrixXd(group.rows.size(), channels.size()),
              .name = group.name,
              .label = label_of(table, group)};
    for (const Column* channel : channels) {
      path.channel_names.push_back(channel->name);
    }
    reordered = (times.exists() && order_by_time(table, times, group, path)) || reordered;
    std::vector<std::size_t> lines;
    for (const std::size_t row : group.rows) {
      for (Eigen::Index channel = 0; channel < path.channels(); ++channel) {
        path.points(std::ssize(lines), channel) =
            table.number(row, *channels[static_cast<std::size_t>(channel)]);
      }
      lines.push_back(table.fields.line(row));
    }
    gaps.fill(path, lines);
    paths.push_back(std::move(path));
  }
  if (std::ranges::any_of(paths, [](const Path& path) {
        return std::ranges::adjacent_find(path.times) != path.times.end();
      })) {
    table.report.note(
        "some rows of a path share a time; if they belong to different paths, name the column that says "
        "which \"id\"");
  }
  if (reordered) {
    table.report.note("put the rows in the order of their times, oldest first");
  }
  gaps.report();
  return paths;
}

}  // namespace sigscope::detail
