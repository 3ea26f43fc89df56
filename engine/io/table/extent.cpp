#include "io/table/extent.hpp"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <set>

#include "io/table/column_names.hpp"
#include "io/table/first_row.hpp"
#include "text/cell_text.hpp"

namespace sigscope::detail {
namespace {

bool has_role(std::string_view name) {
  return role_named(name) != ColumnRole::kChannel;
}

/// For each column, how many more of its cells are percentages than other numbers.
std::vector<int> percent_balances(const Fields& fields, std::span<const std::uint32_t> rows,
                                  std::size_t width) {
  std::vector<int> balances(width);
  for (const std::size_t row : rows) {
    for (std::size_t column = 0; column < width; ++column) {
      const std::string_view text = fields.at(row, column);
      if (text.ends_with('%')) {
        ++balances[column];
      } else if (text.find_first_of("0123456789") != std::string_view::npos) {
        --balances[column];
      }
    }
  }
  return balances;
}

/// Tells the kinds of row apart, by what they hold in the columns of values.
class RowJudge {
 public:
  RowJudge(const Fields& fields, std::size_t first_row)
      : fields_(fields), width_(fields.usual_width(first_row)) {
    constexpr std::size_t kSampleRows = 1000;
    std::vector<std::uint32_t> full_rows;
    for (std::size_t row = first_row; row < fields.rows() && full_rows.size() < kSampleRows; ++row) {
      if (fields.width(row) == width_) {
        full_rows.push_back(static_cast<std::uint32_t>(row));
      }
    }
    contents_ = column_contents(fields, full_rows, width_, 4);
    percent_balances_ = percent_balances(fields, full_rows, width_);
    for (std::size_t column = 0; column < width_; ++column) {
      if (is_value(contents_[column])) {
        value_columns_.push_back(column);
      }
    }
  }

  [[nodiscard]] std::size_t width() const { return width_; }
  [[nodiscard]] const std::vector<Content>& contents() const { return contents_; }

  [[nodiscard]] bool is_sound_data(std::size_t row) const {
    return fields_.width(row) == width_ && !fields_.at(row, 0).starts_with("# ") && is_all_values(row);
  }
  /// With a fault, or of another length.
  [[nodiscard]] bool is_mostly_data(std::size_t row) const {
    const std::size_t values = values_in(row);
    return (values > 0 && 2 * values >= value_columns_.size()) || (values > 1 && words_in(row) == 0);
  }
  [[nodiscard]] bool is_all_values(std::size_t row) const { return values_in(row) > 0 && words_in(row) == 0; }
  [[nodiscard]] bool is_wordy(std::size_t row) const { return values_in(row) == 0 && words_in(row) > 0; }
  [[nodiscard]] bool is_footnote(std::size_t row) const {
    const std::string_view first = fields_.at(row, 0);
    return width_ > 1 && values_in(row) == 0 && content_of(first) == Content::kText &&
           first.find(' ') != std::string_view::npos && fields_.at(row, 1).empty();
  }

  [[nodiscard]] bool is_all_gaps(std::size_t row) const {
    return fields_.width(row) == width_ && !value_columns_.empty() && values_in(row) + words_in(row) == 0 &&
           is_gap(fields_.at(row, 0));
  }

  [[nodiscard]] bool could_be_header(std::size_t row) const {
    const std::vector<std::string> cells = names_in(fields_, row);
    const auto filled = cells.size() - static_cast<std::size_t>(std::ranges::count(cells, ""));
    // Spreadsheets pad a title to the table's width with empty cells.
    const bool is_full = cells.size() + 1 >= width_ && 2 * filled >= value_columns_.size();
    // A comment may be prose that happens to have a word for each column.
    const auto is_prose = [&](const std::string& cell) {
      return fields_.separator() == ' ' && (lower_case(cell) == "series" || lower_case(cell) == "path");
    };
    const bool fits =
        !is_comment(fields_, row) || (cells.size() == width_ && std::ranges::none_of(cells, is_prose));
    return is_full && fits && is_wordy(row);
  }

  [[nodiscard]] std::size_t merit_as_header(std::size_t row) const {
    const std::vector<std::string> cells = names_in(fields_, row);
    std::set<std::string> distinct(cells.begin(), cells.end());
    distinct.erase("");
    const auto roles = static_cast<std::size_t>(std::ranges::count_if(cells, has_role));
    return (is_comment(fields_, row) ? 0 : 2 * width_) + 2 * roles + distinct.size();
  }

 private:
  [[nodiscard]] std::size_t count_cells(std::size_t row, bool (*matches)(Content)) const {
    const auto end = std::ranges::lower_bound(value_columns_, fields_.width(row));
    return static_cast<std::size_t>(std::count_if(value_columns_.begin(), end, [&](std::size_t column) {
      // Above plain numbers, 2.5% names a quantile.
      const std::string_view text = fields_.at(row, column);
      return matches(text.ends_with('%') && percent_balances_[column] <= 0 ? Content::kText
                                                                           : content_of(text));
    }));
  }
  [[nodiscard]] std::size_t values_in(std::size_t row) const { return count_cells(row, is_value); }
  [[nodiscard]] std::size_t words_in(std::size_t row) const {
    return count_cells(row, [](Content content) { return content == Content::kText; });
  }

  const Fields& fields_;
  std::size_t width_;
  std::vector<Content> contents_;
  std::vector<std::size_t> value_columns_;
  std::vector<int> percent_balances_;
};

/// Of several rows of words on consecutive lines, such as names and units, the most informative.
std::optional<std::size_t> header_above(const Fields& fields, const RowJudge& judge, std::size_t end) {
  while (end > 0 && !judge.could_be_header(end - 1)) {
    --end;
  }
  std::optional<std::size_t> header;
  for (std::size_t row = end; row > 0 && judge.could_be_header(row - 1) &&
                              (row == end || fields.line(row - 1) + 1 == fields.line(row));
       --row) {
    header = !header || judge.merit_as_header(row - 1) >= judge.merit_as_header(*header) ? row - 1 : *header;
  }
  return header;
}

/// A spreadsheet's last rows often sum up the others.
bool is_total(const Fields& fields, std::size_t row) {
  constexpr std::array kWords{"total", "totals", "grand total", "sum", "average", "mean"};
  const std::string_view first = fields.at(row, 0);
  return std::ranges::count(kWords, lower_case(first.substr(0, first.find(':')))) > 0 &&
         fields.at(row - 1, 0) != first;
}

void find_end(const Fields& fields, const RowJudge& judge, Extent& extent, Report& report) {
  for (std::size_t& end = extent.end_row; end > extent.first_row + 1; --end) {
    if (is_total(fields, end - 1)) {
      report.doubt(fmt::format("took line {0} for a summary of the others (--lines ..{0} reads it as data)",
                               fields.line(end - 1)));
    } else if (!judge.is_footnote(end - 1)) {
      break;
    }
  }
}

void note_skipped_rows(const Fields& fields, const Extent& extent, bool are_above, Report& report) {
  std::vector<std::size_t> skipped;
  for (std::size_t row = are_above ? 0 : extent.end_row; row < (are_above ? extent.first_row : fields.rows());
       ++row) {
    if (row != extent.header && !is_comment(fields, row) && (are_above || !is_total(fields, row))) {
      skipped.push_back(row);
    }
  }
  if (!skipped.empty()) {
    report.note(fmt::format("skipped line {} ({}){} {} the data", fields.line(skipped.front()),
                            quoted_cell(fields.at(skipped.front(), 0)),
                            skipped.size() > 1 ? fmt::format(" and {} more", skipped.size() - 1) : "",
                            are_above ? "above" : "below"));
  }
}

std::optional<std::size_t> given_header(const Fields& fields, const ReadOptions& options,
                                        const Report& report) {
  const std::size_t line = options.header_line.value_or(0);
  if (line == 0) {
    return std::nullopt;
  }
  const std::size_t row = fields.row_from(line);
  if (row == fields.rows() || fields.line(row) != line) {
    report.refuse(line, "no row starts here, so it cannot be the header");
  }
  return row;
}

/// Moves `first_row` down to the data, and finds the header unless it is given.
void find_start(const Fields& fields, const RowJudge& judge, const ReadOptions& options, Extent& extent) {
  const std::size_t top = extent.first_row;
  std::size_t& row = extent.first_row;
  while (!options.first_line && row < fields.rows() && !judge.is_sound_data(row)) {
    ++row;
  }
  if (!options.header_line && !extent.header && row < fields.rows()) {
    extent.header = header_above(fields, judge, row);
  }
  // Faulty rows at the top are data all the same, and will be refused as such.
  const std::size_t highest = std::max(top, extent.header ? *extent.header + 1 : 0);
  while (row > highest && !judge.is_wordy(row - 1) &&
         (extent.header || judge.is_mostly_data(row - 1) || judge.is_all_gaps(row - 1) ||
          (options.wide == true && judge.is_all_values(row - 1)))) {
    --row;
  }
}

}  // namespace

std::vector<std::string> names_in(const Fields& fields, std::size_t row) {
  std::vector<std::string> names;
  for (std::size_t column = 0; column < fields.width(row); ++column) {
    std::string_view name = fields.at(row, column);
    if (column == 0 && (name.starts_with('#') || (name == "%" && fields.separator() == ' '))) {
      name.remove_prefix(std::min(name.find_first_not_of(name == "%" ? "%" : "# "), name.size()));
      if (name.empty() && fields.separator() == ' ') {
        continue;
      }
    }
    names.emplace_back(unguard_text(name));
  }
  return names;
}

Extent find_extent(const Fields& fields, const ReadOptions& options, Report& report) {
  Extent extent{.header = given_header(fields, options, report), .end_row = fields.rows()};
  extent.first_row =
      std::max(fields.row_from(options.first_line.value_or(0)), extent.header ? *extent.header + 1 : 0);
  const RowJudge judge(fields, extent.first_row);
  extent.width = judge.width();
  extent.is_exported = fields.rows() > 0 && fields.at(0, 0) == "path" && fields.at(0, 1) == "point";
  const bool may_be_header = !options.header_line &&
                             options.first_line.value_or(SIZE_MAX) > (fields.rows() > 0 ? fields.line(0) : 0);
  if (may_be_header && (extent.is_exported || (fields.rows() > 1 && judge.is_sound_data(1) &&
                                               is_header_of_values(fields, judge.contents(), report)))) {
    extent.header = 0;
    extent.first_row = std::max<std::size_t>(extent.first_row, 1);
  }
  if (!extent.is_exported) {
    find_start(fields, judge, options, extent);
  }
  if (!options.last_line && !extent.is_exported) {
    find_end(fields, judge, extent, report);
  }
  if (extent.first_row >= extent.end_row) {
    report.refuse(fields.rows() == 0 ? "the file is empty" : "there are no rows of numbers");
  }
  if (!options.first_line) {
    note_skipped_rows(fields, extent, true, report);
  }
  note_skipped_rows(fields, extent, false, report);
  return extent;
}

}  // namespace sigscope::detail
