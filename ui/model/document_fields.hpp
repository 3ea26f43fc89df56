// Each field of a document, under its name in the file. One description serves both writing and reading:
// `visit(name, member)` is called for every member, and an enumeration comes with its names. A third argument
// is the format that brought a field; in an older document the member keeps its default.
#pragma once

#include <algorithm>
#include <array>

#include "sigscope/classify.hpp"
#include "ui/model/document_file.hpp"

namespace sigscope::ui {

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
inline auto names_of(Reduction) {
  return engine_names(kReductions);
}

void fields_of(Path& path, auto& visit) {
  visit("name", path.name);
  visit("label", path.label);
  visit("channel_names", path.channel_names);
  visit("times_are_dates", path.times_are_dates);
  visit("times", path.times);
  visit("points", path.points);
}

void fields_of(PathEntry& entry, auto& visit) {
  visit("origin", entry.origin);
  visit("path", entry.path);
}

void fields_of(Pinned& pinned, auto& visit) {
  visit("kernel", pinned.kernel);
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

void fields_of(Classification& result, auto& visit) {
  visit("settings", result.model.options);
  visit("cost", result.cost);
  visit("accuracy", result.accuracy);
  visit("validation_accuracy", result.validation_accuracy);
  visit("predictions", result.predictions);
}

void fields_of(Collection& collection, auto& visit) {
  visit("settings", collection.options);
  visit("by_hand", collection.by_hand, 4);
  visit("clip", collection.clips);
  visit("windows", collection.contents.windows);
  visit("groups", collection.test.groups);
  visit("permutations", collection.test.permutations.count);
  visit("seed", collection.test.permutations.seed);
  visit("notes", collection.notes);
  visit("classification", collection.classification);
  visit("sets", collection.contents.sets);
}

void fields_of(CollectionView& view, auto& visit) {
  visit("by_label", view.is_by_label);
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
}

void fields_of(SavedDocument& document, auto& visit) {
  visit("original_file", document.original_file);
  visit("settings", document.state.options);
  visit("by_hand", document.state.by_hand, 4);
  visit("view", document.view);
  visit("notes", document.state.notes);
  visit("chosen", document.state.chosen);
  visit("pinned", document.state.pinned);
  visit("paths", document.state.paths);
  visit("collection", document.state.collection, 2);
  visit("scan", document.state.scan, 3);
}

}  // namespace sigscope::ui
