#include "ui/model/opening.hpp"

#include <algorithm>
#include <unordered_map>

#include "sigscope/channels.hpp"
#include "sigscope/fields.hpp"
#include "ui/model/columns.hpp"
#include "ui/model/data_list.hpp"
#include "ui/model/pair/blank.hpp"
#include "ui/model/pair/path_list_edits.hpp"
#include "ui/model/preset_notes.hpp"
#include "ui/model/presets.hpp"
#include "ui/model/prices.hpp"

namespace sigscope::ui {
namespace {

/// Examples that are not on show, and the paths of a source that has been read again.
DocumentState without_unused(DocumentState state, const std::shared_ptr<const Source>& replaced = {}) {
  std::vector<std::size_t> unused;
  for (std::size_t entry = 0; entry < state.paths.size(); ++entry) {
    const PathEntry& any = state.paths[entry];
    if ((any.origin == Origin::kExample || (replaced && any.source == replaced)) && entry != state.chosen.x &&
        entry != state.chosen.y) {
      unused.push_back(entry);
    }
  }
  return without_paths(std::move(state), unused);
}

/// A path of the list that has these channels, perhaps in another order; or else null.
PathPointer path_with_channels_of(const Path& path, const DocumentState& state, const Placement& placement) {
  const auto is_alike = [&](const PathEntry& entry) {
    return entry.origin != Origin::kExample && (!placement.replaced || entry.source != placement.replaced) &&
           entry.path->channels() == path.channels() &&
           std::ranges::all_of(path.channel_names, [&](const std::string& name) {
             return find_channel(*entry.path, name).has_value();
           });
  };
  const auto found = std::ranges::find_if(state.paths, is_alike);
  return found != state.paths.end() && !path.channel_names.empty() ? found->path : nullptr;
}

/// Whether the kernel is informative on the points as they are.
bool is_of_unit_size(const Path& path) {
  const double extent = (path.points.colwise().maxCoeff() - path.points.colwise().minCoeff()).norm();
  return extent > 0.2 && extent < 4;
}

void note_transforms(DocumentState& state) {
  const Transforms& steps = state.options.transforms;
  const bool rescales = steps.standardize && !state.by_hand.contains("standardize");
  if (steps.time && !state.by_hand.contains("time")) {
    add_preset_note(state, Tab::kPair, rescales ? PresetNote::kScaledAndClocked : PresetNote::kClocked);
  } else if (rescales) {
    add_preset_note(state, Tab::kPair, PresetNote::kScaled);
  }
}

void suit_transforms(DocumentState& state, std::optional<Preset> chosen) {
  const auto both = [&](const auto& holds) {
    return holds(state.path(Role::kX)) && holds(state.path(Role::kY));
  };
  const bool are_prices = welcomes_prices(state, Tab::kPair) && both([](const Path& path) {
                            return path.channels() == 1 && !close_column(path).empty();
                          });
  const Preset usual = both(is_of_unit_size) ? Preset::kPlain : Preset::kStandardized;
  suit_settings(state, Tab::kPair, are_prices ? Preset::kPrices : usual, chosen);
  // A scale of the user's is for the points as they are.
  if (state.by_hand.contains("scale") && !state.by_hand.contains("standardize")) {
    state.options.transforms.standardize = false;
  }
  if (!are_prices) {
    note_transforms(state);
  }
}

/// Orders that came with another tab's pair, or with an older document, were for other paths.
void suit_solver(DocumentState& state) {
  if (!state.by_hand.contains("solver")) {
    state.options.apply({.automatic = true});
    state.options.tolerance = 0;
  }
}

/// The path that a new one would be compared with, if it may be.
std::optional<PathEntry> partner_for(const DocumentState& state, const Placement& placement,
                                     std::size_t new_paths) {
  const PathEntry& partner = state.entry(other_than(placement.role.value_or(Role::kY)));
  const bool is_replaced = placement.replaced && partner.source == placement.replaced;
  const bool is_wanted = placement.role || (partner.origin != Origin::kExample && new_paths == 1);
  return is_wanted && !is_replaced && !is_blank(partner) ? std::optional(partner) : std::nullopt;
}

/// The one channel to take of a set's paths: the partner's or, if `takes_close`, the closing price. Empty for
/// all.
std::string column_to_take(const LoadedSet& set, const std::optional<PathEntry>& partner, bool takes_close) {
  const auto has = [&](const std::string& name) { return find_channel(set.paths.front(), name).has_value(); };
  if (partner && partner->path->times_are_dates && !partner->path->channel_names.empty() &&
      std::ranges::all_of(partner->path->channel_names, has)) {
    return partner->path->channels() == 1 ? partner->path->channel_name(0) : std::string();
  }
  return takes_close ? close_column(set.paths) : std::string();
}

std::vector<PathEntry> entries_of(const SetPointer& set, const std::string& column,
                                  const DocumentState& state, const Placement& placement) {
  std::vector<PathEntry> entries;
  for (std::size_t number = 0; number < set->paths.size(); ++number) {
    const std::optional<Eigen::Index> channel =
        column.empty() ? std::nullopt : find_channel(set->paths[number], column);
    entries.push_back({path_in(set, number, channel), Origin::kFile, set->source});
  }
  // The kernel matches channels by name, and the canvas and the lanes must show the same pairs.
  const PathPointer model = path_with_channels_of(*entries.front().path, state, placement);
  for (PathEntry& entry : entries) {
    if (model && entry.path->channel_names != model->channel_names) {
      entry.path = std::make_shared<const Path>(matched_to(*entry.path, *model));
    }
  }
  return entries;
}

/// Returns their places in the list, where some may have been already.
std::vector<std::size_t> merge_entries(DocumentState& state, const std::vector<PathEntry>& entries) {
  std::unordered_multimap<std::string, std::size_t> named;
  for (std::size_t place = 0; place < state.paths.size(); ++place) {
    if (state.paths[place].origin != Origin::kExample) {
      named.emplace(state.paths[place].path->name, place);
    }
  }
  std::vector<std::size_t> places;
  for (const PathEntry& entry : entries) {
    const auto [first, end] = named.equal_range(entry.path->name);
    const auto same = std::find_if(first, end, [&](const auto& listed) {
      return is_same_path(*state.paths[listed.second].path, *entry.path);
    });
    places.push_back(same != end ? same->second : state.paths.size());
    if (same == end) {
      state.paths.push_back(entry);
    }
  }
  return places;
}

/// The role of the replaced path, if it has just one.
Placement with_role_settled(Placement placement, const DocumentState& state) {
  const auto is_replaced = [&](Role role) {
    return placement.replaced && state.entry(role).source == placement.replaced;
  };
  if (is_replaced(Role::kX) != is_replaced(Role::kY)) {
    placement.role = is_replaced(Role::kX) ? Role::kX : Role::kY;
  }
  return placement;
}

/// Shows the first of two entries beside its `partner`, if it can be compared with that, and else both.
DocumentState with_entries_shown(DocumentState state, const ByRole<std::size_t>& entries,
                                 const std::optional<PathEntry>& partner, const Placement& placement) {
  const std::optional<Preset> chosen = chosen_preset(state, Tab::kPair);
  const bool has_shapes = matching_preset(state, Tab::kPair) == Preset::kShapes;
  const bool has_suited_partner =
      partner && (partner->origin == Origin::kFile || (partner->origin == Origin::kDrawn && has_shapes));
  const Path& first = *state.paths[entries.x].path;
  const bool joins = partner && partner->path->channels() == first.channels() &&
                     (placement.role || close_column(first).empty() == close_column(*partner->path).empty());
  if (joins) {
    state.chosen[placement.role.value_or(Role::kY)] = entries.x;
  } else {
    state.chosen = entries;
  }
  state = without_unused(std::move(state), placement.replaced);
  if (!joins || !has_suited_partner) {
    suit_transforms(state, chosen);
  }
  suit_solver(state);
  ++state.subject;
  return state;
}

}  // namespace

DocumentState opening_state() {
  return with_example({}, examples().front());
}

DocumentState with_example(DocumentState state, const Example& example) {
  state.chosen = {append_path(state, example.x, Origin::kExample),
                  append_path(state, example.y, Origin::kExample)};
  state = without_unused(std::move(state));
  const Options previous = std::exchange(state.options, example.options);
  state.by_hand.clear();
  copy_fields({"device", "threads"}, previous, state.options);
  state.notes = example.lesson.empty() ? QStringList() : QStringList{QString::fromStdString(example.lesson)};
  ++state.subject;
  return state;
}

DocumentState with_imports(DocumentState state, const std::vector<Import>& imports,
                           const Placement& placement) {
  const Placement settled = with_role_settled(placement, state);
  const std::optional<PathEntry> partner =
      partner_for(state, settled, imports.size() == 1 ? imports.front().paths.size() : imports.size());
  const bool takes_close = leaves_columns_open(state, Tab::kPair, imports, placement);
  state.notes.clear();
  const std::size_t first = state.paths.size();
  for (const Import& read : imports) {
    const SetPointer set = list_data(state, read.set, placement.replaced);
    std::vector<PathEntry> entries =
        entries_of(set, column_to_take(*set, partner, takes_close), state, settled);
    for (PathEntry& entry : entries) {
      entry.source = entry.source ? entry.source : read.source;
      state.paths.push_back(std::move(entry));
    }
    state.notes += read.notes;
  }
  const std::size_t second =
      std::min(first + (imports.size() > 1 ? imports.front().paths.size() : 1), state.paths.size() - 1);
  return with_entries_shown(std::move(state), {first, second}, partner, settled);
}

DocumentState with_pair_data(DocumentState state, const SetPointer& set, Role role) {
  const Placement placement{role};
  const std::optional<PathEntry> partner = partner_for(state, placement, set->paths.size());
  const std::string column =
      column_to_take(*set, partner, leaves_columns_open(state, Tab::kPair, {import_of(set)}, placement));
  const std::vector<std::size_t> places = merge_entries(state, entries_of(set, column, state, placement));
  ByRole<std::size_t> entries{places.front(), places[places.size() > 1 ? 1 : 0]};
  if (entries.x == state.chosen[other_than(role)]) {
    std::swap(entries.x, entries.y);
  }
  state.notes.clear();
  return with_entries_shown(std::move(state), entries, partner, placement);
}

DocumentState with_generated(DocumentState state, Generator generator, const std::optional<Role>& role) {
  for (const Role filled : kRoles) {
    if (filled == role.value_or(filled)) {
      Path path = generate(generator);
      const std::string name = path.name;
      const auto is_taken = [&](const PathEntry& entry) { return entry.path->name == path.name; };
      for (int copy = 2; std::ranges::any_of(state.paths, is_taken); ++copy) {
        path.name = name + " (" + std::to_string(copy) + ')';
      }
      state.chosen[filled] = append_path(state, std::move(path), Origin::kEdited);
      ++generator.seed;
    }
  }
  state.notes.clear();
  ++state.subject;
  return state;
}

DocumentState with_parts(DocumentState state, ByRole<Path> parts) {
  for (const Role role : kRoles) {
    state.chosen[role] = append_path(state, std::move(parts[role]), Origin::kEdited);
  }
  suit_solver(state);
  ++state.subject;
  return state;
}

DocumentState with_drawing(DocumentState state, Role role, Path drawing) {
  state.notes.clear();
  drawing.name = next_drawing_name(state);
  if (is_blank(state.entry(role)) && state.chosen.x != state.chosen.y) {
    state.paths.at(state.chosen[role]) = {std::make_shared<const Path>(std::move(drawing)), Origin::kDrawn};
  } else {
    state.chosen[role] = append_path(state, std::move(drawing), Origin::kDrawn);
  }
  if (state.path(role).times.empty()) {
    suit_drawing(state);
  }
  guard_logarithm(state, Tab::kPair);
  return state;
}

}  // namespace sigscope::ui
