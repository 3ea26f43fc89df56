#include "io/table/clock.hpp"

#include <algorithm>
#include <cmath>
#include <utility>

#include "text/cell_text.hpp"
#include "text/date_text.hpp"

namespace sigscope::detail {
namespace {

struct PartKind {
  std::string_view name;
  std::string_view short_names;  ///< They count only beside the other parts: dy is as often a step.
  double highest;
};

constexpr std::array kParts{PartKind{"year", "yr yy yyyy", 9999}, PartKind{"quarter", "", 4},
                            PartKind{"month", "mo mm", 12},       PartKind{"week", "", 53},
                            PartKind{"day", "dd dy doy", 366},    PartKind{"hour", "hr hh", 24},
                            PartKind{"minute", "mm mn", 59},      PartKind{"second", "ss", 60}};

template <class Predicate>
const Column* free_column(const InputTable& table, const Predicate& matches) {
  return table.first_column([&](const Column& column) { return is_free(table, column) && matches(column); });
}

bool is_part(const InputTable& table, const Column& column, std::size_t part) {
  const PartKind& kind = kParts.at(part);
  const std::string name = lower_case(bare_name(column.name));
  return column.content == Content::kNumbers &&
         (name == kind.name || (!name.empty() && is_among(name, kind.short_names))) &&
         std::ranges::all_of(table.first_rows(), [&](std::size_t row) {
           const double value = table.peek(row, column);
           return value >= (part == 0 ? 1000 : 0) && value <= kind.highest &&
                  (value == std::floor(value) || kind.name == "second");
         });
}

/// Among the first rows, how many have the cell of the row before.
std::size_t standstills(const InputTable& table, const Column& column) {
  std::string_view previous;
  return static_cast<std::size_t>(std::ranges::count_if(table.first_rows(), [&](std::size_t row) {
    return std::exchange(previous, table.fields.at(row, column.index)) == table.fields.at(row, column.index);
  }));
}

bool varies(const InputTable& table, const Column& column) {
  const std::string_view first = table.fields.at(table.rows.front(), column.index);
  return std::ranges::any_of(table.rows,
                             [&](std::size_t row) { return table.fields.at(row, column.index) != first; });
}

bool is_day(const InputTable& table, const Column& column) {
  const std::string_view first = table.fields.at(table.rows.front(), column.index);
  return column.content == Content::kDates &&
         (column.is_compact ? leading_digits(first) == 8 : first.find(':') == std::string_view::npos);
}

const Column* time_of_day_beside(const InputTable& table, const Column& dates) {
  const auto is_compact = [&](const Column& column) {
    const auto cell = [&](std::size_t row) { return table.fields.at(row, column.index); };
    if (lower_case(bare_name(column.name)) != "time") {
      return false;
    }
    const int fields = compact_fields(table, column);
    // Two digits for each date may be minutes that something took.
    return (fields > 1 || standstills(table, dates) > 0) &&
           std::ranges::all_of(table.first_rows(), [&](std::size_t row) {
             return parse_compact_time(cell(row), fields) &&
                    (fields == 3 || table.peek(row, column) == std::floor(table.peek(row, column)));
           });
  };
  return free_column(table, [&](const Column& column) {
    const bool is_placed = column.named_role == ColumnRole::kTime || column.hint == NameHint::kClock ||
                           column.index == dates.index + 1;
    return is_placed && !column.is_wanted && &column != &dates &&
           (parse_time_of_day(table.fields.at(table.rows.front(), column.index)) || is_compact(column));
  });
}

/// Whole epoch times. Unless a name or their place speaks for them, they must be evenly spaced, as a
/// population or a running total is not.
bool holds_epoch_times(const InputTable& table, const Column& column) {
  std::vector<double> steps;
  for (double previous = NAN; const std::size_t row : table.first_rows()) {
    const double number = table.peek(row, column);
    if (epoch_of(number) == Epoch::kNone) {
      return false;
    }
    steps.push_back(number - std::exchange(previous, number));
  }
  const bool is_even =
      steps.size() > 3 && steps[1] != 0 && 2 * std::ranges::count(steps, steps[1]) > std::ssize(steps);
  const double span =
      std::abs(table.peek(table.rows.back(), column) / table.peek(table.rows.front(), column) - 1);
  const bool is_index = column.index == 0 && column.name.empty();
  if (column.name.empty() && epoch_of(table.peek(table.rows.front(), column)) != Epoch::kSeconds) {
    return span < 0.02 || is_even || is_index;
  }
  return span < 0.02 ? is_even || is_index : (is_even && steps.size() > 10) || (is_index && table.has_header);
}

/// A count that starts again may be all that tells the series apart.
bool counts_anew(const InputTable& table, const Column& column) {
  constexpr std::size_t kManyRows = 20;
  const double first = table.peek(table.rows.front(), column);
  const bool is_likely =
      column.hint == NameHint::kCount ||
      (column.hint == NameHint::kNone && table.rows.size() >= kManyRows && (first == 0 || first == 1));
  if (!is_likely || !counts_rows(table, column)) {
    return false;
  }
  const auto again = std::find_if(table.rows.begin() + 1, table.rows.end(),
                                  [&](std::size_t row) { return table.peek(row, column) == first; });
  // A counter of eight or sixteen bits merely overflows.
  const auto run = again - table.rows.begin();
  return again != table.rows.end() && run != 1 << 8 && run != 1 << 16;
}

/// From 0, for the likeliest. A trade's number may be as large as an epoch time, but it goes up by one.
std::optional<int> rank_as_clock(const InputTable& table, const Column& column) {
  const bool is_named =
      column.hint == NameHint::kClock || (column.hint == NameHint::kTimeUnit && column.index == 0);
  const bool is_number = column.hint == NameHint::kId || column.hint == NameHint::kCount;
  if (epoch_of(table.peek(table.rows.front(), column)) != Epoch::kNone && !is_number &&
      (is_named || holds_epoch_times(table, column))) {
    return is_named ? 0 : 1 + static_cast<int>(counts_rows(table, column));
  }
  if (!could_be_channel(table, column)) {
    return std::nullopt;
  }
  if (is_named) {
    return 3 + static_cast<int>(counts_rows(table, column));
  }
  return counts_anew(table, column) ? std::optional(5) : std::nullopt;
}

/// Whether the values lie on a line against the times.
bool keeps_step(const Eigen::ArrayXd& values, const Eigen::ArrayXd& times, double tolerance) {
  const Eigen::Index last = values.size() - 1;
  const double range = values[last] - values[0];
  const Eigen::ArrayXd line = values[0] + range * (times - times[0]) / (times[last] - times[0]);
  return range != 0 && ((values - line).abs() <= tolerance * std::abs(range)).all();
}

}  // namespace

double ticks_per_second(Epoch epoch) {
  return std::array{1.0, 1.0, 1e3, 1e6, 1e9}.at(static_cast<std::size_t>(epoch));
}

Epoch epoch_of(double number) {
  for (const Epoch epoch :
       {Epoch::kSeconds, Epoch::kMilliseconds, Epoch::kMicroseconds, Epoch::kNanoseconds}) {
    const double ticks = ticks_per_second(epoch);
    if (number > 6.3e8 * ticks && number < 4.2e9 * ticks) {
      return epoch;
    }
  }
  return Epoch::kNone;
}

int compact_fields(const InputTable& table, const Column& column) {
  constexpr std::size_t kAllDigits = 6;
  std::size_t digits = 0;
  for (auto row = table.rows.begin(); row != table.rows.end() && digits + 1 < kAllDigits; ++row) {
    digits = std::max(digits, leading_digits(table.fields.at(*row, column.index)));
  }
  return static_cast<int>(std::clamp<std::size_t>(digits + 1, 2, kAllDigits) / 2);
}

Clock clock_of(const InputTable& table, const Column& column) {
  Clock clock{&column};
  const bool has_days = is_day(table, column);
  clock.time_of_day = has_days ? time_of_day_beside(table, column) : nullptr;
  if (table.is_exported || clock.time_of_day != nullptr || (!has_days && !is_part(table, column, 0))) {
    return clock;
  }
  for (auto part = static_cast<std::size_t>(has_days ? DatePart::kHour : DatePart::kQuarter);
       part < kParts.size(); ++part) {
    const bool has_coarser = part <= static_cast<std::size_t>(has_days ? DatePart::kHour : DatePart::kDay) ||
                             clock.parts.at(part - 1) != nullptr;
    if (!has_coarser) {
      break;
    }
    clock.parts.at(part) = free_column(table, [&](const Column& any) {
      return !any.is_wanted && std::ranges::count(clock.parts, &any) == 0 && is_part(table, any, part);
    });
  }
  if (clock.part(DatePart::kDay) != nullptr) {
    clock.time_of_day = time_of_day_beside(table, *clock.part(DatePart::kDay));
  }
  return clock;
}

bool is_part_of_a_date(const InputTable& table, const Column& column) {
  const auto* kind = std::ranges::find(kParts, lower_case(bare_name(column.name)), &PartKind::name);
  // "second" may follow "first".
  const bool is_ordinal = kind == &kParts.back() &&
                          (column.index == 0 || lower_case(table.columns[column.index - 1].name) != "minute");
  return kind != kParts.end() && !is_ordinal &&
         is_part(table, column, static_cast<std::size_t>(kind - kParts.begin()));
}

const Column* sure_clock(const InputTable& table) {
  const auto is_running = [&](const Column& column) {
    return column.content == Content::kDates && table.is_near_an_edge(column) &&
           (varies(table, column) || clock_of(table, column).time_of_day != nullptr ||
            clock_of(table, column).has_parts());
  };
  const auto is_named = [](const Column& column) {
    return column.named_role == ColumnRole::kTime && column.content != Content::kEmpty;
  };
  // Dates of birth or of revision may come before the column that is called "date".
  const Column* dates =
      free_column(table, [&](const Column& column) { return is_named(column) && is_running(column); });
  if (dates == nullptr) {
    const Column* first = free_column(table, is_running);
    const bool stands = first != nullptr && 2 * standstills(table, *first) >= table.first_rows().size();
    dates = free_column(table, [&](const Column& column) {
      return stands && is_running(column) && standstills(table, column) == 0;
    });
    dates = dates != nullptr ? dates : first;
  }
  const Column* year = free_column(table, [&](const Column& column) {
    return !column.is_wanted && is_part(table, column, 0) && clock_of(table, column).has_parts();
  });
  if (dates != nullptr || year != nullptr) {
    return dates != nullptr ? dates : year;
  }
  return free_column(
      table, [&](const Column& column) { return is_named(column) && column.content != Content::kDates; });
}

std::vector<const Column*> likely_clocks(const InputTable& table) {
  std::vector<std::pair<int, const Column*>> ranked;
  for (const Column& column : table.columns) {
    if (column.content == Content::kNumbers && is_free(table, column) && !column.is_wanted &&
        table.is_near_an_edge(column) && !table.is_exported) {
      if (const std::optional<int> rank = rank_as_clock(table, column)) {
        ranked.emplace_back(*rank, &column);
      }
    }
  }
  std::ranges::sort(ranked);
  std::vector<const Column*> columns(ranked.size());
  std::ranges::transform(ranked, columns.begin(), &std::pair<int, const Column*>::second);
  return columns;
}

const Column* stopped_clock(const InputTable& table) {
  const Column* named = free_column(table, [](const Column& column) {
    return column.content == Content::kDates && column.named_role == ColumnRole::kTime;
  });
  return named != nullptr
             ? named
             : free_column(table, [](const Column& column) { return column.content == Content::kDates; });
}

bool counts_rows(const InputTable& table, const Column& column) {
  constexpr double kShortestRun = 3;
  if (table.rows.size() < 2) {
    return false;
  }
  const double first = table.peek(table.rows[0], column);
  const double step = table.peek(table.rows[1], column) - first;
  double previous = first - step;
  return std::abs(step) == 1 && first == std::floor(first) &&
         std::ranges::all_of(table.rows, [&](std::size_t row) {
           const double value = table.peek(row, column);
           const double expected = std::exchange(previous, value) + step;
           return value == expected || (value == first && std::abs(expected - first) >= kShortestRun);
         });
}

bool is_another_clock(const InputTable& table, const Column& column, std::span<const std::uint32_t> rows,
                      std::span<const double> times, bool are_dates) {
  constexpr double kLongestBar = 32 * kSecondsPerDay;
  constexpr double kJitter = 0.02;
  const bool is_epoch = are_dates && epoch_of(table.peek(rows.front(), column)) != Epoch::kNone &&
                        column.hint != NameHint::kCoordinate;
  // A price index may ramp, so a count must keep step exactly.
  const bool is_count = column.hint == NameHint::kCount && table.holds_whole_numbers(column);
  const bool is_named =
      rows.size() > 2 ? column.hint == NameHint::kClock || column.hint == NameHint::kTimeUnit || is_count
                      : column.hint == NameHint::kClock;
  if (!is_named && !is_epoch) {
    return false;
  }
  Eigen::ArrayXd values(std::ssize(rows));
  std::ranges::transform(rows, values.begin(), [&](std::size_t row) { return table.peek(row, column); });
  const Eigen::Map<const Eigen::ArrayXd> seconds(times.data(), std::ssize(times));
  const double ticks = std::pow(1000, std::round(std::log10(values[0] / seconds[0]) / 3));
  return (is_epoch && ((values / ticks - seconds).abs() < kLongestBar).all()) ||
         (is_named && keeps_step(values, seconds, is_count ? 1e-6 : kJitter));
}

}  // namespace sigscope::detail
