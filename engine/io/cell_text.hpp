// What the text of one cell can mean. Nothing here depends on the locale or the time zone.
#pragma once

#include <optional>
#include <string>
#include <string_view>

#include "sigscope/text.hpp"

namespace sigscope::detail {

inline constexpr double kSecondsPerDay = 86400;

/// Digits may be grouped in threes by the other mark or by spaces. Infinities are numbers; NaN is a gap.
std::optional<double> parse_number(std::string_view text, char decimal_mark = '.');

bool is_gap(std::string_view text);

struct Date {
  double seconds = 0;  ///< Since 1970-01-01; in UTC if the text has an offset.
  double span = 0;     ///< The seconds in the day or month named; 0 if there is a time of day.
};

/// With `DateOrder::kUnknown`, only spellings that have a single reading.
std::optional<Date> parse_date(std::string_view text, DateOrder order);

/// Seconds since midnight.
std::optional<double> parse_time_of_day(std::string_view text);

std::string lower_case(std::string_view text);

/// Keeps a spreadsheet from running text as a formula, and undoes that.
std::string guard_text(std::string_view text);
std::string_view unguard_text(std::string_view text);

}  // namespace sigscope::detail
