#include "ui/model/document_file.hpp"

#include <QFile>
#include <QFileInfo>
#include <algorithm>
#include <map>
// Not Qt's JSON, which loses the sign of a zero.
#include <nlohmann/json.hpp>
#include <utility>

#include "sigscope/output.hpp"
#include "sigscope/read.hpp"
#include "sigscope/settings_file.hpp"
#include "ui/model/document_checks.hpp"
#include "ui/model/document_fields.hpp"
#include "ui/model/document_upgrade.hpp"

namespace sigscope::ui {
namespace {

bool are_offsets(const std::vector<UtcOffset>& offsets) {
  return std::ranges::is_sorted(offsets, {}, &UtcOffset::from) &&
         std::ranges::all_of(offsets,
                             [](const UtcOffset& offset) { return std::abs(offset.seconds) <= 86400; });
}

/// What all of a file's values have in common.
struct DocumentReading {
  const DocumentState& state;  ///< As far as it has been read.
  int version = 0;
  /// Single channels of the data, so that many references to one make no more copies.
  std::map<std::pair<const Path*, Eigen::Index>, PathPointer> channels{};
};

/// A value in the file, which knows its place there for the sake of messages.
class Node {
 public:
  Node(const Json& json, DocumentReading& reading, const Node* parent = nullptr, std::string name = {})
      : json_(json), reading_(reading), parent_(parent), name_(std::move(name)) {}

  template <class Value>
  void read(Value& value) const {
    if constexpr (Scalar<Value>) {
      value = scalar<Value>();
    } else if constexpr (std::is_same_v<Value, QString>) {
      value = QString::fromStdString(scalar<std::string>());
    } else if constexpr (std::is_same_v<Value, Options>) {
      value = options();
    } else if constexpr (std::is_same_v<Value, FieldNames>) {
      value = field_names();
    } else if constexpr (std::is_enum_v<Value>) {
      const auto names = names_of(value);
      const auto found = std::ranges::find(names, scalar<std::string>());
      require(found != names.end(), "is not one of its choices");
      value = static_cast<Value>(found - names.begin());
    } else if constexpr (Optional<Value>) {
      if (!json_.is_null()) {
        read(value.emplace(typename Value::value_type{}));
      }
    } else if constexpr (Shared<Value>) {
      value = json_.is_null() ? nullptr : shared<Value>();
    } else if constexpr (std::is_same_v<Value, Eigen::MatrixXd>) {
      value = matrix();
    } else if constexpr (Sequence<Value>) {
      read_items(value);
    } else {
      read_fields(value);
    }
  }

  [[nodiscard]] Node field(const std::string& name) const {
    require(json_.is_object() && json_.contains(name), "has no \"" + name + '"');
    return {json_[name], reading_, this, name};
  }

 private:
  [[nodiscard]] Node item(std::size_t index) const {
    return {json_[index], reading_, this, std::to_string(index)};
  }

  template <class Value>
  void read_items(Value& items) const {
    require(json_.is_array(), "is not a list");
    if constexpr (List<Value>) {
      items.resize(static_cast<typename Value::size_type>(json_.size()));
    }
    require(std::cmp_equal(items.size(), json_.size()), "has the wrong number of items");
    for (std::size_t index = 0; auto& value : items) {
      if constexpr (std::is_same_v<Value, std::vector<SetPointer>>) {
        value = item(index++).in_full<SetPointer>();
      } else {
        item(index++).read(value);
      }
    }
  }

  template <class Pointer>
  [[nodiscard]] Pointer in_full() const {
    std::remove_const_t<typename Pointer::element_type> value;
    read(value);
    return std::make_shared<decltype(value)>(std::move(value));
  }

  /// From format 5 on, a set is its place in the data, and a path may be a reference too.
  template <class Pointer>
  [[nodiscard]] Pointer shared() const {
    if constexpr (std::is_same_v<Pointer, SetPointer>) {
      if (reading_.version >= 5) {
        return one_of(reading_.state.data);
      }
    } else if constexpr (std::is_same_v<Pointer, PathPointer>) {
      if (json_.contains("entry")) {
        return field("entry").one_of(reading_.state.paths).path;
      }
      if (json_.contains("data")) {
        return path_in_data();
      }
    }
    return in_full<Pointer>();
  }

  /// The item that this is the number of.
  template <class Item>
  [[nodiscard]] const Item& one_of(const std::vector<Item>& items) const {
    const auto index = scalar<std::size_t>();
    require(index < items.size(), "refers to something that is not there");
    return items[index];
  }

  [[nodiscard]] PathPointer path_in_data() const {
    const SetPointer set = field("data").one_of(reading_.state.data);
    const Path* whole = &field("path").one_of(set->paths);
    if (!json_.contains("channel")) {
      return {set, whole};
    }
    const auto channel = field("channel").scalar<Eigen::Index>();
    require(channel >= 0 && channel < whole->channels(), "refers to a channel that is not there");
    PathPointer& single = reading_.channels[{whole, channel}];
    if (!single) {
      single = std::make_shared<const Path>(only_channel(*whole, channel));
    }
    return single;
  }

  template <class Value>
  void read_fields(Value& value) const {
    const auto read_field = [this](const std::string& name, auto& member, int since = 1) {
      if (since == kWhereSet ? json_.contains(name) : since <= std::max(reading_.version, 1)) {
        field(name).read(member);
      }
    };
    fields_of(value, read_field);
    if constexpr (std::is_same_v<Value, Path>) {
      value.validate();
      require(are_offsets(value.utc_offsets), "has offsets from UTC that are out of order, or of over a day");
      require(!value.window || (value.window->first >= 0 && value.window->stride > 0),
              "is a window at no place in its series");
    } else if constexpr (std::is_same_v<Value, Predictor>) {
      if (json_.contains("without_detail")) {
        value = with_detail_as_aspect(std::move(value), field("without_detail").options());
      }
    }
  }

  void require(bool holds, const std::string& fault) const {
    if (!holds) {
      std::string place;
      for (const Node* node = this; node->parent_ != nullptr; node = node->parent_) {
        place.insert(0, '/' + node->name_);
      }
      throw Error(ErrorKind::kBadInput, (place.empty() ? "it" : place) + ' ' + fault);
    }
  }

  template <class Value>
  [[nodiscard]] Value scalar() const {
    if constexpr (std::is_same_v<Value, bool>) {
      require(json_.is_boolean(), "is not true or false");
    } else if constexpr (std::is_integral_v<Value>) {
      require(json_.is_number_integer() && std::in_range<Value>(json_.get<std::int64_t>()),
              "is not a whole number in range");
    } else if constexpr (std::is_floating_point_v<Value>) {
      require(json_.is_number(), "is not a number");
    } else {
      require(json_.is_string(), "is not text");
    }
    return json_.get<Value>();
  }

  [[nodiscard]] Options options() const {
    const auto is_flat = [](const Json& value) { return std::ranges::all_of(value, &Json::is_primitive); };
    require(json_.is_object() && std::ranges::all_of(json_, is_flat), "is not a list of settings");
    try {
      return options_from_json((reading_.version < 4 ? upgraded_settings(json_) : json_).dump());
    } catch (const Error& error) {
      require(false, std::string("cannot be used: ") + error.what());
      throw;
    }
  }

  [[nodiscard]] FieldNames field_names() const {
    std::vector<std::string> names;
    read(names);
    std::ranges::for_each(names, field_named);
    // The settings of levels are chosen together, and a preset counts as chosen only if all its settings are.
    if (reading_.version < 6 && std::ranges::count(names, "discrete") > 0) {
      names.emplace_back("accumulate");
    }
    return {names.begin(), names.end()};
  }

  [[nodiscard]] Eigen::MatrixXd matrix() const {
    const auto is_point = [&](const Json& row) {
      return row.is_array() && row.size() == json_.front().size() &&
             std::ranges::all_of(row, &Json::is_number);
    };
    require(json_.is_array() && !json_.empty() && std::ranges::all_of(json_, is_point),
            "is not a list of equally long lists of numbers");
    return Eigen::MatrixXd::NullaryExpr(
        std::ssize(json_), std::ssize(json_.front()), [&](Eigen::Index row, Eigen::Index column) {
          return json_[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)].get<double>();
        });
  }

  const Json& json_;
  DocumentReading& reading_;
  const Node* parent_;
  std::string name_;
};

/// Formats 1 to 4 had a single pin and a single kernel to test with, and each tab held its own data.
void read_older_parts(const Node& root, int version, DocumentState& state) {
  std::optional<Pinned> pinned;
  root.field("pinned").read(pinned);
  if (pinned) {
    state.pins = {*pinned};
  }
  state.collection.test.is_automatic = version < 2;  // Format 1 had no collection.
  list_used_data(state);
}

Json parse_json(std::string_view text, const std::string& source) {
  try {
    return Json::parse(text);
  } catch (const Json::exception& error) {
    // What follows the library's code for the error, up to the text that it quotes, which may be long.
    std::string_view cause = error.what();
    cause.remove_prefix(cause.find("] ") + 2);
    throw Error(ErrorKind::kBadInput,
                source + " is damaged, or is not a SigScope document: " +
                    std::string(cause.substr(0, std::min(cause.find("; last read"), std::size_t{200}))));
  }
}

}  // namespace

SavedDocument parse_document(std::string_view text, const std::string& source) {
  const Json json = parse_json(text, source);
  if (!json.is_object() || !json.contains("format") || json["format"] != kDocumentFormat) {
    throw Error(ErrorKind::kBadInput, source + " is not a SigScope document");
  }
  SavedDocument document;
  DocumentReading reading{document.state};
  const int& version = reading.version;
  const Node root(json, reading);
  try {
    root.field("version").read(reading.version);
    if (version <= kDocumentVersion) {
      root.read(document);
      if (version < 5) {
        read_older_parts(root, version, document.state);
      }
      check_document(document);
      if (version < 4) {
        pin_auto_orders(json, document.state);
      }
      return document;
    }
  } catch (const Error& error) {
    throw Error(ErrorKind::kBadInput, source + " is damaged: " + error.what());
  }
  throw Error(ErrorKind::kBadInput, source + " was saved by a newer SigScope, in format " +
                                        std::to_string(version) + "; this one reads up to format " +
                                        std::to_string(kDocumentVersion));
}

void write_document(const QString& file, const SavedDocument& document) {
  Output output(native_path(file));
  output.write(document_text(document));
  output.commit();
}

SavedDocument read_document(const QString& file) {
  return parse_document(read_file(native_path(file)), file.toStdString());
}

bool is_document_file(const QString& file) {
  return QFileInfo(file).suffix().compare(kDocumentSuffix, Qt::CaseInsensitive) == 0;
}

std::filesystem::path native_path(const QString& file) {
  return QFile::encodeName(file).toStdString();
}

}  // namespace sigscope::ui
