#pragma once

#include <new>
#include <optional>
#include <string>
#include <string_view>

namespace sigscope {

/// How to read a date such as 01/02/25.
enum class DateOrder { kUnknown, kDayFirst, kMonthFirst, kYearFirst };

/// Such as "1.5 GB", in powers of 1000.
std::string format_bytes(double bytes);

/// What was wanted, if that is known, and what there is.
std::string out_of_memory_message(const std::bad_alloc& error);

/// Rounded, such as "40 s", "3 min" or "2.5 h".
std::string format_duration(double seconds);

/// A number or, for dates, ISO 8601 with as much of the time of day as there is.
std::string format_time(double time, bool is_date);

/// Reads what `format_time` writes, and any other date that has a single reading.
std::optional<double> parse_time(std::string_view text, bool is_date);

}  // namespace sigscope
