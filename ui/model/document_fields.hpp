// Each field of a document, under its name in the file. One description serves both writing and reading:
// `visit(name, member)` is called for every member, and an enumeration comes with its names. A third argument
// is the format that brought a field; in an older document the member keeps its default.
#pragma once

#include <algorithm>
#include <array>

#include "sigscope/regress.hpp"
#include "ui/model/data_list.hpp"
#include "ui/model/document_file.hpp"

namespace sigscope::ui {

inline constexpr const char* kDocumentFormat = "sigscope-document";

template <class Value>
concept Optional = std::is_same_v<Value, std::optional<typename Value::value_type>>;
template <class Value>
concept Shared = std::is_same_v<Value, std::shared_ptr<typename Value::element_type>>;
template <class Value>
concept Scalar = std::is_arithmetic_v<Value> || std::is_same_v<Value, std::string>;
template <class Value>
concept List = requires(Value list) { list.emplace_back(); };
/// The layers' colours are an array too, but are known by name.
template <class Value>
concept Sequence = List<Value> || std::is_same_v<Value, std::array<int, 3>>;

// The names are in the order of the values, and are part of the format.
inline auto names_of(Origin) {
  return std::array{"example", "edited", "file", "drawn"};
}
inline auto names_of(ColourMap) {
  return std::array{"automatic", "viridis", "magma", "cividis", "grey", "blue-red", "berlin"};
}
inline auto names_of(Scale) {
  return std::array{"linear", "log", "asinh"};
}
inline auto names_of(RangeMode) {
  return std::array{"extremes", "percentile", "manual"};
}

inline auto names_of(Tab) {
  return std::array{"pair", "collection", "scan"};
}
inline auto names_of(Highlight) {
  return std::array{"none", "cells", "rows"};
}
inline auto names_of(Block) {
  return std::array{"across", "within_x", "within_y", "whole"};
}
inline auto names_of(GroupKind) {
  return std::array{"x", "y", "first_half", "second_half", "label", "rest"};
}

template <class Enumeration, std::size_t kCount>
auto engine_names(const std::array<Enumeration, kCount>& values) {
  std::array<std::string_view, kCount> names;
  for (const Enumeration value : values) {
    names.at(static_cast<std::size_t>(value)) = name_of(value);
  }
  return names;
}
inline auto names_of(LayerKind) {
  return engine_names(kShownLayers);
}
inline auto names_of(Aspect) {
  return engine_names(kAspects);
}
inline auto names_of(Reduction) {
  return engine_names(kReductions);
}

/// In place of a format: the field is written only where it is set, and may be missing.
inline constexpr int kWhereSet = 0;

void fields_of(UtcOffset& offset, auto& visit) {
  visit("from", offset.from);
  visit("seconds", offset.seconds);
}

void fields_of(WindowPlace& window, auto& visit) {
  visit("series", window.series);
  visit("first", window.first);
  visit("stride", window.stride);
}

void fields_of(Path& path, auto& visit) {
  visit("name", path.name);
  visit("label", path.label);
  visit("channel_names", path.channel_names);
  visit("times_are_dates", path.times_are_dates);
  visit("utc_offsets", path.utc_offsets, kWhereSet);
  visit("window", path.window, kWhereSet);
  visit("times", path.times);
  visit("points", path.points);
}

void fields_of(DataPlace& place, auto& visit) {
  visit("data", place.data);
  visit("path", place.path);
  visit("channel", place.channel, kWhereSet);
}

void fields_of(PathEntry& entry, auto& visit) {
  visit("origin", entry.origin);
  visit("path", entry.path);
}

void fields_of(Pinned& pinned, auto& visit) {
  visit("title", pinned.title, 5);
  visit("kernel", pinned.kernel);
  visit("similarity", pinned.similarity, 5);
  visit("distance", pinned.distance, 5);
  visit("settings", pinned.options);
  visit("paths", pinned.paths);
}

template <class Value>
void fields_of(ByRole<Value>& pair, auto& visit) {
  visit("x", pair.x);
  visit("y", pair.y);
}

template <class Value>
void fields_of(ByAxis<Value>& pair, auto& visit) {
  visit("horizontal", pair.horizontal);
  visit("vertical", pair.vertical);
}

void fields_of(Span& span, auto& visit) {
  visit("from", span.from);
  visit("to", span.to);
}

void fields_of(Colouring& colouring, auto& visit) {
  visit("map", colouring.map);
  visit("scale", colouring.scale);
  visit("range", colouring.mode);
  visit("locked", colouring.is_locked);
  visit("limits", colouring.limits);
  visit("highlight", colouring.highlight, 3);
  visit("threshold", colouring.threshold, 3);
}

void fields_of(decltype(ViewState::colourings)& colourings, auto& visit) {
  for (const LayerKind layer : kShownLayers) {
    visit(std::string(name_of(layer)), colourings.at(static_cast<std::size_t>(layer)),
          layer == LayerKind::kFormula ? 3 : 1);
  }
}

void fields_of(LoadedSet& set, auto& visit) {
  visit("name", set.name);
  visit("paths", set.paths);
}

void fields_of(Windows& windows, auto& visit) {
  visit("length", windows.length);
  visit("stride", windows.stride);
}

void fields_of(Group& group, auto& visit) {
  visit("kind", group.kind);
  visit("label", group.label);
}

void fields_of(WeightedKernel& kernel, auto& visit) {
  visit("weight", kernel.weight);
  visit("validation_error", kernel.validation_error);
  visit("aspect", kernel.aspect, 7);
  visit("settings", kernel.options);
}

void fields_of(AspectOfLandmarks& other, auto& visit) {
  visit("aspect", other.aspect);
  visit("landmarks", other.landmarks);
}

void fields_of(Predictor& predictor, auto& visit) {
  visit("kernels", predictor.kernels);
  visit("most_points", predictor.most_points);
  visit("cost", predictor.cost);
  visit("classes", predictor.classes);
  visit("coefficients", predictor.coefficients, kWhereSet);
  visit("landmarks", predictor.landmarks);
  visit("other_aspects", predictor.other_aspects, kWhereSet);
  visit("left_out", predictor.left_out, kWhereSet);
}

void fields_of(Goodness& goodness, auto& visit) {
  visit("rmse", goodness.rmse);
  visit("r2", goodness.r2);
}

void fields_of(Regression& result, auto& visit) {
  visit("test", result.test);
  visit("validation", result.validation);
  visit("predictions", result.predictions);
  visit("learnt_from_x", result.is_learnt_from_x);
  visit("model", result.predictor);
}

void fields_of(Classification& result, auto& visit) {
  visit("settings", result.model.options);
  visit("cost", result.cost);
  visit("accuracy", result.accuracy);
  visit("validation_accuracy", result.validation_accuracy);
  visit("predictions", result.predictions);
  visit("confidences", result.confidences, 5);
  visit("learnt_from_x", result.is_learnt_from_x, 5);
  visit("model", result.predictor, 5);
}

void fields_of(Collection& collection, auto& visit) {
  visit("settings", collection.options);
  visit("by_hand", collection.by_hand, 4);
  visit("clip", collection.clips);
  visit("windows", collection.contents.windows);
  visit("groups", collection.test.groups);
  visit("permutations", collection.test.permutations.count);
  visit("seed", collection.test.permutations.seed);
  visit("auto_test", collection.test.is_automatic, 5);
  visit("notes", collection.notes);
  visit("classification", collection.classification);
  visit("regression", collection.regression, 5);
  visit("sets", collection.contents.sets);
  visit("column", collection.contents.column, 5);
}

void fields_of(CollectionView& view, auto& visit) {
  visit("by_label", view.is_by_label);
  visit("by_cluster", view.is_by_cluster, 5);
  visit("clusters", view.clusters, 5);
  visit("block", view.block);
  visit("zoom", view.zoom);
  visit("channel", view.channel);
  visit("only_selected", view.lists_selection);
  visit("selection", view.selection);
  visit("sketch", view.sketch);
}

void fields_of(ScanSetup& scan, auto& visit) {
  visit("settings", scan.options);
  visit("by_hand", scan.by_hand, 4);
  visit("window", scan.window);
  visit("stride", scan.stride);
  visit("points", scan.points);
  visit("channel", scan.channel);
  visit("notes", scan.notes);
  visit("query_notes", scan.query_notes);
  visit("query", scan.query);
  visit("series", scan.series);
}

void fields_of(ScanView& view, auto& visit) {
  visit("threshold", view.threshold);
  visit("series", view.series);
  visit("zoom", view.zoom);
}

void fields_of(SpaceView& space, auto& visit) {
  visit("shown", space.is_shown);
  visit("channels", space.channels);
  visit("yaw", space.yaw);
  visit("pitch", space.pitch);
  visit("zoom", space.zoom);
  visit("pan", space.pan);
}

void fields_of(ViewState& view, auto& visit) {
  visit("layer", view.layer);
  visit("colours", view.colourings);
  visit("axes_in_time", view.axes_in_time);
  visit("knots", view.shows_knots);
  visit("zoom", view.zoom);
  visit("crosshair", view.crosshair);
  visit("selection", view.selection);
  visit("channels", view.channels);
  visit("canvas_zoom", view.canvas_zoom);
  visit("gradient", view.shows_gradient);
  visit("transformed", view.shows_transformed);
  visit("current_path", view.current_path);
  visit("tab", view.tab, 2);
  visit("collection", view.collection, 2);
  visit("layer_formula", view.layer_formula, 3);
  visit("reduction", view.reduction, 3);
  visit("pinned_points", view.pinned_points, 3);
  visit("scan", view.scan, 3);
  visit("level", view.level, 5);
  visit("margins", view.shows_margins, 5);
  visit("contributions", view.shows_contributions, 5);
  visit("align_starts", view.aligns_starts, 5);
  visit("shaded_area", view.shaded_area, 5);
  visit("space", view.space, 5);
  visit("swept", view.swept, 5);
}

/// The data and the paths come before the fields that refer to them.
void fields_of(SavedDocument& document, auto& visit) {
  visit("original_file", document.original_file);
  visit("settings", document.state.options);
  visit("by_hand", document.state.by_hand, 4);
  visit("data", document.state.data, 5);
  visit("view", document.view);
  visit("notes", document.state.notes);
  visit("chosen", document.state.chosen);
  visit("paths", document.state.paths);
  visit("pins", document.state.pins, 5);
  visit("compared_pin", document.state.compared_pin, 5);
  visit("collection", document.state.collection, 2);
  visit("scan", document.state.scan, 3);
}

}  // namespace sigscope::ui
