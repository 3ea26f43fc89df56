#include "io/table_fields.hpp"

#include <csv.h>

#include <algorithm>
#include <map>
#include <memory>
#include <new>

#include "io/cell_text.hpp"

namespace sigscope::detail {
namespace {

/// Takes the next line, with its ending of any kind, off `text`.
std::string_view take_line(std::string_view& text) {
  const auto* ending =
      std::ranges::find_if(text, [](char letter) { return letter == '\n' || letter == '\r'; });
  const auto length = static_cast<std::size_t>(ending - text.begin());
  const std::string_view line = text.substr(0, length + (text.substr(length).starts_with("\r\n") ? 2 : 1));
  text.remove_prefix(line.size());
  return line;
}

double share_of_values(const Fields& fields) {
  const std::size_t width = fields.usual_width();
  double values = 0;
  for (std::size_t row = 0; row < fields.rows() && width > 1; ++row) {
    for (std::size_t column = 0; column < width && fields.width(row) == width; ++column) {
      const std::string_view text = fields.at(row, column);
      const bool is_value = parse_number(text, '.') || parse_number(text, ',') ||
                            parse_date(text, DateOrder::kDayFirst) ||
                            parse_date(text, DateOrder::kMonthFirst);
      values += is_value ? 1 : 0;
    }
  }
  return values == 0 ? 0 : values / static_cast<double>(width * fields.rows());
}

}  // namespace

Fields::Fields(std::string_view text, char separator) : separator_(separator) {
  csv_parser storage{};
  csv_init(&storage, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> parser(&storage, csv_free);
  csv_set_delim(parser.get(), static_cast<unsigned char>(separator));
  const auto feed = [&](std::string_view bytes) {
    const auto on_field = [](void* field, std::size_t size, void* self) {
      static_cast<Fields*>(self)->add_field({static_cast<const char*>(field), size});
    };
    const auto on_row = [](int /*ending*/, void* self) { static_cast<Fields*>(self)->end_row(); };
    row_just_ended_ = false;
    if (csv_parse(parser.get(), bytes.data(), bytes.size(), on_field, on_row, this) != bytes.size()) {
      throw std::bad_alloc();
    }
  };

  bytes_.reserve(text.size());
  // Line by line, since libcsv does not count them.
  for (std::size_t line = 1; !text.empty(); ++line) {
    open_row_.line = row_just_ended_ ? line : open_row_.line;
    feed(take_line(text));
  }
  feed("\n");
  if (!row_just_ended_) {
    unclosed_line_ = open_row_.line;
  }
}

void Fields::add_field(std::string_view field) {
  if (separator_ != ' ' || !field.empty()) {
    bytes_ += field;
    field_starts_.push_back(bytes_.size());
    ++open_row_.width;
  }
}

void Fields::end_row() {
  if (field_starts_[open_row_.first_field] < bytes_.size()) {
    rows_.push_back(open_row_);
  }
  open_row_.first_field = field_starts_.size() - 1;
  open_row_.width = 0;
  row_just_ended_ = true;
}

std::string_view Fields::at(std::size_t row, std::size_t column) const {
  if (column >= width(row)) {
    return {};
  }
  const std::size_t field = rows_[row].first_field + column;
  return std::string_view(bytes_).substr(field_starts_[field],
                                         field_starts_[field + 1] - field_starts_[field]);
}

std::size_t Fields::usual_width() const {
  // Titles and comments can outnumber the rows of a short table, so rows without a digit have no say.
  std::map<std::size_t, std::size_t> counts;
  std::size_t usual = rows() > 0 ? width(rows() - 1) : 0;
  for (std::size_t row = 0; row < rows(); ++row) {
    const std::size_t begin = field_starts_[rows_[row].first_field];
    const std::string_view text =
        std::string_view(bytes_).substr(begin, field_starts_[rows_[row].first_field + width(row)] - begin);
    if (!text.starts_with('#') && text.find_first_of("0123456789") != std::string_view::npos &&
        ++counts[width(row)] >= counts[usual]) {
      usual = width(row);
    }
  }
  return usual;
}

char infer_separator(std::string_view text) {
  constexpr int kSampleLines = 100;
  std::string_view rest = text;
  for (int line = 0; line < kSampleLines && !rest.empty(); ++line) {
    take_line(rest);
  }
  const std::string_view sample = text.substr(0, text.size() - rest.size());
  char best = ',';
  double best_share = 0;
  // On a tie the rarer character wins: between tabs or semicolons, commas are decimal marks.
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    if (const double share = share_of_values(Fields(sample, separator)); share > best_share) {
      best = separator;
      best_share = share;
    }
  }
  return best;
}

}  // namespace sigscope::detail
