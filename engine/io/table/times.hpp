#pragma once

#include "io/table/roles.hpp"
#include "text/date_text.hpp"

namespace sigscope::detail {

/// The unit in which a number would be a date from 1990 to 2100.
Epoch epoch_of(double number);

/// The time of each row of a table that has a column of them.
class TimeReader {
 public:
  TimeReader(const InputTable& table, const Roles& roles, const ReadOptions& options);

  [[nodiscard]] bool gives_dates() const {
    return column_.content == Content::kDates || epoch_ != Epoch::kNone;
  }
  [[nodiscard]] bool gives_times_of_day() const { return column_.content == Content::kText; }
  /// NaN for a gap; refuses what is not a time.
  [[nodiscard]] double at(std::size_t row) const;

 private:
  [[nodiscard]] std::string_view cell(std::size_t row) const { return table_.fields.at(row, column_.index); }
  void choose_date_parser(DateOrder given);
  [[nodiscard]] DateOrder infer_order(std::size_t first_row) const;
  [[nodiscard]] int last_short_year(DateOrder order) const;
  [[nodiscard]] std::optional<DateOrder> day_or_month_first() const;
  [[nodiscard]] double travel(DateOrder order) const;
  void infer_epoch();
  [[nodiscard]] double checked(std::optional<double> time, std::size_t row, const Column& column) const;

  const InputTable& table_;
  const Column& column_;
  const Column* time_of_day_;
  mutable DateParser parse_date_{DateOrder::kUnknown};
  std::optional<Epoch> epoch_ = Epoch::kNone;  ///< Empty if each number's size gives its unit.
};

}  // namespace sigscope::detail
