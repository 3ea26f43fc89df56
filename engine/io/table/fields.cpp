#include "io/table/fields.hpp"

#include <csv.h>
#include <fmt/format.h>

#include <algorithm>
#include <cstring>
#include <map>
#include <memory>
#include <new>
#include <utility>

#include "io/table/column_names.hpp"
#include "sigscope/limits.hpp"
#include "text/cell_text.hpp"
#include "text/date_text.hpp"

namespace sigscope::detail {
namespace {

double share_of_values(const Fields& fields, std::size_t row) {
  double values = 0;
  double gaps = 0;
  for (std::size_t column = 0; column < fields.width(row); ++column) {
    const std::string_view text = fields.at(row, column);
    if (parse_number(text, '.') || parse_number(text, ',') || is_date(text)) {
      ++values;
    } else if (is_gap(text)) {
      ++gaps;
    } else if (fields.separator() == ' ' && text.find_first_of(",;|") != std::string_view::npos) {
      return 0;  // The space is within a field, as between a date and its time.
    }
  }
  return values > 0 ? (values + gaps) / static_cast<double>(fields.width(row)) : 0;
}

/// The share of values in a row that is typical of the data, and so not swayed by titles; then how many rows
/// have it. Rows of another width count for less, but do count, as those of a wide table need not agree.
std::pair<double, std::size_t> merit_of(const Fields& fields) {
  const std::size_t width = fields.usual_width();
  std::vector<double> shares;
  for (std::size_t row = 0; row < fields.rows() && width > 1; ++row) {
    if (const double share = fields.width(row) > 1 ? share_of_values(fields, row) : 0; share > 0) {
      shares.push_back(fields.width(row) == width ? share : share / 2);
    }
  }
  std::ranges::sort(shares);
  const double typical = shares.empty() ? 0 : shares[shares.size() / 2];
  return {typical, std::ranges::count(shares, typical)};
}

/// The first lines that are no comments.
std::string sample_of(std::string_view text, std::size_t first_line) {
  constexpr int kMostLines = 200;
  constexpr std::size_t kMostBytes = 1 << 17;
  std::string sample;
  int lines = 0;
  for (std::size_t number = 1; lines < kMostLines && sample.size() < kMostBytes && !text.empty(); ++number) {
    const std::string_view line = take_line(text);
    if (number >= first_line && !line.starts_with("# ") && !trimmed(line).empty()) {
      sample += line.substr(0, kMostBytes);
      ++lines;
    }
  }
  return sample;
}

}  // namespace

Fields::Fields(std::string text, char separator, Report& report, std::size_t last_line)
    : separator_(separator), bytes_(std::move(text)) {
  constexpr double kShareOfReading = 0.35;
  csv_parser storage{};
  csv_init(&storage, CSV_REPALL_NL);
  const std::unique_ptr<csv_parser, decltype(&csv_free)> parser(&storage, csv_free);

  csv_set_delim(parser.get(), static_cast<unsigned char>(separator));
  csv_set_blk_size(parser.get(), 1 << 16);
  const auto on_field = [](void* field, std::size_t size, void* self) {
    static_cast<Fields*>(self)->add_field({static_cast<const char*>(field), size});
  };
  const auto on_row = [](int /*ending*/, void* self) { static_cast<Fields*>(self)->row_has_ended_ = true; };

  bytes_ += '\n';
  if (separator == ' ') {
    std::ranges::replace(bytes_, '\t', ' ');
  }
  // Line by line, since libcsv does not count them.
  std::size_t row_line = 1;
  std::string_view rest = bytes_;
  for (std::size_t line = 1; !rest.empty() && line <= last_line; ++line) {
    const bool starts_row = std::exchange(row_has_ended_, false);
    row_line = starts_row ? line : row_line;
    const std::string_view piece = take_line(rest);
    if (starts_row && piece.find('"') == std::string_view::npos) {
      add_plain_line(piece);
    } else if (csv_parse(parser.get(), piece.data(), piece.size(), on_field, on_row, this) != piece.size()) {
      throw std::bad_alloc();
    }
    if (open_width_ > kMaxColumns) {
      report.refuse(row_line,
                    fmt::format("the row has {} fields, and the limit is {}", open_width_, kMaxColumns),
                    ErrorKind::kTooLarge);
    }
    if (row_has_ended_) {
      keep_row(row_line);
    }
    report.advance(kShareOfReading * static_cast<double>(filled_) / static_cast<double>(bytes_.size()),
                   piece.size());
  }
  unclosed_line_ = row_has_ended_ ? std::nullopt : std::optional(row_line);
}

/// A field and its end are never longer than the text that the parser has gone through for them.
void Fields::add_field(std::string_view field) noexcept {
  if (separator_ != ' ' || !field.empty()) {
    std::memmove(&bytes_[filled_], field.data(), field.size());
    filled_ += field.size();
    bytes_[filled_++] = '\0';
    ++open_width_;
  }
}

/// Most lines have no quotes, and need no parser that goes letter by letter.
void Fields::add_plain_line(std::string_view line) {
  const auto is_white = [](char letter) {
    return letter == ' ' || letter == '\t' || letter == '\r' || letter == '\n';
  };
  for (bool is_last = false; !is_last;) {
    const std::size_t end = line.find(separator_);
    is_last = end == std::string_view::npos;
    std::string_view field = line.substr(0, end);
    line.remove_prefix(is_last ? 0 : end + 1);
    while (!field.empty() && is_white(field.back())) {
      field.remove_suffix(1);
    }
    while (!field.empty() && is_white(field.front())) {
      field.remove_prefix(1);
    }
    if (!is_last || !field.empty() || open_width_ > 0) {
      add_field(field);
    }
  }
  row_has_ended_ = true;
}

void Fields::keep_row(std::size_t line) {
  const std::size_t width = std::exchange(open_width_, 0);
  if (filled_ == row_starts_.back() + width) {
    filled_ = row_starts_.back();
    blanks_.push_back({static_cast<std::uint32_t>(rows()), static_cast<std::uint32_t>(line), width > 0});
    return;
  }
  if (std::exchange(last_width_, width) != width) {
    even_from_ = rows();
  }
  if (numberings_.empty() || numberings_.back().line + (rows() - numberings_.back().row) != line) {
    numberings_.push_back({static_cast<std::uint32_t>(rows()), static_cast<std::uint32_t>(line)});
  }
  row_starts_.push_back(static_cast<std::uint32_t>(filled_));
}

void Fields::split(std::size_t row) const {
  cells_.clear();
  const char* const end = bytes_.data() + row_starts_[row + 1];
  for (const char* field = bytes_.data() + row_starts_[row]; field != end;
       field += cells_.back().size() + 1) {
    cells_.emplace_back(field);
  }
  split_row_ = row;
}

void Fields::renumber(std::vector<std::uint32_t> lines) {
  source_lines_ = std::move(lines);
  for (Blank& blank : blanks_) {
    blank.line = source_lines_.at(blank.line - 1);
  }
}

std::size_t Fields::line(std::size_t row) const {
  const Numbering& numbering = *std::prev(std::ranges::upper_bound(numberings_, row, {}, &Numbering::row));
  const std::size_t line = numbering.line + (row - numbering.row);
  return source_lines_.empty() ? line : source_lines_.at(line - 1);
}

std::size_t Fields::row_from(std::size_t line) const {
  std::size_t row = 0;
  while (row < rows() && this->line(row) < line) {
    ++row;
  }
  return row;
}

std::size_t Fields::usual_width(std::size_t first_row, std::size_t end_row) const {
  constexpr std::size_t kSampleRows = 2000;
  // Titles and comments can outnumber the rows of a short table, so rows without a digit have no say.
  std::map<std::size_t, std::size_t> counts;
  end_row = std::min(end_row, rows());
  std::size_t usual = end_row > 0 ? width(end_row - 1) : 0;
  std::size_t seen = 0;
  for (std::size_t row = first_row; row < end_row && seen < kSampleRows; ++row) {
    if (!bytes(row).starts_with('#') && bytes(row).find_first_of("0123456789") != std::string_view::npos) {
      usual = ++counts[width(row)] >= counts[usual] ? width(row) : usual;
      ++seen;
    }
  }
  return usual;
}

char infer_separator(std::string_view text, std::size_t first_line, Report& report) {
  if (text.starts_with(kExportedHeader)) {
    return ',';
  }
  const std::string sample = sample_of(text, first_line);
  char best = ',';
  std::pair<double, std::size_t> best_merit;
  // On a tie the rarer character wins: between tabs or semicolons, commas are decimal marks.
  for (const char separator : {'\t', ';', '|', ',', ' '}) {
    const auto merit = merit_of(Fields(sample, separator, report));
    // Spaces take in tabs, and would cut up the text between them.
    if (merit > best_merit && (separator != ' ' || best != '\t' || merit.first == 1)) {
      best = separator;
      best_merit = merit;
    }
  }
  return best;
}

}  // namespace sigscope::detail
