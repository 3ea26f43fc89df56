// Which of a table's columns tell the time.
#pragma once

#include <array>

#include "io/table/roles.hpp"

namespace sigscope::detail {

enum class DatePart { kYear, kQuarter, kMonth, kWeek, kDay, kHour, kMinute, kSecond };

/// The columns that give each row its time. Any but the first may be null.
struct Clock {
  const Column* column;
  const Column* time_of_day = nullptr;   ///< It adds to the dates.
  std::array<const Column*, 8> parts{};  ///< They add to the dates or the years.

  [[nodiscard]] const Column* part(DatePart which) const { return parts.at(static_cast<std::size_t>(which)); }
  [[nodiscard]] bool has_parts() const {
    return std::ranges::any_of(parts, [](const Column* any) { return any != nullptr; });
  }
};

double ticks_per_second(Epoch epoch);
/// The unit in which a number would be a date from 1990 to 2100.
Epoch epoch_of(double number);

/// How many of the hour, the minute and the second a column of the likes of 930 has.
int compact_fields(const InputTable& table, const Column& column);

/// `column`, with those that complete it.
Clock clock_of(const InputTable& table, const Column& column);

/// Whether it is called "month", "hour" or the like, and has such values.
bool is_part_of_a_date(const InputTable& table, const Column& column);

/// Dates that change, or else a column with the very name of times. Null if there is neither.
const Column* sure_clock(const InputTable& table);
/// Those that give the times if they advance within each path, the likeliest first.
std::vector<const Column*> likely_clocks(const InputTable& table);
/// A date that never changes, which is the time only for want of another. May be null.
const Column* stopped_clock(const InputTable& table);

/// Whether it goes up or down by one from row to row, or starts again.
bool counts_rows(const InputTable& table, const Column& column);

/// Whether it tells the same `times` of `rows` again, in another unit or from another start.
bool is_another_clock(const InputTable& table, const Column& column, std::span<const std::uint32_t> rows,
                      std::span<const double> times, bool are_dates);

}  // namespace sigscope::detail
