#include "io/table/contents.hpp"

#include <algorithm>

#include "text/cell_text.hpp"
#include "text/date_text.hpp"

namespace sigscope::detail {
namespace {

struct Tally {
  int numbers = 0;
  int dates = 0;
  int words = 0;

  /// Returns whether that is enough to tell. The rest are checked when they are read.
  bool add(Content content) {
    constexpr int kSampleCells = 500;
    numbers += content == Content::kNumbers ? 1 : 0;
    dates += content == Content::kDates ? 1 : 0;
    words += content == Content::kText ? 1 : 0;
    return numbers + dates + words >= kSampleCells;
  }

  [[nodiscard]] Content verdict(int excused) const {
    if (const int values = std::max(numbers, dates); values > 0 && 4 * values >= words - excused) {
      return dates > numbers ? Content::kDates : Content::kNumbers;
    }
    return words > 0 ? Content::kText : Content::kEmpty;
  }
};

}  // namespace

Content content_of(std::string_view text) {
  if (parse_number(text, '.') || parse_number(text, ',')) {
    return Content::kNumbers;
  }
  if (is_gap(text)) {
    return Content::kEmpty;
  }
  return is_date(text) ? Content::kDates : Content::kText;
}

std::vector<Content> column_contents(const Fields& fields, std::span<const std::uint32_t> rows,
                                     std::size_t width, int excused) {
  std::vector<Tally> tallies(width);
  std::vector<bool> is_settled(width);
  std::size_t unsettled = width;
  for (auto row = rows.begin(); row != rows.end() && unsettled > 0; ++row) {
    for (std::size_t column = 0; column < std::min(width, fields.width(*row)); ++column) {
      const std::string_view text = fields.at(*row, column);
      if (!is_settled[column] && !text.empty() && tallies[column].add(content_of(text))) {
        is_settled[column] = true;
        --unsettled;
      }
    }
  }
  std::vector<Content> contents(width);
  std::ranges::transform(tallies, contents.begin(),
                         [&](const Tally& tally) { return tally.verdict(excused); });
  return contents;
}

bool is_comment(const Fields& fields, std::size_t row) {
  if (!fields.bytes(row).starts_with('#')) {
    return false;
  }
  const std::string_view text = fields.at(row, 0);
  const bool is_spreadsheet_error =
      (text.ends_with('!') || text.ends_with('?')) &&
      text.find_first_of(" abcdefghijklmnopqrstuvwxyz") == std::string_view::npos;
  // What a spreadsheet shows in a column that is too narrow.
  const bool is_overflow = text.size() > 2 && text.find_first_not_of('#') == std::string_view::npos &&
                           is_value(content_of(fields.at(row, 1))) && fields.separator() != ' ';
  return !is_gap(text) && !is_spreadsheet_error && !is_overflow;
}

}  // namespace sigscope::detail
