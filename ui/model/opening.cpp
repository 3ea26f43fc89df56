#include "ui/model/opening.hpp"

#include <algorithm>

#include "sigscope/grid.hpp"

namespace sigscope::ui {
namespace {

std::size_t add(DocumentState& state, Path path, Origin origin) {
  state.paths.push_back({std::make_shared<const Path>(std::move(path)), origin});
  return state.paths.size() - 1;
}

void drop_unused_examples(DocumentState& state) {
  for (std::size_t index = state.paths.size(); index-- > 0;) {
    if (state.paths[index].origin == Origin::kExample && index != state.chosen.x && index != state.chosen.y) {
      state.paths.erase(state.paths.begin() + static_cast<std::ptrdiff_t>(index));
      for (const Role role : kRoles) {
        state.chosen[role] -= state.chosen[role] > index ? 1 : 0;
      }
    }
  }
}

/// Whether the kernel is informative on the points as they are.
bool is_of_unit_size(const Path& path) {
  const double extent = (path.points.colwise().maxCoeff() - path.points.colwise().minCoeff()).norm();
  return extent > 0.2 && extent < 4;
}

void suit_transforms(DocumentState& state) {
  const Path& x = state.path(Role::kX);
  const bool rescales = !is_of_unit_size(x) || !is_of_unit_size(state.path(Role::kY));
  const bool adds_time = x.channels() == 1 || x.times_are_dates;
  state.options.transforms = {.standardize = rescales, .time = adds_time};
  state.options.auto_scale = rescales;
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

/// The finest of the usual orders that still follows a drag on a CPU.
void suit_order(DocumentState& state) {
  constexpr double kLiveNodes = 1e6;
  Options& options = state.options;
  options.auto_order = false;
  options.order_x = options.order_y = 4;
  while (options.order_x > 0 &&
         grid_shape(state.path(Role::kX), state.path(Role::kY), options).nodes() > kLiveNodes) {
    options.order_y = --options.order_x;
  }
}

}  // namespace

DocumentState with_example(DocumentState state, const Example& example) {
  state.chosen = {add(state, example.x, Origin::kExample), add(state, example.y, Origin::kExample)};
  drop_unused_examples(state);
  const Options previous = std::exchange(state.options, example.options);
  state.options.device = previous.device;
  state.options.threads = previous.threads;
  state.notes = QStringList{QString::fromStdString(example.lesson)};
  ++state.subject;
  return state;
}

DocumentState with_files(DocumentState state, const std::vector<ReadResult>& files,
                         const Placement& placement) {
  state.notes.clear();
  const std::size_t first = state.paths.size();
  for (const ReadResult& file : files) {
    for (const Path& path : file.paths) {
      add(state, path, Origin::kFile);
    }
    for (const std::string& note : file.notes) {
      state.notes.append(QString::fromStdString(note));
    }
  }

  const Role role = placement.role.value_or(Role::kY);
  const PathEntry partner = state.entry(other_than(role));
  const bool brings_pair = !placement.role && state.paths.size() > first + 1;
  const bool joins = !brings_pair && (placement.role || partner.origin != Origin::kExample) &&
                     partner.path->channels() == state.paths[first].path->channels();
  if (brings_pair) {
    state.chosen = {first, first + (files.size() > 1 ? files.front().paths.size() : 1)};
  } else if (joins) {
    state.chosen[role] = first;
  } else {
    state.chosen = {first, first};
    state.notes.append(QObject::tr("This path is compared with itself. Open or draw another for Y."));
  }
  drop_unused_examples(state);

  if (!placement.keeps_transforms && (!joins || partner.origin != Origin::kFile)) {
    suit_transforms(state);
  }
  if (!placement.keeps_order) {
    suit_order(state);
  }
  ++state.subject;
  return state;
}

DocumentState with_chosen(DocumentState state, Role role, std::size_t entry) {
  if (std::exchange(state.chosen[role], entry) != entry) {
    state.notes.clear();
    ++state.subject;
  }
  return state;
}

DocumentState with_drawing(DocumentState state, Role role, Path drawing) {
  state.notes.clear();
  if (state.entry(role).origin == Origin::kDrawn && state.chosen.x != state.chosen.y) {
    drawing.name = state.path(role).name;
    state.replace(role, std::move(drawing));
  } else {
    drawing.name =
        "drawing " + std::to_string(1 + std::ranges::count(state.paths, Origin::kDrawn, &PathEntry::origin));
    state.chosen[role] = add(state, std::move(drawing), Origin::kDrawn);
  }
  return state;
}

}  // namespace sigscope::ui
