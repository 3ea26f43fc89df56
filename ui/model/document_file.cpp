#include "ui/model/document_file.hpp"

#include <QFile>
#include <QFileInfo>
#include <algorithm>
// Not Qt's JSON, which loses the sign of a zero.
#include <nlohmann/json.hpp>
#include <utility>

#include "sigscope/output.hpp"
#include "sigscope/read.hpp"
#include "sigscope/settings_file.hpp"
#include "ui/model/document_fields.hpp"
#include "ui/model/document_upgrade.hpp"

namespace sigscope::ui {
namespace {

constexpr const char* kFormatName = "sigscope-document";

template <class Value>
concept Optional = std::is_same_v<Value, std::optional<typename Value::value_type>>;
template <class Value>
concept Shared = std::is_same_v<Value, std::shared_ptr<typename Value::element_type>>;
template <class Value>
concept Scalar = std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>;
template <class Value>
concept List = requires(Value list) { list.emplace_back(); };

template <class Value>
Json written(const Value& value) {
  if constexpr (Scalar<Value> || std::is_same_v<Value, FieldNames>) {
    return value;
  } else if constexpr (std::is_same_v<Value, QString>) {
    return value.toStdString();
  } else if constexpr (std::is_same_v<Value, Options>) {
    return Json::parse(options_as_json(value, Storage::kDocuments));
  } else if constexpr (std::is_enum_v<Value>) {
    return names_of(value).at(static_cast<std::size_t>(value));
  } else if constexpr (Optional<Value> || Shared<Value>) {
    return value ? written(*value) : Json();
  } else if constexpr (std::is_same_v<Value, Eigen::MatrixXd>) {
    Json rows = Json::array();
    for (const auto& row : value.rowwise()) {
      rows.push_back(Json::array_t(row.begin(), row.end()));
    }
    return rows;
  } else if constexpr (List<Value>) {
    Json items = Json::array();
    for (const auto& item : value) {
      items.push_back(written(item));
    }
    return items;
  } else {
    Json object = Json::object();
    const auto write_field = [&](const std::string& name, const auto& member, int /*since*/ = 1) {
      object[name] = written(member);
    };
    Value copy = value;
    fields_of(copy, write_field);
    return object;
  }
}

/// A value in the file, which knows its place there for the sake of messages.
class Node {
 public:
  Node(const Json& json, int version, const Node* parent = nullptr, std::string name = {})
      : json_(json), version_(version), parent_(parent), name_(std::move(name)) {}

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
      std::optional<std::remove_const_t<typename Value::element_type>> held;
      read(held);
      value = held ? std::make_shared<typename Value::element_type>(std::move(*held)) : nullptr;
    } else if constexpr (std::is_same_v<Value, Eigen::MatrixXd>) {
      value = matrix();
    } else if constexpr (List<Value>) {
      require(json_.is_array(), "is not a list");
      value.clear();
      for (std::size_t index = 0; index < json_.size(); ++index) {
        Node(json_[index], version_, this, std::to_string(index)).read(value.emplace_back());
      }
    } else {
      read_fields(value);
    }
  }

  [[nodiscard]] Node field(const std::string& name) const {
    require(json_.is_object() && json_.contains(name), "has no \"" + name + '"');
    return {json_[name], version_, this, name};
  }

 private:
  template <class Value>
  void read_fields(Value& value) const {
    const auto read_field = [this](const std::string& name, auto& member, int since = 1) {
      if (since <= std::max(version_, 1)) {
        field(name).read(member);
      }
    };
    fields_of(value, read_field);
    if constexpr (std::is_same_v<Value, Path>) {
      value.validate();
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
      return options_from_json((version_ < 4 ? upgraded_settings(json_) : json_).dump());
    } catch (const Error& error) {
      require(false, std::string("cannot be used: ") + error.what());
      throw;
    }
  }

  [[nodiscard]] FieldNames field_names() const {
    std::vector<std::string> names;
    read(names);
    std::ranges::for_each(names, field_named);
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
  int version_;
  const Node* parent_;
  std::string name_;
};

void require(bool holds, const char* fault) {
  if (!holds) {
    throw Error(ErrorKind::kBadInput, fault);
  }
}

bool is_wide(const Span& span) {
  return span.size() > 0 && std::isfinite(span.size());
}

void validate(const Collection& collection, const CollectionView& view) {
  collection.test.permutations.validate();
  for (const Role role : kRoles) {
    const SetPointer& set = collection.contents.sets[role];
    require(!set || !set->paths.empty(), "a set has no paths");
  }
  require(!view.zoom || (is_wide(view.zoom->x) && is_wide(view.zoom->y)), "the Gram matrix's zoom is empty");
  require(std::ranges::adjacent_find(view.selection, std::greater_equal()) == view.selection.end(),
          "the selected paths are out of order");
  require(!view.sketch || view.sketch->channels() == 2, "the sketch is not in two dimensions");
}

void validate(const ScanSetup& scan, const ScanView& view) {
  require(!scan.series || !scan.series->paths.empty(), "the scan has no series");
  require(scan.window >= 2 && scan.stride >= 0 && scan.points >= 0,
          "the scan's window or stride is too short");
  require(scan.channel.value_or(0) >= 0 &&
              scan.channel.value_or(0) < (scan.series ? scan.series->paths.front().channels() : 1),
          "the scan's channel does not exist");
  require(view.threshold >= 0 && view.threshold <= 1, "the scan's threshold is not from 0 to 1");
  require(!view.zoom || is_wide(*view.zoom), "the scan's zoom is empty");
}

void validate(const SavedDocument& document) {
  const DocumentState& state = document.state;
  const ViewState& view = document.view;
  require(std::max(state.chosen.x, state.chosen.y) < state.paths.size(), "X or Y is not among its paths");
  require(std::ranges::all_of(state.paths, [](const PathEntry& entry) { return entry.path != nullptr; }) &&
              (!state.pinned || (state.pinned->paths.x && state.pinned->paths.y)),
          "a path is missing");
  validate(state.collection, view.collection);
  validate(state.scan, view.scan);
  check_layer_formula(view.layer_formula);
  require(!view.zoom || (is_wide(view.zoom->x) && is_wide(view.zoom->y)), "the heatmap's zoom is empty");
  require(!view.canvas_zoom || (is_wide(view.canvas_zoom->horizontal) && is_wide(view.canvas_zoom->vertical)),
          "the canvas's zoom is empty");
  require(!view.selection || (view.selection->x.size() >= 0 && view.selection->y.size() >= 0),
          "the selection is inside out");
  require(!view.channels || (view.channels->horizontal >= -1 && view.channels->vertical >= 0),
          "the canvas's channels do not exist");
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

std::string document_text(const SavedDocument& document) {
  // A line per field and per path can be read and compared, at a third of the size of a line per number.
  const auto line_of = [](const Json& value) {
    return value.dump(-1, ' ', false, Json::error_handler_t::replace);
  };
  std::string text =
      "{\n\"format\": " + line_of(kFormatName) + ",\n\"version\": " + line_of(kDocumentVersion);
  const auto write_field = [&]<class Value>(const std::string& name, const Value& member, int /*since*/ = 1) {
    text += ",\n\"" + name + "\": ";
    if constexpr (std::is_same_v<Value, std::vector<PathEntry>>) {
      for (const PathEntry& entry : member) {
        text += (&entry == member.data() ? "[\n" : ",\n") + line_of(written(entry));
      }
      text += "\n]";
    } else {
      text += line_of(written(member));
    }
  };
  SavedDocument copy = document;
  fields_of(copy, write_field);
  return text + "\n}\n";
}

SavedDocument parse_document(std::string_view text, const std::string& source) {
  const Json json = parse_json(text, source);
  if (!json.is_object() || !json.contains("format") || json["format"] != kFormatName) {
    throw Error(ErrorKind::kBadInput, source + " is not a SigScope document");
  }
  int version = 0;
  SavedDocument document;
  try {
    Node(json, version).field("version").read(version);
    if (version <= kDocumentVersion) {
      Node(json, version).read(document);
      validate(document);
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
