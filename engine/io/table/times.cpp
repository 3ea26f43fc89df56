#include "io/table/times.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>
#include <set>

#include "text/cell_text.hpp"
#include "text/date_text.hpp"

namespace sigscope::detail {
namespace {

constexpr std::size_t kSampleRows = 100'000;

double ticks_per_second(Epoch epoch) {
  return std::array{1.0, 1.0, 1e3, 1e6, 1e9}.at(static_cast<std::size_t>(epoch));
}

bool has_short_year(std::string_view date) {
  return std::ranges::any_of(
      std::array{DateOrder::kDayFirst, DateOrder::kMonthFirst, DateOrder::kYearFirst},
      [&](DateOrder any) { return parse_date(date, any).value_or(Date()).has_short_year; });
}

}  // namespace

Epoch epoch_of(double number) {
  for (const Epoch epoch :
       {Epoch::kSeconds, Epoch::kMilliseconds, Epoch::kMicroseconds, Epoch::kNanoseconds}) {
    if (const double seconds = number / ticks_per_second(epoch); seconds > 6.3e8 && seconds < 4.2e9) {
      return epoch;
    }
  }
  return Epoch::kNone;
}

TimeReader::TimeReader(const InputTable& table, const Roles& roles, const ReadOptions& options)
    : table_(table), column_(*roles.time), time_of_day_(roles.time_of_day) {
  ReadOptions& guesses = table.report.findings().guesses;
  guesses.time_column = fmt::format("#{}", column_.index + 1);
  if (column_.content == Content::kDates) {
    choose_date_parser(options.date_order);
  } else if (column_.content == Content::kNumbers) {
    guesses.epoch = epoch_ = options.epoch.value_or(Epoch::kNone);
    if (!options.epoch && !table.is_exported) {
      infer_epoch();
    }
  }
}

/// Some vendors went from seconds to milliseconds in the middle of a file.
void TimeReader::infer_epoch() {
  const auto epoch_in = [&](std::size_t row) { return epoch_of(table_.number(row, column_)); };
  if (std::ranges::none_of(table_.rows, [&](std::size_t row) { return epoch_in(row) == Epoch::kNone; })) {
    epoch_.reset();
    table_.report.findings().guesses.epoch = epoch_in(table_.rows.front());
    table_.report.note(fmt::format(
        "took {} for epoch times, so that {} is {} (--epoch none keeps the numbers)", column_.mention(),
        cell(table_.rows.front()), format_time(at(table_.rows.front()), true)));
  }
}

void TimeReader::choose_date_parser(DateOrder given) {
  DateOrder& order = table_.report.findings().guesses.date_order;
  const auto first = std::ranges::find_if(table_.rows, [&](std::size_t row) { return is_date(cell(row)); });
  const std::string_view text = first != table_.rows.end() ? cell(*first) : "";
  order = !text.empty() && given == DateOrder::kUnknown ? infer_order(*first) : given;
  if (!has_short_year(text)) {
    parse_date_ = DateParser(order);
    return;
  }
  parse_date_ = DateParser(order, last_short_year(order));
  if (const std::optional<Date> date = parse_date_(text); date && order != given) {
    table_.report.doubt(fmt::format(
        "took {} for {} ({})", quoted_cell(text), format_time(date->seconds, true),
        date->span > kSecondsPerDay ? "--time-column 0 does without" : "--dates reads it another way"));
  }
}

DateOrder TimeReader::infer_order(std::size_t first_row) const {
  const std::string_view date = cell(first_row);
  if (parse_date(date, DateOrder::kUnknown)) {
    return DateOrder::kUnknown;
  }
  const std::optional<DateOrder> order = day_or_month_first();
  if (!order) {
    table_.report.refuse(
        table_.fields.line(first_row),
        fmt::format(
            "is the day or the month first in {}? Say which with --dates day-first or --dates month-first{}",
            quoted_cell(date), has_short_year(date) ? ", or else year-first" : ""));
  }
  // 24/01/31 is a date either way round. The reading in which neighbouring rows lie closer is the likelier.
  return has_short_year(date) && travel(DateOrder::kYearFirst) < travel(*order) ? DateOrder::kYearFirst
                                                                                : *order;
}

/// Nothing if it matters and no date settles it.
std::optional<DateOrder> TimeReader::day_or_month_first() const {
  DateParser as_day_first(DateOrder::kDayFirst);
  DateParser as_month_first(DateOrder::kMonthFirst);
  bool matters = false;
  for (const std::size_t row : table_.rows) {
    const std::optional<Date> day_first = as_day_first(cell(row));
    const std::optional<Date> month_first = as_month_first(cell(row));
    if (day_first.has_value() != month_first.has_value()) {
      return day_first ? DateOrder::kDayFirst : DateOrder::kMonthFirst;
    }
    matters = matters || (day_first && month_first && day_first->seconds != month_first->seconds);
    table_.report.advance(0, cell(row).size());
  }
  return matters ? std::nullopt : std::optional(DateOrder::kDayFirst);
}

/// A series that runs through 68 and 69 would have its start sorted to its end. So the century turns in the
/// longest stretch of years without a date instead.
int TimeReader::last_short_year(DateOrder order) const {
  constexpr int kLongestStep = 10;  // That of a census.
  DateParser parse(order);
  std::set<int> years;
  for (std::size_t index = 0; index < table_.rows.size(); index += 1 + table_.rows.size() / kSampleRows) {
    if (const std::optional<Date> date = parse(cell(table_.rows[index])); date && date->has_short_year) {
      years.insert(date->year);
    }
  }
  int longest = years.empty() ? 100 : *years.begin() + 100 - *years.rbegin();
  if (longest > kLongestStep) {
    return kLastShortYear;
  }
  int last = kLastShortYear;
  for (int previous = *years.begin(); const int year : years) {
    if (year - previous > longest) {
      longest = year - previous;
      last = (previous + year) / 2;
    }
    previous = year;
  }
  return last;
}

/// The seconds from row to row over the first rows; infinite if one is no date in this order.
double TimeReader::travel(DateOrder order) const {
  DateParser parse(order);
  double seconds = 0;
  std::optional<double> previous;
  for (const std::size_t row : std::span(table_.rows).first(std::min(table_.rows.size(), kSampleRows))) {
    if (const std::optional<Date> date = parse(cell(row))) {
      seconds += std::abs(date->seconds - previous.value_or(date->seconds));
      previous = date->seconds;
    } else if (is_date(cell(row))) {
      return INFINITY;
    }
  }
  return seconds;
}

double TimeReader::checked(std::optional<double> time, std::size_t row, const Column& column) const {
  const std::string_view text = table_.fields.at(row, column.index);
  if (!time && !is_gap(text)) {
    table_.report.refuse(table_.fields.line(row),
                         fmt::format("{} holds {}, which is not {}", column.mention(), quoted_cell(text),
                                     is_date(text) ? "in the order of the other dates (--dates)"
                                                   : "a date or a time (--time-column 0 does without)"));
  }
  return time.value_or(NAN);
}

double TimeReader::at(std::size_t row) const {
  if (column_.content == Content::kNumbers) {
    const double number = table_.number(row, column_);
    return epoch_ == Epoch::kNone
               ? number
               : checked(as_date(number / ticks_per_second(epoch_.value_or(epoch_of(number)))), row, column_);
  }
  if (column_.content != Content::kDates) {
    const std::optional<double> time = parse_time_of_day(cell(row));
    return checked(time ? time : parse_duration(cell(row)), row, column_);
  }
  const std::optional<Date> date = parse_date_(cell(row));
  const double day = checked(date ? std::optional(date->seconds) : std::nullopt, row, column_);
  if (time_of_day_ == nullptr) {
    return day;
  }
  const std::optional<double> time = parse_time_of_day(table_.fields.at(row, time_of_day_->index));
  return as_date(day + checked(time, row, *time_of_day_)).value_or(NAN);
}

}  // namespace sigscope::detail
