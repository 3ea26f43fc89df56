#include "io/cell_text.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <chrono>
#include <clocale>
#include <cmath>
#include <ctime>
#include <initializer_list>

namespace sigscope {
namespace detail {
namespace {

bool is_digit(char letter) {
  return letter >= '0' && letter <= '9';
}

std::optional<double> plain_number(std::string_view text) {
  double value = 0;
  const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), value);
  const bool whole = error == std::errc() && end == text.data() + text.size();
  return whole && !std::isnan(value) ? std::optional(value) : std::nullopt;
}

/// Takes the first of `prefixes` that `text` starts with off it.
bool consume(std::string_view& text, std::initializer_list<std::string_view> prefixes) {
  const auto* found =
      std::ranges::find_if(prefixes, [&](std::string_view prefix) { return text.starts_with(prefix); });
  text.remove_prefix(found != prefixes.end() ? found->size() : 0);
  return found != prefixes.end();
}

std::size_t leading_digits(std::string_view text) {
  return static_cast<std::size_t>(std::ranges::find_if_not(text, is_digit) - text.begin());
}

std::optional<double> dressed_number(std::string_view text, char decimal_mark) {
  std::string plain = consume(text, {"-", "\u2212"}) ? "-" : "";
  if (plain.empty()) {
    consume(text, {"+"});
  }
  const std::string_view other_mark = decimal_mark == '.' ? "," : ".";
  const std::size_t first_group = leading_digits(text);
  if (first_group == 0 && !text.starts_with(decimal_mark)) {
    return std::nullopt;
  }
  const bool may_group = first_group >= 1 && first_group <= 3 && text.front() != '0';
  plain += text.substr(0, first_group);
  text.remove_prefix(first_group);
  while (may_group && consume(text, {other_mark, " ", "\u00a0", "\u202f"})) {
    if (leading_digits(text) != 3) {
      return std::nullopt;
    }
    plain += text.substr(0, 3);
    text.remove_prefix(3);
  }
  if (text.find(other_mark) != std::string_view::npos) {
    return std::nullopt;
  }
  plain += text;
  std::ranges::replace(plain, decimal_mark, '.');
  return plain_number(plain);
}

/// `strptime` in the C locale.
const char* scan(const char* text, const char* format, std::tm& fields) {
  static auto* const c_locale = newlocale(LC_ALL_MASK, "C", nullptr);
  return strptime_l(text, format, &fields, c_locale);
}

std::optional<double> time_with_offset(const char* text) {
  for (const char* format : {"%I:%M:%S %p", "%I:%M %p", "%H:%M:%S", "%H:%M"}) {
    std::tm fields{};
    const char* rest = scan(text, format, fields);
    if (rest == nullptr) {
      continue;
    }
    double seconds = 3600.0 * fields.tm_hour + 60.0 * fields.tm_min + fields.tm_sec;
    if (*rest == '.') {
      const std::string_view fraction(rest, 1 + leading_digits(rest + 1));
      seconds += plain_number(fraction).value_or(0);
      rest += fraction.size();
    }
    if (const char* after_offset = scan(rest, "%z", fields)) {
      seconds -= static_cast<double>(fields.tm_gmtoff);
      rest = after_offset;
    }
    if (*rest == '\0' || std::string_view(rest) == " UTC") {
      return seconds;
    }
  }
  return std::nullopt;
}

std::optional<Date> date_in_format(const std::string& text, const char* format) {
  constexpr int kFirstFourDigitYear = 1000;
  std::tm fields{};
  fields.tm_mday = 1;
  const char* rest = scan(text.c_str(), format, fields);
  const int year = fields.tm_year + 1900;
  const auto day = std::chrono::year(year) / (fields.tm_mon + 1) / fields.tm_mday;
  const bool is_short = std::string_view(format) == "%Y%m%d" && leading_digits(text) != 8;
  if (rest == nullptr || is_short || year < kFirstFourDigitYear || !day.ok()) {
    return std::nullopt;
  }
  const double midnight =
      kSecondsPerDay * static_cast<double>(std::chrono::sys_days(day).time_since_epoch().count());
  if (*rest == '\0') {
    const bool is_month = std::string_view(format).find("%d") == std::string_view::npos;
    const unsigned days =
        is_month ? static_cast<unsigned>((day.year() / day.month() / std::chrono::last).day()) : 1;
    return Date{midnight, kSecondsPerDay * days};
  }
  const std::optional<double> time = *rest == 'T' || *rest == ' ' ? time_with_offset(rest + 1) : std::nullopt;
  return time ? std::optional(Date{midnight + *time, 0}) : std::nullopt;
}

struct DateFormat {
  const char* format;
  DateOrder needs = DateOrder::kUnknown;
};

constexpr std::array kDateFormats{DateFormat{"%Y-%m-%d"},
                                  DateFormat{"%Y/%m/%d"},
                                  DateFormat{"%d.%m.%Y"},
                                  DateFormat{"%d/%m/%Y", DateOrder::kDayFirst},
                                  DateFormat{"%d-%m-%Y", DateOrder::kDayFirst},
                                  DateFormat{"%m/%d/%Y", DateOrder::kMonthFirst},
                                  DateFormat{"%m-%d-%Y", DateOrder::kMonthFirst},
                                  DateFormat{"%d %b %Y"},
                                  DateFormat{"%d-%b-%Y"},
                                  DateFormat{"%b %d, %Y"},
                                  DateFormat{"%Y-%m"},
                                  DateFormat{"%Y%m%d"}};

bool needs_guard(std::string_view text) {
  // Apostrophes already there are looked past, so that unguarding gives back exactly what was guarded.
  const std::size_t first = text.find_first_not_of('\'');
  return first != std::string_view::npos &&
         std::string_view("=+-@\t\r").find(text[first]) != std::string_view::npos && !plain_number(text);
}

}  // namespace

std::optional<double> parse_number(std::string_view text, char decimal_mark) {
  const std::optional<double> plain = decimal_mark == '.' ? plain_number(text) : std::nullopt;
  return plain ? plain : dressed_number(text, decimal_mark);
}

bool is_gap(std::string_view text) {
  constexpr std::array<std::string_view, 7> kGaps{"", "nan", "-nan", "na", "n/a", "#n/a", "null"};
  return text.size() <= 4 && std::ranges::find(kGaps, lower_case(text)) != kGaps.end();
}

std::optional<Date> parse_date(std::string_view text, DateOrder order) {
  const std::string terminated(text);
  for (const DateFormat& candidate : kDateFormats) {
    if (candidate.needs == DateOrder::kUnknown || candidate.needs == order) {
      if (const std::optional<Date> date = date_in_format(terminated, candidate.format)) {
        return date;
      }
    }
  }
  return std::nullopt;
}

std::optional<double> parse_time_of_day(std::string_view text) {
  return time_with_offset(std::string(text).c_str());
}

std::string lower_case(std::string_view text) {
  std::string lowered(text);
  for (char& letter : lowered) {
    letter = letter >= 'A' && letter <= 'Z' ? static_cast<char>(letter - 'A' + 'a') : letter;
  }
  return lowered;
}

std::string guard_text(std::string_view text) {
  return std::string(needs_guard(text) ? 1 : 0, '\'').append(text);
}

std::string_view unguard_text(std::string_view text) {
  return text.starts_with('\'') && needs_guard(text.substr(1)) ? text.substr(1) : text;
}

}  // namespace detail

std::string format_bytes(double bytes) {
  constexpr std::array kUnits{"B", "kB", "MB", "GB", "TB", "PB", "EB"};
  std::size_t unit = 0;
  for (; bytes >= 999.5 && unit + 1 < kUnits.size(); ++unit) {
    bytes /= 1000;
  }
  return fmt::format("{:.3g} {}", bytes, kUnits.at(unit));
}

std::optional<double> parse_time(std::string_view text, bool is_date) {
  if (!is_date) {
    return detail::parse_number(text);
  }
  const std::optional<detail::Date> date = detail::parse_date(text, DateOrder::kUnknown);
  return date ? std::optional(date->seconds) : std::nullopt;
}

std::string format_time(double time, bool is_date) {
  if (!is_date) {
    return fmt::format("{}", time);
  }
  using std::chrono::microseconds;
  const std::chrono::sys_time<microseconds> instant(microseconds(std::llround(time * 1e6)));
  const auto midnight = std::chrono::floor<std::chrono::days>(instant);
  const std::chrono::year_month_day day(midnight);
  const std::chrono::hh_mm_ss clock(instant - midnight);
  std::string text = fmt::format("{:04}-{:02}-{:02}", static_cast<int>(day.year()),
                                 static_cast<unsigned>(day.month()), static_cast<unsigned>(day.day()));
  if (instant != midnight) {
    text += fmt::format(" {:02}:{:02}:{:02}", clock.hours().count(), clock.minutes().count(),
                        clock.seconds().count());
  }
  if (clock.subseconds().count() != 0) {
    text += fmt::format(".{:06}", clock.subseconds().count());
  }
  return text;
}

}  // namespace sigscope
