#include "io/json/tree.hpp"

#include <fmt/format.h>

#include <istream>
#include <nlohmann/json.hpp>

#include "base/host_memory.hpp"
#include "text/cell_text.hpp"

namespace sigscope::detail {
namespace {

using Json = nlohmann::json;

/// Python writes NaN, which JSON does not have. A blank string is as long, and a gap too.
void blank_out_nans(std::string& text) {
  bool is_in_string = false;
  for (std::size_t place = text.find("NaN") < text.size() ? 0 : text.size(); place < text.size(); ++place) {
    if (is_in_string && text[place] == '\\') {
      ++place;
    } else if (!is_in_string && text.compare(place, 3, "NaN") == 0) {
      std::string_view("\" \"").copy(&text[place], 3);
      place += 2;
    } else if (text[place] == '"') {
      is_in_string = !is_in_string;
    }
  }
}

/// A stream over the text that knows how far the parser has got.
class Source : public std::streambuf {
 public:
  explicit Source(std::string& text) : counted_(text.data()) {
    setg(text.data(), text.data(), text.data() + text.size());
  }

  std::uint32_t line() {
    // The parser has read one letter too many after a number.
    for (; counted_ + 1 < gptr(); ++counted_) {
      line_ += *counted_ == '\n' ? 1 : 0;
    }
    return line_;
  }

 private:
  const char* counted_;
  std::uint32_t line_ = 1;
};

class Builder final : public Json::json_sax_t {
 public:
  Builder(Source& source, std::vector<JsonNode>& nodes, std::pmr::memory_resource& texts, char decimal_mark,
          Report& report)
      : source_(source), nodes_(nodes), texts_(texts), decimal_mark_(decimal_mark), report_(report) {}

  bool null() override { return add({}); }
  bool boolean(bool value) override { return add({.text = value ? "true" : "false"}); }
  bool number_integer(Json::number_integer_t value) override {
    return add({.text = kept(std::to_string(value))});
  }
  bool number_unsigned(Json::number_unsigned_t value) override {
    return add({.text = kept(std::to_string(value))});
  }
  bool number_float(double /*value*/, const std::string& text) override {
    std::string digits = text;  // It has the locale's decimal mark.
    std::ranges::replace_if(
        digits, [](char letter) { return letter == ',' || letter == '.'; }, decimal_mark_);
    return add({.text = kept(digits)});
  }
  bool string(std::string& value) override { return add({.text = kept(trimmed(value))}); }
  bool binary(Json::binary_t& /*value*/) override { return add({}); }
  bool key(std::string& value) override {
    key_ = kept(value);
    return true;
  }
  bool start_object(std::size_t /*size*/) override { return open(JsonNode::Kind::kObject); }
  bool start_array(std::size_t /*size*/) override { return open(JsonNode::Kind::kList); }
  bool end_object() override { return end_array(); }
  bool end_array() override {
    nodes_[open_.back()].size = static_cast<std::uint32_t>(nodes_.size() - open_.back());
    open_.pop_back();
    return true;
  }
  bool parse_error(std::size_t /*place*/, const std::string& /*token*/,
                   const Json::exception& error) override {
    constexpr std::size_t kLongestCause = 100;
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find(" - ") < cause.size() ? cause.find(" - ") + 3 : cause.find("] ") + 2);
    report_.refuse(source_.line(),
                   fmt::format("the JSON is damaged ({})",
                               cause.substr(0, std::min(cause.find("; last read"), kLongestCause))));
  }

 private:
  const char* kept(std::string_view text) {
    auto* letters = static_cast<char*>(texts_.allocate(text.size() + 1, 1));
    letters[text.copy(letters, text.size())] = '\0';
    return letters;
  }

  bool add(JsonNode node) {
    constexpr std::size_t kUsualBytes = 8;
    if (nodes_.size() > most_nodes_) {
      report_.refuse(
          source_.line(),
          fmt::format("there are more than the {} values that there is room for in memory", most_nodes_),
          ErrorKind::kTooLarge);
    }
    node.key = std::exchange(key_, "");
    node.line = source_.line();
    nodes_.push_back(node);
    report_.advance(0, kUsualBytes);
    return true;
  }

  bool open(JsonNode::Kind kind) {
    constexpr std::size_t kDeepest = 64;
    if (open_.size() > kDeepest) {
      report_.refuse(source_.line(), fmt::format("the JSON is nested more than {} deep", kDeepest),
                     ErrorKind::kTooLarge);
    }
    open_.push_back(nodes_.size());
    return add({.kind = kind});
  }

  /// With the growth of the list, and the table that is made of it.
  static constexpr double kBytesPerNode = 128;

  Source& source_;
  std::vector<JsonNode>& nodes_;
  std::pmr::memory_resource& texts_;
  char decimal_mark_;
  Report& report_;
  std::size_t most_nodes_ = static_cast<std::size_t>(std::min(memory_for_results() / kBytesPerNode, 4e9));
  std::vector<std::size_t> open_;
  const char* key_ = "";
};

}  // namespace

std::vector<const JsonNode*> JsonNode::items() const {
  std::vector<const JsonNode*> found;
  for (std::size_t place = 1; place < size; place += found.back()->size) {
    found.push_back(&subtree()[place]);
  }
  return found;
}

bool JsonNode::is_flat() const {
  return !is_scalar() && std::ranges::all_of(subtree().subspan(1), &JsonNode::is_scalar);
}

const JsonNode* JsonNode::member(std::initializer_list<std::string_view> keys) const {
  const std::vector<const JsonNode*> members = is_object() ? items() : std::vector<const JsonNode*>();
  for (const std::string_view wanted : keys) {
    const auto found =
        std::ranges::find(members, wanted, [](const JsonNode* any) { return lower_case(any->key); });
    if (found != members.end()) {
      return *found;
    }
  }
  return nullptr;
}

JsonTree::JsonTree(std::string text, char decimal_mark, Report& report) {
  blank_out_nans(text);
  Source source(text);
  std::istream stream(&source);
  Builder builder(source, nodes_, texts_, decimal_mark, report);
  builder.start_array(0);
  while (!(stream >> std::ws).eof()) {
    Json::sax_parse(stream, &builder, Json::input_format_t::json, false);
  }
  builder.end_array();
  root_ = nodes_.size() > 1 && nodes_[1].size + 1 == nodes_.size() && !nodes_[1].is_scalar() ? 1 : 0;
}

}  // namespace sigscope::detail
