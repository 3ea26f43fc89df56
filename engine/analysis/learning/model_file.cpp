// A predictor as two lines of JSON: a header with a checksum of the second's bytes, and the model.
#include <fmt/format.h>
#include <zlib.h>

#include <nlohmann/json.hpp>

#include "sigscope/predictor.hpp"
#include "sigscope/read.hpp"
#include "sigscope/settings_file.hpp"

namespace sigscope {
namespace {

using Json = nlohmann::ordered_json;

constexpr const char* kFormatName = "sigscope-model";

[[noreturn]] void refuse(const std::string& cause) {
  throw Error(ErrorKind::kBadInput, cause);
}

std::uint64_t checksum_of(std::string_view bytes) {
  return crc32_z(0, reinterpret_cast<const Bytef*>(bytes.data()), bytes.size());
}

Json json_of(const Eigen::MatrixXd& matrix) {
  Json rows = Json::array();
  for (const auto row : matrix.rowwise()) {
    rows.push_back(std::vector(row.begin(), row.end()));
  }
  return rows;
}

Eigen::MatrixXd matrix_of(const Json& json) {
  const auto rows = json.get<std::vector<std::vector<double>>>();
  const std::size_t columns = rows.empty() ? 0 : rows.front().size();
  if (std::ranges::any_of(rows, [&](const auto& row) { return row.size() != columns; })) {
    refuse("it has a matrix whose rows differ in length");
  }
  return Eigen::MatrixXd::NullaryExpr(
      std::ssize(rows), static_cast<Eigen::Index>(columns), [&](Eigen::Index row, Eigen::Index column) {
        return rows[static_cast<std::size_t>(row)][static_cast<std::size_t>(column)];
      });
}

Json json_of(const Options& options) {
  return Json::parse(options_as_json(options, Storage::kSettingsFiles));
}

Json json_of(const PathSet& landmarks) {
  Json all = Json::array();
  for (const Path& landmark : landmarks) {
    all.push_back({{"times", landmark.times}, {"points", json_of(landmark.points)}});
  }
  return all;
}

PathSet landmarks_of(const Json& json, const std::vector<std::string>& channel_names) {
  PathSet landmarks;
  for (const Json& landmark : json) {
    landmarks.push_back({.points = matrix_of(landmark.at("points")),
                         .times = landmark.at("times"),
                         .channel_names = channel_names});
  }
  return landmarks;
}

Aspect aspect_named(const std::string& name) {
  const auto* const found = std::ranges::find(kAspects, name, [](Aspect aspect) { return name_of(aspect); });
  if (found == kAspects.end()) {
    refuse("it has an aspect that is not known");
  }
  return *found;
}

Json json_of(const Predictor& predictor) {
  Json model{{"classes", predictor.classes},
             {"channels", predictor.landmarks.front().channel_names},
             {"most_points", predictor.most_points},
             {"cost", predictor.cost}};
  for (const auto& [options, weight, error, aspect] : predictor.kernels) {
    model["kernels"].push_back({{"weight", weight},
                                {"validation_error", error},
                                {"aspect", name_of(aspect)},
                                {"settings", json_of(options)}});
  }
  if (predictor.left_out) {
    model["left_out"] = json_of(*predictor.left_out);
  }
  model["coefficients"] = json_of(predictor.coefficients);
  model["landmarks"] = json_of(predictor.landmarks);
  for (const auto& [aspect, landmarks] : predictor.other_aspects) {
    model["other_aspects"].push_back({{"aspect", name_of(aspect)}, {"landmarks", json_of(landmarks)}});
  }
  return model;
}

Predictor predictor_of(const Json& model) {
  const double most_points = model.at("most_points");
  Predictor predictor{.most_points = static_cast<int>(std::clamp<double>(most_points, -1, INT32_MAX)),
                      .cost = model.at("cost"),
                      .classes = model.at("classes"),
                      .landmarks = landmarks_of(model.at("landmarks"), model.at("channels")),
                      .coefficients = matrix_of(model.at("coefficients"))};
  for (const Json& kernel : model.at("kernels")) {
    predictor.kernels.push_back({options_from_json(kernel.at("settings").dump()), kernel.at("weight"),
                                 kernel.at("validation_error"),
                                 aspect_named(kernel.value("aspect", "path"))});
  }
  for (const Json& other : model.value("other_aspects", Json::array())) {
    predictor.other_aspects.push_back(
        {aspect_named(other.at("aspect")), landmarks_of(other.at("landmarks"), {})});
  }
  if (model.contains("left_out")) {
    predictor.left_out = options_from_json(model.at("left_out").dump());
  }
  if (model.contains("without_detail")) {
    predictor =
        with_detail_as_aspect(std::move(predictor), options_from_json(model.at("without_detail").dump()));
  }
  predictor.validate();
  return predictor;
}

/// Discarded unless it is JSON. What lies deeper than in any model is dropped, as copying it would recurse.
Json parsed(std::string_view text) {
  constexpr int kDeepest = 8;
  return Json::parse(text, [](int depth, Json::parse_event_t, Json&) { return depth <= kDeepest; }, false);
}

Predictor checked_model(std::string_view text) {
  const std::size_t end_of_header = std::min(text.find('\n'), text.size());
  Json header = parsed(text.substr(0, end_of_header));
  if (!header.is_object() || header["format"] != kFormatName || !header["version"].is_number_integer()) {
    refuse("it is not a SigScope model file, as `classify --save` and `regress --save` write");
  }
  if (header["version"] > kModelVersion) {
    refuse(fmt::format("it was saved by a newer SigScope, in format {}; this one reads up to format {}",
                       header["version"].dump(), kModelVersion));
  }
  // Line ends may have been converted, or blanks added, on the way.
  std::string_view body = text.substr(std::min(end_of_header + 1, text.size()));
  body = body.substr(0, body.find_last_not_of(" \t\r\n") + 1);
  if (header["crc32"] != checksum_of(body)) {
    refuse("it is damaged or cut short, as its checksum does not match");
  }
  try {
    return predictor_of(parsed(body));
  } catch (const Json::exception&) {
    refuse("it is damaged, as a part is missing or of the wrong type");
  }
}

}  // namespace

std::string model_text(const Predictor& predictor) {
  predictor.validate();
  const std::string body = json_of(predictor).dump(-1, ' ', false, Json::error_handler_t::replace);
  const Json header{{"format", kFormatName}, {"version", kModelVersion}, {"crc32", checksum_of(body)}};
  return fmt::format("{}\n{}\n", header.dump(), body);
}

Predictor parse_model(std::string_view text, const std::string& source) {
  try {
    return checked_model(text);
  } catch (const Error& error) {
    refuse(fmt::format("cannot use {}: {}", source, error.what()));
  }
}

Predictor read_model(const std::filesystem::path& file) {
  return parse_model(read_file(file), file.string());
}

}  // namespace sigscope
