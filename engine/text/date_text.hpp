// Dates and times of day. Nothing here depends on the locale or the time zone.
#pragma once

#include <optional>
#include <string_view>

#include "sigscope/text.hpp"

namespace sigscope::detail {

inline constexpr double kSecondsPerDay = 86400;
/// Of those that two digits stand for, as POSIX has it.
inline constexpr int kLastShortYear = 2068;

struct Date {
  double seconds = 0;  ///< Since 1970-01-01; in UTC if the text has an offset.
  double span = 0;     ///< The seconds in the day, month or quarter named; 0 if there is a time of day.
  int year = 0;
  bool has_short_year = false;
};

/// For a column of dates: it tries the last one's spelling first. With `DateOrder::kUnknown`, it takes only
/// spellings that have a single reading.
class DateParser {
 public:
  /// A two-digit year that would come after `last_short_year` is of the century before.
  explicit DateParser(DateOrder order, int last_short_year = kLastShortYear)
      : order_(order), last_short_year_(last_short_year) {}

  std::optional<Date> operator()(std::string_view text);

 private:
  DateOrder order_;
  int last_short_year_;
  std::size_t last_format_ = 0;
};

inline std::optional<Date> parse_date(std::string_view text, DateOrder order) {
  return DateParser(order)(text);
}
/// In any order.
bool is_date(std::string_view text);

/// Seconds since midnight.
std::optional<double> parse_time_of_day(std::string_view text);
/// In seconds, of 36:00:00 as spreadsheets write it, or 1 days 12:00:00 as pandas does.
std::optional<double> parse_duration(std::string_view text);

/// Dates are kept to the microsecond, as they are written. Nothing if the year would not have four digits.
std::optional<double> as_date(double seconds);

}  // namespace sigscope::detail
