#include "ui/model/collection/collection_edits.hpp"

#include <QRegularExpression>
#include <algorithm>

#include "ui/model/collection/pool.hpp"

namespace sigscope::ui {
namespace {

constexpr std::size_t kMostPathsOfPairs = 8;

/// With no sets yet. The pair's options are those of the command line when the window starts.
Collection collection_for(const Path& first, const DocumentState& state, const Placement& placement) {
  Collection collection{.by_hand = placement.is_start ? state.by_hand : state.collection.by_hand};
  collection.options.transforms.time = first.channels() == 1 || first.times_are_dates;
  const auto shapes_kernel = [](const std::string& name) {
    return field_named(name).group <= FieldGroup::kStaticKernel;
  };
  if (placement.is_start && std::ranges::any_of(state.by_hand, shapes_kernel)) {
    collection.options = state.options;
  }
  copy_fields(collection.by_hand, placement.is_start ? state.options : state.collection.options,
              collection.options);
  return collection;
}

bool is_for_training(const LoadedSet& set) {
  return set.name.contains(
      QRegularExpression(R"((^|[^a-z])train|\.tra$)", QRegularExpression::CaseInsensitiveOption));
}

}  // namespace

SetPointer set_of(std::span<const Import> imports) {
  const bool is_one_file = imports.size() == 1;
  LoadedSet set{is_one_file ? imports.front().source->name() : QObject::tr("%1 files").arg(imports.size()),
                {},
                is_one_file ? imports.front().source : nullptr};
  for (const Import& read : imports) {
    for (const PathPointer& path : read.paths) {
      set.paths.push_back(*path);
    }
  }
  return std::make_shared<const LoadedSet>(std::move(set));
}

bool are_sets(const std::vector<Import>& imports) {
  return std::ranges::any_of(imports,
                             [](const Import& read) { return read.paths.size() > kMostPathsOfPairs; });
}

DocumentState with_sets(DocumentState state, const std::vector<Import>& imports, const Placement& placement) {
  Contents contents = state.collection.contents;
  const bool is_y = placement.role == Role::kY ||
                    (placement.replaced && contents.sets.y && contents.sets.y->source == placement.replaced);
  if (is_y || placement.role || placement.replaced) {
    contents.sets[is_y ? Role::kY : Role::kX] = set_of(imports);
  } else if (imports.size() == 2) {
    contents = {{set_of(std::span(imports).first(1)), set_of(std::span(imports).last(1))}};
    // A file dialog or a drop gives them in the alphabet's order, in which TEST comes before TRAIN.
    if (!placement.is_start && is_for_training(*contents.sets.y) && !is_for_training(*contents.sets.x)) {
      std::swap(contents.sets.x, contents.sets.y);
    }
  } else {
    contents = {{set_of(imports), nullptr}};
  }
  if (!is_y && !placement.replaced) {
    contents.windows.reset();
    state.collection = collection_for(contents.sets.x->paths.front(), state, placement);
  }
  state.collection.notes.clear();
  for (const Import& read : imports) {
    state.collection.notes += read.notes;
  }
  return with_contents(std::move(state), contents);
}

DocumentState with_example_set(DocumentState state) {
  state.collection = {};
  return state;
}

DocumentState with_contents(DocumentState state, const Contents& contents) {
  Collection& collection = state.collection;
  if (collection.contents.sets != contents.sets) {
    collection.test.groups.reset();
    collection.options.transforms.mean = collection.options.transforms.deviation = {};
  }
  collection.contents = contents;
  collection.classification.reset();
  collection.clips = false;
  return state;
}

}  // namespace sigscope::ui
