#include "ui/model/opening.hpp"

#include <algorithm>

#include "sigscope/grid.hpp"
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

/// The finest of the usual orders that still follows a drag on a CPU. Below order 2 finite differences can be
/// far off on measured data, so longer paths get the series, as long as that takes about a second.
void suit_solver(DocumentState& state) {
  constexpr double kLiveNodes = 1e6;
  constexpr double kMostSeriesNodes = 2.5e7;
  Options& options = state.options;
  if (options.tolerance > 0) {
    return;  // It would take the order for the least that it may use.
  }
  const auto nodes_at = [&](int order) {
    options.order_x = options.order_y = order;
    return grid_shape(state.path(Role::kX), state.path(Role::kY), options).nodes();
  };
  options.auto_order = false;
  options.solver = Solver::kFiniteDifference;
  for (const int order : {4, 3, 2}) {
    if (nodes_at(order) <= kLiveNodes) {
      return;
    }
  }
  if (nodes_at(0) <= kMostSeriesNodes) {
    options.solver = Solver::kSeries;
    options.degree = kSeriesDegrees.front();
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

  if (!placement.keeps_transforms && (!joins || partner.origin != Origin::kFile)) {
    suit_transforms(state);
  }
  if (!placement.keeps_order) {
    suit_solver(state);
  }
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
  if (!state.options.auto_order) {
    suit_solver(state);
  }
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
