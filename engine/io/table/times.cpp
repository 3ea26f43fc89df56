#include "io/table/times.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "io/table/date_order.hpp"
#include "text/cell_text.hpp"

namespace sigscope::detail {
namespace {

double checked(std::optional<double> time, const InputTable& table, std::size_t row, const Column& column) {
  if (time) {
    return *time;
  }
  if (const std::string_view text = table.fields.at(row, column.index); !is_gap(text)) {
    table.report.refuse(table.fields.line(row),
                        fmt::format("{} holds {}, which is not {}", column.mention(), quoted_cell(text),
                                    is_date(text) ? "in the order of the other dates (--dates)"
                                                  : "a date or a time (--time-column 0 does without)"));
  }
  return NAN;
}

template <class TimeOfRow>
std::vector<double> of_each_row(const InputTable& table, const TimeOfRow& time_of) {
  std::vector<double> times;
  times.reserve(table.rows.size());
  for (const std::size_t row : table.rows) {
    times.push_back(time_of(row));
    table.report.advance(0, table.fields.bytes(row).size());
  }
  return times;
}

/// Dates, with the columns that add to them.
class DateReader {
 public:
  DateReader(const InputTable& table, const Clock& clock, DateOrder order) : table_(table), clock_(clock) {
    if (clock.column->content == Content::kDates && !clock.column->is_compact) {
      parse_date_ = date_parser_for(table, *clock.column, order);
    }
    if (clock.time_of_day != nullptr && clock.time_of_day->content == Content::kNumbers) {
      compact_fields_ = compact_fields(table, *clock.time_of_day);
    }
  }

  RowTimes read() {
    RowTimes times{.are_dates = true};
    std::size_t place = 0;
    times.seconds = of_each_row(table_, [&, has_parts = clock_.has_parts()](std::size_t row) {
      double offset = 0;
      double time = day_of(row, offset);
      time = has_parts ? with_parts(time, row) : time;
      time = clock_.time_of_day != nullptr ? as_date(time + time_of_day(row, offset)).value_or(NAN) : time;
      if (offset != 0) {
        times.utc_offsets.resize(table_.rows.size());
        times.utc_offsets[place] = static_cast<float>(offset);
      }
      ++place;
      return time;
    });
    return times;
  }

 private:
  [[nodiscard]] std::string_view cell(std::size_t row, const Column& column) const {
    return table_.fields.at(row, column.index);
  }

  double day_of(std::size_t row, double& offset) {
    const Column& column = *clock_.column;
    if (column.content == Content::kNumbers) {
      return checked(months_later(0, 12 * (table_.number(row, column) - 1970)), table_, row, column);
    }
    const std::optional<double> compact =
        column.is_compact ? parse_compact_date(cell(row, column)) : std::nullopt;
    const std::optional<Date> date = compact ? Date{*compact} : parse_date_(cell(row, column));
    offset = date ? date->utc_offset.value_or(0) : 0;
    return checked(date ? std::optional(date->seconds) : std::nullopt, table_, row, column);
  }

  /// A day is one of the month, or else of the week or the year. A finer part makes a coarser one needless.
  [[nodiscard]] double with_parts(double start, std::size_t row) const {
    const auto part = [&](DatePart which, double first) {
      return clock_.part(which) != nullptr ? table_.number(row, *clock_.part(which)) - first : 0;
    };
    const bool has_months = clock_.part(DatePart::kMonth) != nullptr;
    const bool has_days = clock_.part(DatePart::kDay) != nullptr;
    const bool goes_by_weeks = clock_.part(DatePart::kWeek) != nullptr && !(has_months && has_days);
    const double months = has_months ? part(DatePart::kMonth, 1) : 3 * part(DatePart::kQuarter, 1);
    const double days = part(DatePart::kDay, 1) + (goes_by_weeks ? 7 * part(DatePart::kWeek, 1) : 0);
    const bool skips_months = goes_by_weeks || (has_days && !has_months);
    return as_date(months_later(start, skips_months ? 0 : months).value_or(NAN) + kSecondsPerDay * days +
                   kSecondsPerHour * part(DatePart::kHour, 0) + 60 * part(DatePart::kMinute, 0) +
                   part(DatePart::kSecond, 0))
        .value_or(NAN);
  }

  double time_of_day(std::size_t row, double& offset) const {
    const Column& column = *clock_.time_of_day;
    if (compact_fields_ > 0) {
      return checked(parse_compact_time(cell(row, column), compact_fields_), table_, row, column);
    }
    const std::optional<TimeOfDay> time = parse_time_of_day(cell(row, column));
    offset = time ? time->utc_offset.value_or(0) : 0;
    return checked(time ? std::optional(time->seconds) : std::nullopt, table_, row, column);
  }

  const InputTable& table_;
  const Clock& clock_;
  DateParser parse_date_{DateOrder::kUnknown};
  int compact_fields_ = 0;
};

std::optional<double> with_hours_first(std::string_view text) {
  const std::optional<TimeOfDay> time = parse_time_of_day(text);
  return time ? time->seconds : parse_duration(text);
}

std::optional<double> with_minutes_first(std::string_view text) {
  const std::optional<double> time = parse_minutes_and_seconds(text);
  return time ? time : with_hours_first(text);
}

/// 58:30 is in minutes if such cells have fractions, or if they then lie closer to those like 1:00:30, or
/// start again after 59.
bool has_minutes_first(const InputTable& table, const Column& column) {
  std::array<double, 2> travel{};
  std::array<double, 2> previous{NAN, NAN};
  bool is_mixed = false;
  bool wraps = false;
  for (const std::size_t row : table.rows) {
    const std::string_view text = table.fields.at(row, column.index);
    const std::array times{with_hours_first(text).value_or(NAN), with_minutes_first(text).value_or(NAN)};
    if (std::isnan(times[0]) && !std::isnan(times[1])) {
      return true;
    }
    is_mixed = is_mixed || times[0] == times[1];
    wraps = wraps || (times[1] < previous[1] - kSecondsPerHour / 2 && previous[1] < kSecondsPerHour &&
                      previous[0] > 2 * kSecondsPerDay);
    for (std::size_t reading = 0; reading < 2; ++reading) {
      travel.at(reading) += std::fmax(std::abs(times.at(reading) - previous.at(reading)), 0);
    }
    previous = times;
  }
  return wraps || (is_mixed && travel[1] < travel[0] &&
                   std::ranges::any_of(
                       table.rows,
                       [&](std::size_t row) {
                         return std::ranges::count(table.fields.at(row, column.index), ':') == 2;
                       }));
}

RowTimes read_durations(const InputTable& table, const Column& column) {
  const auto is_short = [&](std::size_t row) {
    return parse_minutes_and_seconds(table.fields.at(row, column.index)).has_value();
  };
  const bool are_minutes = std::ranges::any_of(table.rows, is_short) && has_minutes_first(table, column);
  RowTimes times{.seconds = of_each_row(table, [&](std::size_t row) {
                   const std::string_view text = table.fields.at(row, column.index);
                   return checked(are_minutes ? with_minutes_first(text) : with_hours_first(text), table, row,
                                  column);
                 })};
  const double period = are_minutes ? kSecondsPerHour : kSecondsPerDay;
  times.period = std::ranges::none_of(times.seconds, [&](double time) { return time > period; }) ? period : 0;
  return times;
}

}  // namespace

RowTimes read_times(const InputTable& table, const Clock& clock, const ReadOptions& options) {
  const Column& column = *clock.column;
  if (column.content == Content::kDates || clock.has_parts()) {
    return DateReader(table, clock, options.date_order).read();
  }
  if (column.content != Content::kNumbers) {
    return read_durations(table, column);
  }
  RowTimes times{of_each_row(table, [&](std::size_t row) { return table.number(row, column); })};
  convert_epoch_times(table, column, options, times);
  return times;
}

std::optional<RowTimes> read_numbers(const InputTable& table, const Column& column) {
  RowTimes times{of_each_row(table, [&](std::size_t row) {
    return number_or_nan(table.fields.at(row, column.index), table.decimal_mark);
  })};
  const bool is_whole = std::ranges::all_of(times.seconds, [](double time) { return std::isfinite(time); });
  return is_whole ? std::optional(std::move(times)) : std::nullopt;
}

/// Each number's size gives its unit, as some vendors went from seconds to milliseconds in the middle of a
/// file.
void convert_epoch_times(const InputTable& table, const Column& column, const ReadOptions& options,
                         RowTimes& times) {
  const bool is_inferred =
      !options.epoch && !table.is_exported &&
      std::ranges::none_of(times.seconds, [](double number) { return epoch_of(number) == Epoch::kNone; });
  const Epoch epoch = is_inferred ? epoch_of(times.seconds.front()) : options.epoch.value_or(Epoch::kNone);
  table.report.findings().guesses.epoch = epoch;
  if (epoch == Epoch::kNone) {
    return;
  }
  times.are_dates = true;
  for (std::size_t place = 0; double& time : times.seconds) {
    time = checked(as_date(time / ticks_per_second(is_inferred ? epoch_of(time) : epoch)), table,
                   table.rows[place++], column);
  }
  if (is_inferred) {
    table.report.note(fmt::format(
        "took {} for epoch times, so that {} is {} (--epoch none keeps the numbers)", column.mention(),
        table.fields.at(table.rows.front(), column.index), format_time(times.seconds.front(), true)));
  }
}

}  // namespace sigscope::detail
