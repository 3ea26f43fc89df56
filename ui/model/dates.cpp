#include "ui/model/dates.hpp"

#include <QDate>
#include <algorithm>
#include <cmath>
#include <set>

#include "sigscope/text.hpp"

namespace sigscope::ui {
namespace {

constexpr double kMinute = 60;
constexpr double kHour = 60 * kMinute;
constexpr double kDay = 24 * kHour;
constexpr double kMonth = 365.2425 * kDay / 12;  // On average.
constexpr double kYear = 12 * kMonth;

/// Of the last offset that has begun, or else the first.
double offset_in_force(UtcOffsets offsets, const auto& has_begun) {
  if (offsets.empty()) {
    return 0;
  }
  return std::prev(std::ranges::partition_point(offsets.subspan(1), has_begun))->seconds;
}

double offset_at(UtcOffsets offsets, double time) {
  return offset_in_force(offsets, [&](const UtcOffset& offset) { return offset.from <= time; });
}

/// Whole units of the calendar or the clock, and the part of "2024-01-31 13:05:09.000000" that labels them.
struct Step {
  double seconds;
  qsizetype label_begin;
  qsizetype label_end;
};

Step step_of_at_least(double seconds) {
  struct Unit {
    Step one;
    std::vector<double> counts;
  };
  static const std::vector<double> sixtieths{1, 2, 5, 10, 15, 30};
  static const std::vector<double> thousandths{1, 2, 5, 10, 20, 50, 100, 200, 500};
  static const std::vector<Unit> units{{{1e-6, 14, 26}, thousandths},      {{1e-3, 11, 23}, thousandths},
                                       {{1, 11, 19}, sixtieths},           {{kMinute, 5, 16}, sixtieths},
                                       {{kHour, 5, 16}, {1, 2, 3, 6, 12}}, {{kDay, 0, 10}, {1, 2, 3, 7, 14}},
                                       {{kMonth, 0, 7}, {1, 2, 3, 6}},     {{kYear, 0, 4}, thousandths}};
  for (const auto& [one, counts] : units) {
    if (const auto count = std::ranges::lower_bound(counts, seconds / one.seconds); count != counts.end()) {
      return {*count * one.seconds, one.label_begin, one.label_end};
    }
  }
  return {1000 * kYear, 0, 4};
}

/// Months count from January of the year 0, and shorter steps from a Monday.
double reading_after(std::int64_t steps, const Step& step) {
  if (step.seconds < kMonth) {
    return 4 * kDay + static_cast<double>(steps) * step.seconds;
  }
  const auto months = static_cast<int>(steps * std::llround(step.seconds / kMonth));
  return kDay * static_cast<double>(QDate(1970, 1, 1).daysTo(QDate(months / 12, months % 12 + 1, 1)));
}

/// What a clock reads at each step within `readings`, which have years of four digits.
std::vector<double> round_readings(const Span& readings, const Step& step) {
  const double origin = step.seconds < kMonth ? 4 * kDay : -1970 * kYear;
  std::vector<double> found;
  for (std::int64_t steps = std::llround((readings.from - origin) / step.seconds) - 1;
       steps <= std::llround((readings.to - origin) / step.seconds) + 1; ++steps) {
    if (const double reading = reading_after(steps, step); readings.contains(reading)) {
      found.push_back(reading);
    }
  }
  return found;
}

QString label_of(double reading, const Step& step) {
  const QString text = QString::fromStdString(format_time(reading, true));
  const QString padded = text + QStringLiteral("0000-00-00 00:00:00.000000").mid(text.size());
  return padded.mid(step.label_begin, step.label_end - step.label_begin);
}

std::set<double> offsets_within(UtcOffsets offsets, const Span& span) {
  std::set<double> found{offset_at(offsets, span.from)};
  for (const UtcOffset& offset : offsets) {
    if (span.contains(offset.from)) {
      found.insert(offset.seconds);
    }
  }
  return found;
}

}  // namespace

QString clock_text(const Path& path, double time) {
  const double offset = path.times_are_dates ? offset_at(path.utc_offsets, time) : 0;
  return QString::fromStdString(format_time(time + offset, path.times_are_dates));
}

QString time_text(const Path& path, double time) {
  QString text = clock_text(path, time);
  if (!path.times_are_dates || path.utc_offsets.empty()) {
    return text;
  }
  const long minutes = std::lround(offset_at(path.utc_offsets, time) / kMinute);
  return text + (text.contains(':') ? "" : " 00:00:00") +
         QString::asprintf("%c%02ld:%02ld", minutes < 0 ? '-' : '+', std::abs(minutes) / 60,
                           std::abs(minutes) % 60);
}

QString point_text(const Path& series, Eigen::Index point) {
  return series.times.empty() ? QString::number(point)
                              : time_text(series, series.times[static_cast<std::size_t>(point)]);
}

std::optional<double> typed_date(const Path& path, const QString& text) {
  const std::string typed = text.toStdString();
  const std::optional<double> date = parse_time(typed, true);
  // Only a date without an offset of its own can be given one.
  const auto takes = [&](const char* offset) { return parse_time(typed + offset, true).has_value(); };
  if (!date || !(takes("+01:00") || takes(" 00:00+01:00"))) {
    return date;
  }
  return *date - offset_in_force(path.utc_offsets, [&](const UtcOffset& offset) {
    return offset.from + offset.seconds <= *date;
  });
}

QMap<double, QString> date_ticks(const Span& span, double most, UtcOffsets offsets) {
  constexpr Span kYears1000To9999{-30'610'224'000, 253'402'300'799};
  // Finer steps would be lost in the rounding of the times.
  const double finest = 4e-16 * std::max(std::abs(span.from), std::abs(span.to));
  const Step step = step_of_at_least(std::max(span.size() / most, finest));
  QMap<double, QString> ticks;
  for (const double offset : offsets_within(offsets, span)) {
    const Span readings{std::max(span.from + offset, kYears1000To9999.from),
                        std::min(span.to + offset, kYears1000To9999.to)};
    for (const double reading :
         readings.size() >= 0 ? round_readings(readings, step) : std::vector<double>()) {
      // A clock that is put back passes a reading twice, which may be too close to label twice.
      const double time = reading - offset;
      const auto next = ticks.lowerBound(time - 0.75 * step.seconds);
      if (offset_at(offsets, time) == offset &&
          (next == ticks.end() || next.key() > time + 0.75 * step.seconds)) {
        ticks.insert(time, label_of(reading, step));
      }
    }
  }
  return ticks;
}

}  // namespace sigscope::ui
