#pragma once

#include "io/table_layout.hpp"

namespace sigscope::detail {

/// The time of each row, from the table's column of dates, or failing that the one named as a time.
class TimeColumn {
 public:
  TimeColumn(const Table& table, DateOrder order);

  [[nodiscard]] bool exists() const { return column_ != nullptr; }
  [[nodiscard]] bool holds_dates() const { return exists() && column_->content == Content::kDates; }
  /// NaN for a gap; refuses what is not a time.
  [[nodiscard]] double at(std::size_t row) const;

 private:
  [[nodiscard]] DateOrder infer_order() const;
  [[nodiscard]] bool holds_times_of_day(const Column& column) const;
  [[nodiscard]] double checked(std::optional<double> time, std::size_t row, const Column& column) const;

  const Table& table_;
  const Column* column_ = nullptr;
  const Column* time_of_day_ = nullptr;  ///< A second column, which adds to the dates.
  DateOrder order_;
};

}  // namespace sigscope::detail
