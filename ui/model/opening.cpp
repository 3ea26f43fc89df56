#include "ui/model/opening.hpp"

#include <algorithm>

#include "ui/model/pair/path_list_edits.hpp"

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

/// Whether the kernel is informative on the points as they are.
bool is_of_unit_size(const Path& path) {
  const double extent = (path.points.colwise().maxCoeff() - path.points.colwise().minCoeff()).norm();
  return extent > 0.2 && extent < 4;
}

void suit_transforms(DocumentState& state) {
  const Path& x = state.path(Role::kX);
  const Options before = state.options;
  const bool is_off_size = !is_of_unit_size(x) || !is_of_unit_size(state.path(Role::kY));
  // A scale of the user's is for the points as they are.
  const bool rescales =
      is_off_size && !state.by_hand.contains("standardize") && !state.by_hand.contains("scale");
  const bool adds_time = (x.channels() == 1 || x.times_are_dates) && !state.by_hand.contains("time");
  state.options.transforms = {.standardize = rescales, .time = adds_time};
  state.options.auto_scale = is_off_size;
  copy_fields(state.by_hand, before, state.options);
  if (rescales || adds_time) {
    const QString both =
        rescales && adds_time ? QObject::tr("standardised, scaled and given a time channel") : QString();
    const QString one =
        rescales ? QObject::tr("standardised and scaled") : QObject::tr("given a time channel");
    state.notes.prepend(
        QObject::tr("The paths are %1 to make the kernel informative. Change that under Transforms.")
            .arg(both.isEmpty() ? one : both));
  }
}

/// Orders that came with another tab's pair, or with an older document, were for other paths.
void suit_solver(DocumentState& state) {
  if (!state.by_hand.contains("solver")) {
    state.options.apply({.automatic = true});
    state.options.tolerance = 0;
  }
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
  state.options.device = previous.device;
  state.options.threads = previous.threads;
  state.notes = example.lesson.empty() ? QStringList() : QStringList{QString::fromStdString(example.lesson)};
  ++state.subject;
  return state;
}

DocumentState with_imports(DocumentState state, const std::vector<Import>& imports,
                           const Placement& placement) {
  state.notes.clear();
  const std::size_t first = state.paths.size();
  for (const Import& read : imports) {
    for (const PathPointer& path : read.paths) {
      state.paths.push_back({path, Origin::kFile, read.source});
    }
    state.notes += read.notes;
  }

  const auto is_replaced = [&](Role any) {
    return placement.replaced && state.entry(any).source == placement.replaced;
  };
  std::optional<Role> wanted = placement.role;
  if (is_replaced(Role::kX) != is_replaced(Role::kY)) {
    wanted = is_replaced(Role::kX) ? Role::kX : Role::kY;
  }
  const Role role = wanted.value_or(Role::kY);
  const PathEntry partner = state.entry(other_than(role));
  const bool joins = !is_replaced(other_than(role)) &&
                     (wanted || (partner.origin != Origin::kExample && state.paths.size() == first + 1)) &&
                     partner.path->channels() == state.paths[first].path->channels();
  if (!joins && state.paths.size() > first + 1) {
    state.chosen = {first, first + (imports.size() > 1 ? imports.front().paths.size() : 1)};
  } else if (joins) {
    state.chosen[role] = first;
  } else {
    state.chosen = {first, first};
  }
  state = without_unused(std::move(state), placement.replaced);

  if (!joins || partner.origin != Origin::kFile) {
    suit_transforms(state);
  }
  suit_solver(state);
  ++state.subject;
  return state;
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
  if (state.entry(role).origin == Origin::kDrawn && state.chosen.x != state.chosen.y) {
    drawing.name = state.path(role).name;
    state.paths.at(state.chosen[role]).path = std::make_shared<const Path>(std::move(drawing));
  } else {
    drawing.name =
        "drawing " + std::to_string(1 + std::ranges::count(state.paths, Origin::kDrawn, &PathEntry::origin));
    state.chosen[role] = append_path(state, std::move(drawing), Origin::kDrawn);
  }
  return state;
}

}  // namespace sigscope::ui
