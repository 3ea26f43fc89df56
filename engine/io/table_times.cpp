#include "io/table_times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <limits>

#include "io/cell_text.hpp"

namespace sigscope::detail {
namespace {

template <class Predicate>
const Column* first_column(const Table& table, const Predicate& matches) {
  const auto found = std::ranges::find_if(table.columns, matches);
  return found != table.columns.end() ? &*found : nullptr;
}

}  // namespace

TimeColumn::TimeColumn(const Table& table, DateOrder order) : table_(table), order_(order) {
  column_ = first_column(table, [](const Column& column) {
    return column.content == Content::kDates && column.role != Role::kPathName && column.role != Role::kLabel;
  });
  if (column_ == nullptr) {
    column_ = first_column(table, [](const Column& column) {
      return column.role == Role::kTime && column.content != Content::kEmpty;
    });
    return;
  }
  const std::optional<Date> first =
      parse_date(table.fields.at(table.rows.front(), column_->index), DateOrder::kDayFirst);
  if (!first || first->span > 0) {
    time_of_day_ = first_column(table, [&](const Column& column) { return holds_times_of_day(column); });
  }
  order_ = order == DateOrder::kUnknown ? infer_order() : order;
}

bool TimeColumn::holds_times_of_day(const Column& column) const {
  return column.role == Role::kTime && parse_time_of_day(table_.fields.at(table_.rows.front(), column.index));
}

DateOrder TimeColumn::infer_order() const {
  std::optional<std::size_t> doubtful;
  for (const std::size_t row : table_.rows) {
    const std::string_view text = table_.fields.at(row, column_->index);
    const std::optional<Date> day_first = parse_date(text, DateOrder::kDayFirst);
    const std::optional<Date> month_first = parse_date(text, DateOrder::kMonthFirst);
    if (day_first.has_value() != month_first.has_value()) {
      return day_first ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
    }
    if (!doubtful && day_first && month_first && day_first->seconds != month_first->seconds) {
      doubtful = row;
    }
  }
  if (doubtful) {
    table_.report.refuse(
        table_.fields.line(*doubtful),
        fmt::format("is the day or the month first in {}? Say which with --dates day-first or --dates "
                    "month-first",
                    quoted_cell(table_.fields.at(*doubtful, column_->index))));
  }
  return DateOrder::kDayFirst;
}

double TimeColumn::checked(std::optional<double> time, std::size_t row, const Column& column) const {
  const std::string_view text = table_.fields.at(row, column.index);
  if (!time && !is_gap(text)) {
    table_.report.refuse(table_.fields.line(row),
                         fmt::format("{} holds {}, which is not a time, or a date with a four-digit year",
                                     column.mention(), quoted_cell(text)));
  }
  return time.value_or(std::numeric_limits<double>::quiet_NaN());
}

double TimeColumn::at(std::size_t row) const {
  const auto time_of_day = [&](const Column& column) {
    return checked(parse_time_of_day(table_.fields.at(row, column.index)), row, column);
  };
  if (column_->content == Content::kNumbers) {
    return table_.number(row, *column_);
  }
  if (!holds_dates()) {
    return time_of_day(*column_);
  }
  const std::optional<Date> date = parse_date(table_.fields.at(row, column_->index), order_);
  return checked(date ? std::optional(date->seconds) : std::nullopt, row, *column_) +
         (time_of_day_ != nullptr ? time_of_day(*time_of_day_) : 0);
}

}  // namespace sigscope::detail
