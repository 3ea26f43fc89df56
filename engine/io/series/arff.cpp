// Weka's .arff as the UEA and UCR archives use it. A row is a path: either its numeric attributes are the
// points, or one relational attribute holds a line for each channel.
#include <fmt/core.h>

#include <algorithm>

#include "io/readers.hpp"
#include "io/series/series_file.hpp"
#include "text/cell_text.hpp"

namespace sigscope::detail {
namespace {

enum class Use { kPoint, kChannels, kLabel, kName, kNone };

struct Header {
  std::vector<Use> uses;
  bool is_relational = false;
  std::size_t relational_length = 0;
};

char unescaped(char letter) {
  const std::size_t known = std::string_view("nrt").find(letter);
  return known != std::string_view::npos ? "\n\r\t"[known] : letter;
}

/// Takes a word, which may be quoted, and the separator after it off `text`.
std::string take_word(std::string_view& text, std::string_view separators, const SeriesFile& file) {
  text = trimmed(text);
  std::string word;
  if (text.starts_with('\'') || text.starts_with('"')) {
    std::size_t place = 1;
    for (; place < text.size() && text[place] != text.front(); ++place) {
      word += text[place] == '\\' && place + 1 < text.size() ? unescaped(text[++place]) : text[place];
    }
    if (place == text.size()) {
      file.refuse("a quote opens here and is never closed");
    }
    text.remove_prefix(place + 1);
  }
  const std::size_t end = std::min(text.find_first_of(separators), text.size());
  word += trimmed(text.substr(0, end));
  text.remove_prefix(std::min(end + 1, text.size()));
  return word;
}

Use use_of(const std::string& name, const std::string& type) {
  if (type == "relational") {
    return Use::kChannels;
  }
  if (name == "id" || name == "name") {
    return Use::kName;
  }
  const bool is_numeric = type == "numeric" || type == "real" || type == "integer";
  return is_numeric && name != "target" && name != "class" && name != "label" ? Use::kPoint : Use::kLabel;
}

/// Leaves one attribute of each use but the points, which a relational one replaces.
void settle_uses(std::vector<Use>& uses, const SeriesFile& file, Report& report) {
  const auto relational = std::ranges::count(uses, Use::kChannels);
  if (relational > 1 || (relational == 0 && std::ranges::count(uses, Use::kPoint) == 0)) {
    file.refuse("the header needs numeric attributes, or a single relational one");
  }
  if (relational == 1) {
    std::ranges::replace(uses, Use::kPoint, Use::kLabel);
  }
  for (auto others = std::ranges::count(uses, Use::kLabel) - 1; Use & use : uses) {
    use = use == Use::kLabel && others-- > 0 ? Use::kNone : use;
  }
  if (const auto unused = static_cast<std::size_t>(std::ranges::count(uses, Use::kNone)); unused > 0) {
    report.note(
        fmt::format("took the last attribute that is no part of the series for the label, and left out {}",
                    counted(unused, "other")));
  }
}

Header read_header(SeriesFile& file, Report& report) {
  Header header;
  bool is_within_relational = false;
  while (std::optional<Tag> tag = file.next_tag()) {
    if (tag->name == "end") {
      is_within_relational = false;
    } else if (tag->name == "attribute" && is_within_relational) {
      ++header.relational_length;
    } else if (tag->name == "attribute") {
      const std::string name = lower_case(take_word(tag->value, " \t{", file));
      header.uses.push_back(use_of(name, lower_case(trimmed(take_until(tag->value, '%')))));
      is_within_relational = header.uses.back() == Use::kChannels;
      header.is_relational = header.is_relational || is_within_relational;
    }
  }
  settle_uses(header.uses, file, report);
  return header;
}

Path path_on(std::string_view line, const Header& header, SeriesFile& file) {
  Path path;
  std::vector<std::vector<double>> channels(header.is_relational ? 0 : 1);
  std::size_t count = 0;
  for (; !line.empty(); ++count) {
    const std::string word = take_word(line, ",", file);
    const Use use = count < header.uses.size() ? header.uses[count] : Use::kNone;
    if (use == Use::kPoint) {
      channels.front().push_back(file.number(word));
    } else if (use == Use::kLabel || use == Use::kName) {
      (use == Use::kLabel ? path.label : path.name) = word == "?" ? "" : word;
    }
    for (std::string_view lines = word; use == Use::kChannels && !lines.empty();) {
      channels.push_back(file.numbers(take_line(lines)));
    }
  }
  if (count != header.uses.size()) {
    file.refuse(fmt::format("the row has {}, and the header has {}", counted(count, "value"),
                            counted(header.uses.size(), "attribute")));
  }
  path.points = file.points_from(channels);
  return path;
}

}  // namespace

PathSet read_arff(std::string_view text, const ReadOptions& options, Report& report) {
  SeriesFile file(text, options, report);
  const Header header = read_header(file, report);
  for (std::string_view line = file.next_line(); !line.empty(); line = file.next_line()) {
    if (line.starts_with('{')) {
      file.refuse("sparse rows are not read; save the file with every value");
    }
    Path path = path_on(line, header, file);
    const auto length = static_cast<std::size_t>(path.length());
    file.check_header(header.relational_length == 0 || header.relational_length == length,
                      "number of attributes", counted(length, "point"));
    file.add(std::move(path));
  }
  return file.finish();
}

}  // namespace sigscope::detail
