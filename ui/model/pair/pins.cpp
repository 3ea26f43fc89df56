#include "ui/model/pair/pins.hpp"

#include <algorithm>
#include <utility>

#include "sigscope/fields.hpp"
#include "ui/model/pair/blank.hpp"
#include "ui/model/pair/essential_options.hpp"
#include "ui/model/pair/path_list_edits.hpp"
#include "ui/model/settings.hpp"

namespace sigscope::ui {
namespace {

/// The path's place in the list, which it is added to if it has been edited or deleted since.
std::size_t entry_for_pinned(DocumentState& state, const PathPointer& path) {
  const std::string other_name =
      QObject::tr("%1 (pinned)").arg(QString::fromStdString(path->name)).toStdString();
  const auto is_same = [&](const PathEntry& entry) {
    const Path& listed = *entry.path;
    return (listed.name == path->name || listed.name == other_name) && !is_blank(entry) &&
           listed.channel_names == path->channel_names && have_same_numbers(listed, *path);
  };
  if (const auto found = std::ranges::find_if(state.paths, is_same); found != state.paths.end()) {
    return static_cast<std::size_t>(found - state.paths.begin());
  }
  Path copy = *path;
  if (std::ranges::any_of(state.paths,
                          [&](const PathEntry& entry) { return entry.path->name == copy.name; })) {
    copy.name = other_name;
  }
  return append_path(state, std::move(copy), Origin::kEdited);
}

}  // namespace

DocumentState with_pin(DocumentState state, const Frame& frame) {
  const Comparison comparison = frame.result->comparison.value_or(Comparison());
  state.compared_pin = state.pins.size();
  state.pins.push_back({frame.request.state.pair(), frame.model.options, frame.result->kernel,
                        comparison.similarity, comparison.distance});
  return state;
}

DocumentState without_pins(DocumentState state, std::span<const std::size_t> pins) {
  const std::vector<Pinned> before = std::exchange(state.pins, {});
  std::optional<std::size_t> baseline;
  for (std::size_t pin = 0; pin < before.size(); ++pin) {
    if (std::ranges::count(pins, pin) == 0) {
      baseline = pin == state.compared_pin ? state.pins.size() : baseline;
      state.pins.push_back(before[pin]);
    }
  }
  state.compared_pin = baseline.value_or(state.pins.empty() ? 0 : state.pins.size() - 1);
  return state;
}

DocumentState with_pin_restored(DocumentState state, std::size_t pin) {
  const Pinned pinned = state.pins.at(pin);
  for (const Role role : kRoles) {
    if (state.entry(role).path != pinned.paths[role]) {
      const std::size_t entry = entry_for_pinned(state, pinned.paths[role]);
      state = with_chosen(std::move(state), role, entry);
    }
  }
  Options options = essential_options(pinned.options);
  const FieldNames changed = fields_that_differ(options, essential_options(state.options));
  if (!changed.empty()) {
    copy_fields({"device", "threads"}, state.options, options);
    state.options = options;
  }
  note_choices(state, Tab::kPair, changed);
  return state;
}

}  // namespace sigscope::ui
