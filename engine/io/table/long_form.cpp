#include <fmt/core.h>

#include <algorithm>
#include <cmath>
#include <unordered_map>
#include <utility>

#include "io/path_collector.hpp"
#include "io/table/doubts.hpp"
#include "io/table/forms.hpp"
#include "io/table/times.hpp"

namespace sigscope::detail {
namespace {

using Rows = std::vector<std::uint32_t>;

/// A row may leave out, or add, only empty fields at its end.
void require_even_rows(const InputTable& table) {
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
      table.report.refuse(
          table.fields.line(row),
          fmt::format("the row has {}, and the others have {}{}", counted(width, "field"),
                      table.columns.size(), table.has_header ? "" : "; if each row is a path, use --wide"));
    }
    if (row >= table.fields.even_from() && table.fields.width(row) <= table.columns.size()) {
      break;
    }
  }
}

/// In the order in which they first appear.
std::vector<Rows> rows_by_path(const InputTable& table, const Column& names) {
  std::vector<Rows> groups;
  std::unordered_map<std::string_view, std::size_t> group_of;
  std::string_view previous;
  std::size_t group = 0;
  for (const std::uint32_t row : table.rows) {
    const std::string_view name = table.fields.at(row, names.index);
    if (name.empty()) {
      table.report.refuse(table.fields.line(row),
                          fmt::format("{} is empty, so the row belongs to no path", names.mention()));
    }
    if (std::exchange(previous, name) != name) {
      group = group_of.try_emplace(name, groups.size()).first->second;
      groups.resize(group_of.size());
    }
    groups[group].push_back(row);
    table.report.advance(0, table.fields.bytes(row).size());
  }
  if (groups.size() == table.rows.size() && groups.size() > 1 && !table.is_exported) {
    table.report.doubt(
        fmt::format("{} differs on every row, so each path is a single point; use --id-column 0 if it only "
                    "numbers the rows, or --wide if each row is a path",
                    names.mention()));
  }
  return groups;
}

/// Builds one path after another, and remembers what is worth a note.
class PathMaker {
 public:
  PathMaker(const InputTable& table, const Roles& roles, const ReadOptions& options)
      : table_(table), roles_(roles), collector_(options, table.report) {
    if (roles.time != nullptr) {
      times_.emplace(table, roles, options);
    }
  }

  void add(const Rows& rows) {
    collector_.make_room(1, std::ssize(rows), std::ssize(roles_.channels));
    Path path{.points = {},
              .name = roles_.name != nullptr ? table_.text(rows.front(), *roles_.name) : table_.report.stem(),
              .label = label_of(rows)};
    const Rows order = times_ ? read_times(*times_, rows, path) : Rows();
    path.points.resize(std::ssize(rows), std::ssize(roles_.channels));
    for (Eigen::Index point = 0; const std::size_t row : rows) {
      for (Eigen::Index channel = 0; const Column* column : roles_.channels) {
        path.points(point, channel++) = table_.number(row, *column);
      }
      ++point;
      advance(table_, ++rows_done_, row);
    }
    // Afterwards, as reading the rows out of their order would miss the cache at every one.
    for (Eigen::Index channel = 0; channel < path.channels() && !order.empty(); ++channel) {
      path.points.col(channel) = path.points.col(channel)(std::span(order)).eval();
    }
    for (std::size_t channel = 0; channel < roles_.channels.size() && table_.has_header; ++channel) {
      path.channel_names.push_back(roles_.channels[channel]->name);
    }
    collector_.add(std::move(path), [&](std::size_t point) {
      return table_.fields.line(rows[order.empty() ? point : order[point]]);
    });
  }

  PathSet finish() {
    if (has_repeats_) {
      table_.report.doubt(
          "some rows of a path share a time; if they belong to different paths, name the column that says "
          "which (--id-column)");
    }
    if (has_moved_ && times_ && times_->gives_times_of_day()) {
      table_.report.doubt(
          "put the rows in the order of their times of day; if they pass midnight, use --time-column 0");
    } else if (has_moved_) {
      const std::string text =
          fmt::format("put the rows in the order of {}, oldest first (--time-column 0 keeps their order)",
                      roles_.time->mention());
      // A capital T is as often a temperature.
      roles_.time->name == "T" ? table_.report.doubt(text) : table_.report.note(text);
    }
    return collector_.finish();
  }

 private:
  [[nodiscard]] std::string label_of(const Rows& rows) const {
    if (roles_.label == nullptr) {
      return {};
    }
    const std::string_view label = table_.fields.at(rows.front(), roles_.label->index);
    for (const std::size_t row : rows) {
      if (table_.fields.at(row, roles_.label->index) != label) {
        table_.report.refuse(
            table_.fields.line(row),
            fmt::format("{} changes within a path, from {} to {}; if each row is a path of its own, use "
                        "--wide, or else --label-column 0",
                        roles_.label->mention(), quoted_cell(label),
                        quoted_cell(table_.fields.at(row, roles_.label->index))));
      }
    }
    return table_.text(rows.front(), *roles_.label);
  }

  /// Returns the order of the points among `rows`, if it is another.
  Rows read_times(const TimeReader& reader, const Rows& rows, Path& path) {
    path.times.reserve(rows.size());
    for (const std::size_t row : rows) {
      path.times.push_back(reader.at(row));
      table_.report.advance(0, table_.fields.bytes(row).size());
    }
    const auto is_missing = [](double time) { return std::isnan(time); };
    if (std::ranges::all_of(path.times, is_missing)) {
      path.times.clear();
      return {};
    }
    if (const auto missing = std::ranges::find_if(path.times, is_missing); missing != path.times.end()) {
      table_.report.refuse(table_.fields.line(rows[static_cast<std::size_t>(missing - path.times.begin())]),
                           "the row has no time");
    }
    path.times_are_dates = reader.gives_dates();
    Rows order = sort_times(path.times);
    has_moved_ = has_moved_ || !order.empty();
    has_repeats_ =
        has_repeats_ || (!table_.is_exported && std::ranges::adjacent_find(path.times) != path.times.end());
    return order;
  }

  const InputTable& table_;
  const Roles& roles_;
  PathCollector collector_;
  std::optional<TimeReader> times_;
  std::size_t rows_done_ = 0;
  bool has_moved_ = false;
  bool has_repeats_ = false;
};

}  // namespace

PathSet long_form_paths(const InputTable& table, const ReadOptions& options) {
  const Roles roles = long_form_roles(table, options);
  require_even_rows(table);
  PathMaker maker(table, roles, options);
  if (roles.name == nullptr) {
    maker.add(table.rows);
  } else {
    for (const Rows& rows : rows_by_path(table, *roles.name)) {
      maker.add(rows);
    }
  }
  PathSet paths = maker.finish();
  if (!table.is_exported) {
    question_long_form(table, roles, options, paths.front());
  }
  return paths;
}

}  // namespace sigscope::detail
