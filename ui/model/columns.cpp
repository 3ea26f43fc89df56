#include "ui/model/columns.hpp"

#include <algorithm>

#include "sigscope/channels.hpp"
#include "ui/model/collection/collection_edits.hpp"
#include "ui/model/collection/pool.hpp"
#include "ui/model/data_list.hpp"
#include "ui/model/presets.hpp"
#include "ui/model/prices.hpp"
#include "ui/model/scan/scan_edits.hpp"

namespace sigscope::ui {
namespace {

void use_column(PathEntry& entry, std::span<const SetPointer> data, const std::string& column) {
  const std::optional<DataPlace> place = place_of(*entry.path, data);
  if (!place) {
    return;
  }
  const SetPointer& set = data[place->data];
  const std::optional<Eigen::Index> channel =
      column.empty() ? std::nullopt : find_channel(set->paths[place->path], column);
  if (channel || column.empty()) {
    entry.path = path_in(set, place->path, channel);
  }
}

}  // namespace

const Path* table_in(const DocumentState& state, Tab tab) {
  if (tab != Tab::kPair) {
    return &(tab == Tab::kScan ? series_of(state.scan) : first_set(state.collection.contents)).paths.front();
  }
  const std::optional<DataPlace> place = place_of(state.path(Role::kX), state.data);
  return place ? &state.data[place->data]->paths[place->path] : nullptr;
}

std::string column_in(const DocumentState& state, Tab tab) {
  if (tab == Tab::kCollection) {
    return state.collection.contents.column;
  }
  const Path* table = table_in(state, tab);
  if (tab == Tab::kScan) {
    return state.scan.channel ? table->channel_name(*state.scan.channel) : std::string();
  }
  const Path& x = state.path(Role::kX);
  return table != nullptr && table->channels() > x.channels() ? x.channel_name(0) : std::string();
}

DocumentState with_column(DocumentState state, Tab tab, const std::string& column) {
  if (column == column_in(state, tab)) {
    return state;
  }
  if (tab == Tab::kPair) {
    for (const Role role : kRoles) {
      use_column(state.paths[state.chosen[role]], state.data, column);
    }
    state.options.transforms.mean = state.options.transforms.deviation = {};  // They were of another column.
    ++state.subject;
  } else if (tab == Tab::kCollection) {
    Contents contents = state.collection.contents;
    contents.column = column;
    state = with_contents(std::move(state), contents);
  } else {
    const std::optional<Eigen::Index> channel = find_channel(*table_in(state, tab), column);
    state.scan.channel =
        channel && !column.empty() ? std::optional(static_cast<int>(*channel)) : std::nullopt;
  }
  resume_logarithm(state, tab);
  return state;
}

bool leaves_columns_open(const DocumentState& state, Tab tab, const std::vector<Import>& imports,
                         const Placement& placement) {
  // Transforms that are given as arguments apply to all the columns, as on the command line.
  if (!welcomes_prices(state, tab) || (placement.is_start && state.by_hand.contains("log"))) {
    return false;
  }
  return std::ranges::all_of(imports, [](const Import& read) {
    const bool has_chosen = read.source && !read.source->options.columns.empty();
    return read.paths.front()->channels() == 1 || (!has_chosen && !close_column(read.set->paths).empty());
  });
}

}  // namespace sigscope::ui
