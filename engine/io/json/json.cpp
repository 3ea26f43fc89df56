// Where the data are in JSON, and which of the usual layouts they have.
#include <fmt/format.h>

#include <algorithm>

#include "io/json/series.hpp"
#include "io/readers.hpp"
#include "io/table/contents.hpp"

namespace sigscope::detail {
namespace {

bool is_word(const char* text) {
  return content_of(text) == Content::kText;
}

/// The member of `object` with a time for each row of `matrix`, or null.
const JsonNode* times_beside(const JsonNode& object, const JsonNode& matrix) {
  const JsonNodes members = matrix.is_list() && rank_of(matrix) == 2 && typical_item(matrix).is_list()
                                ? object.items()
                                : JsonNodes();
  const auto found = std::ranges::find_if(members, [rows = matrix.items().size()](const JsonNode* member) {
    return member->is_list() && member->is_flat() && names_times(*member) && member->size == rows + 1;
  });
  return found != members.end() ? *found : nullptr;
}

class JsonReader {
 public:
  JsonReader(const ReadOptions& options, Report& report)
      : options_(options), report_(report), rows_(report) {}

  PathSet read(const JsonNode& root) {
    // Some services answer with a pair: facts about the page, and the records.
    const JsonNodes pair =
        root.is_list() && root.size > 2 && root.subtree()[1].is_object() ? root.items() : JsonNodes();
    const JsonNode* node = pair.size() == 2 && pair.back()->is_list() ? pair.back() : &root;
    while (node != nullptr && node->is_object()) {
      node = add_object(*node);
    }
    if (node != nullptr) {
      add_list(*node);
    }
    return rows_.read(has_header_, options_);
  }

 private:
  void add_set(const JsonNodes& nodes) {
    const JsonNodes labels = labels_ != nullptr ? labels_->items() : JsonNodes();
    std::vector<JsonSeries> all;
    for (const JsonNode* node : nodes) {
      if (names_times(*node)) {
        report_.refuse(
            node->line,
            fmt::format("{} is laid out like a series of its own; give each channel as a plain list",
                        quoted_cell(node->key)));
      }
      JsonSeries& series = all.emplace_back(series_in(*node, report_));
      series.name = *node->key != '\0' ? node->key : series.name;
      series.label = labels.size() == nodes.size() ? labels[all.size() - 1]->text : series.label;
    }
    add_series(all, true, options_, rows_, report_);
  }

  void add_single(const JsonNode& node) {
    const JsonSeries series = series_in(node, report_);
    add_series({&series, 1}, !series.label.empty(), options_, rows_, report_);
  }

  /// Like a table's rows, with `names`, which may be null, as their header and `index` as their first column.
  void add_rows(JsonNodes lists, const JsonNode* names, const JsonNode* index) {
    if (names == nullptr && lists.size() > 1 &&
        std::ranges::all_of(lists.front()->subtree().subspan(1), is_word, &JsonNode::text)) {
      names = lists.front();
      lists.erase(lists.begin());
    }
    has_header_ = names != nullptr || index != nullptr;
    const std::size_t width = (names != nullptr ? names : lists.front())->size - 1;
    const bool has_index = index != nullptr && index->is_flat() && index->size == lists.size() + 1;
    std::vector<std::size_t> columns{has_index ? rows_.column(names_times(*index) ? index->key : "") : 0};
    for (std::size_t place = 1; place <= width; ++place) {
      columns.push_back(
          rows_.column(names != nullptr ? names->subtree()[place].text : fmt::format("c{}", place)));
    }
    for (std::size_t row = 1; const JsonNode* list : lists) {
      if (!list->is_flat() || list->size != width + 1 || columns.back() + (has_index ? 0 : 1) != width) {
        report_.refuse(list->line,
                       fmt::format("the row does not have a value for each of {} with different names",
                                   counted(width, "column")));
      }
      rows_.begin_row(list->line);
      for (std::size_t place = has_index ? 0 : 1; place <= width; ++place) {
        rows_.set(columns[place], (place == 0 ? index->subtree()[row++] : list->subtree()[place]).text);
      }
    }
  }

  /// pandas writes {column: {index: value}}, and others {date: {column: value}}.
  void add_keyed_rows(const JsonNodes& outer) {
    const bool has_columns_first = is_word(outer.front()->key) && !is_word(outer.front()->subtree()[1].key);
    std::map<std::string_view, std::size_t> places;
    std::vector<std::vector<std::pair<const JsonNode*, const JsonNode*>>> rows;
    for (const JsonNode* object : outer) {
      for (const JsonNode* value : object->items()) {
        const std::size_t place =
            places.try_emplace((has_columns_first ? value : object)->key, rows.size()).first->second;
        rows.resize(places.size());
        rows[place].emplace_back(object, value);
      }
    }
    for (const auto& row : rows) {
      rows_.begin_row(row.front().second->line);
      rows_.set(rows_.column(""), (has_columns_first ? row.front().second : row.front().first)->key);
      for (const auto& [object, value] : row) {
        rows_.set(rows_.column((has_columns_first ? object : value)->key), value->text);
      }
    }
  }

  /// pandas writes a series as {index: value}.
  void add_keyed_values(const JsonNode& object) {
    for (const JsonNode* value : object.items()) {
      if (!value->is_scalar() || is_word(value->key)) {
        report_.refuse(object.line, "there is no list of numbers");
      }
      rows_.begin_row(value->line);
      rows_.set(rows_.column(""), value->key);
      rows_.set(rows_.column("value"), value->text);
    }
  }

  /// Returns the member to look into, if the object only wraps the data.
  const JsonNode* add_object(const JsonNode& object) {
    const JsonNode* names = object.member({"columns", "column_names"});
    const JsonNode* data = object.member({"data"});
    if (names != nullptr && names->is_flat() && data != nullptr && data->is_list() && data->size > 1) {
      add_rows(data->items(), names, object.member({"index"}));
      return nullptr;
    }
    JsonNodes parts = object.items();
    std::erase_if(parts,
                  [](const JsonNode* member) { return member->is_scalar() || !holds_numbers(*member); });
    if (parts.empty()) {
      add_keyed_values(object);
      return nullptr;
    }
    const JsonNode* largest = std::ranges::max(parts, {}, &JsonNode::size);
    const bool are_alike = std::ranges::all_of(parts, [&, rank = rank_of(*largest)](const JsonNode* part) {
      return part->kind == largest->kind && rank_of(*part) == rank;
    });
    if (const JsonNode* times = times_beside(object, *largest)) {
      add_rows(largest->items(), nullptr, times);
      return nullptr;
    }
    const auto is_as_long = [&](const JsonNode* part) { return part->size == largest->size; };
    if (largest == object.member({"drawing", "strokes", "ink"}) ||
        (largest->is_list() && largest->is_flat() &&
         (!are_alike || std::ranges::all_of(parts, is_as_long))) ||
        (parts.size() == 1 && largest->is_list() && rank_of(*largest) == 2 &&
         object.member({"label"}) != nullptr)) {
      add_single(object);
    } else if (are_alike && largest->is_object() && largest->is_flat()) {
      JsonNodes objects = object.items();
      std::erase_if(objects, [](const JsonNode* member) {
        return !member->is_object() || !member->is_flat() || member->size == 1;
      });
      add_keyed_rows(objects);
    } else if (are_alike && parts.size() > 1 && rank_of(*largest) <= 2 &&
               (largest->is_list() || !is_point(*largest))) {
      add_set(parts);
    } else {
      return unwrapped(object, parts, *largest);
    }
    return nullptr;
  }

  const JsonNode* unwrapped(const JsonNode& object, const JsonNodes& parts, const JsonNode& data) {
    const JsonNode* labels = object.member({"labels", "label", "y", "classes", "targets", "target"});
    labels_ = labels != nullptr && labels != &data && labels->is_list() &&
                      labels->items().size() == data.items().size()
                  ? labels
                  : nullptr;
    const auto other = std::ranges::find_if(
        parts, [&](const JsonNode* part) { return part != &data && part != labels_ && !part->is_object(); });
    if (other != parts.end()) {
      report_.doubt(
          fmt::format("read {}, and left out {}", quoted_cell(data.key), quoted_cell((*other)->key)));
    } else if (parts.size() > 1) {
      report_.note(fmt::format("took the data from {}", quoted_cell(data.key)));
    }
    return &data;
  }

  void add_list(const JsonNode& list) {
    if (!holds_numbers(list)) {
      report_.refuse("there are no numbers in it");
    }
    const JsonNodes items = list.items();
    const JsonNode& typical = typical_item(list);
    const bool are_rows = rank_of(list) == 2 && typical.is_list();
    const bool are_even =
        std::ranges::all_of(items, [&](const JsonNode* item) { return item->size == typical.size; });
    const bool are_paths =
        options_.axes.empty() ? !are_even || labels_ != nullptr : options_.axes.front() == Axis::kPaths;
    if (rank_of(list) > 2 || (are_rows && are_paths)) {
      if (are_rows && !are_even && options_.axes.empty()) {
        report_.doubt("took each list for a path, as they differ in length");
      }
      add_set(items);
    } else if (are_rows && options_.axes.empty()) {
      add_rows(items, nullptr, nullptr);
    } else {
      add_single(list);
    }
  }

  const ReadOptions& options_;
  Report& report_;
  JsonRows rows_;
  const JsonNode* labels_ = nullptr;  ///< One for each series, beside their list.
  bool has_header_ = true;
};

}  // namespace

PathSet read_json(std::string text, const ReadOptions& options, Report& report) {
  const JsonTree tree(std::move(text), options.decimal_mark.value_or('.'), report);
  return JsonReader(options, report).read(tree.root());
}

}  // namespace sigscope::detail
