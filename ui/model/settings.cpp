#include "ui/model/settings.hpp"

#include <algorithm>

#include "ui/model/preset_notes.hpp"
#include "ui/model/presets.hpp"
#include "ui/model/tab_parts.hpp"

namespace sigscope::ui {
namespace {

/// What the choices left to `auto` have come to, if that is known.
std::optional<Options> fitted_options(const Workbench& bench, Tab tab) {
  if (tab == Tab::kScan) {
    return bench.scans.outcome() ? std::optional(bench.scans.outcome()->scan.model.options) : std::nullopt;
  }
  if (tab == Tab::kCollection) {
    return bench.sets.model() ? std::optional(bench.sets.model()->options) : std::nullopt;
  }
  const FramePointer& frame = bench.solver.frame();
  if (!frame || !frame->has_model()) {
    return std::nullopt;
  }
  Options fitted = frame->model.options;
  fitted.order_x = frame->full_order.x;
  fitted.order_y = frame->full_order.y;
  fitted.solver = frame->full_solver;
  return fitted;
}

/// Whether the orders on show are not the user's.
bool has_chosen_orders(const Options& options) {
  return method_of(options).is_automatic() || options.tolerance > 0;
}

/// The solver that is used whenever levels are off.
Solver solver_without_levels(Options options) {
  options.levels = {};
  return method_of(options).solver;
}

}  // namespace

FieldNames with_companions(FieldNames names) {
  const auto is_of_solver = [](const std::string& name) {
    return field_named(name).group == FieldGroup::kSolver;
  };
  const bool has_solver = std::ranges::any_of(names, is_of_solver);
  for (const Field& field : option_fields()) {
    if (has_solver && is_of_solver(field.name)) {
      names.insert(field.name);
    } else if (names.contains("auto_" + field.name) || names.contains(field.name)) {
      names.insert({field.name, field.option.also_sets.empty() ? field.name : field.option.also_sets});
    }
  }
  const FieldNames of_levels{"levels", "level_weights", "normalize_levels", "discrete", "accumulate"};
  if (std::ranges::any_of(of_levels, [&](const std::string& name) { return names.contains(name); })) {
    names.insert(of_levels.begin(), of_levels.end());
  }
  return names;
}

void note_choices(DocumentState& state, Tab tab, const FieldNames& changed) {
  FieldNames chosen = with_companions(changed);
  // Statistics are of the paths that are open, and no choice.
  std::erase_if(chosen, [](const std::string& name) { return name == "mean" || name == "deviation"; });
  if (std::ranges::any_of(chosen, is_set_by_presets)) {
    remove_preset_notes(state, tab);
  }
  by_hand_in(state, tab).merge(chosen);
}

Options shown_settings(const Workbench& bench, Tab tab) {
  Options options = options_in(bench.document.state(), tab);
  const auto show_orders = [&options](const Method& method) {
    options.order_x = method.order_x;
    options.order_y = method.order_y;
  };
  options.solver = solver_without_levels(options);
  show_orders(method_of(options));
  if (const std::optional<Options> known = fitted_options(bench, tab)) {
    const Options& fitted = *known;
    options.transforms.scale = options.auto_scale ? fitted.transforms.scale : options.transforms.scale;
    options.static_kernel.sigma =
        options.auto_sigma ? fitted.static_kernel.sigma : options.static_kernel.sigma;
    if (has_chosen_orders(options)) {
      show_orders(method_of(fitted));
    }
  }
  return options;
}

void edit_settings(Workbench& bench, Tab tab, const QString& description,
                   const std::function<void(Options&)>& apply) {
  const Options shown = shown_settings(bench, tab);
  Options options = shown;
  apply(options);
  // A scan always has a size chosen for it, which without a width is the scale.
  if (const bool has_width = options.static_kernel.has_width();
      tab == Tab::kScan && has_width != shown.static_kernel.has_width()) {
    options.auto_scale = !has_width;
    options.transforms.scale = 1;
  }
  // Statistics from elsewhere hold only for the steps that they were taken after.
  const auto first_steps = [](const Transforms& steps) {
    return std::tie(steps.log, steps.rebase, steps.increments, steps.lags, steps.lag_step, steps.standardize);
  };
  if (first_steps(options.transforms) != first_steps(shown.transforms)) {
    options.transforms.mean = options.transforms.deviation = {};
  }
  if (options != shown) {
    DocumentState next = bench.document.state();
    note_choices(next, tab, fields_that_differ(options, shown));
    if ((has_chosen_orders(options) || shown.levels.highest) && options.order_x == shown.order_x &&
        options.order_y == shown.order_y) {
      copy_fields({"order_x", "order_y"}, options_in(next, tab), options);
    }
    options_in(next, tab) = options;
    bench.document.edit(description, std::move(next));
  }
}

std::vector<std::string> notes_beyond_settings(const Model& model) {
  std::vector<std::string> notes = model.notes;
  std::erase_if(notes, [](const std::string& note) { return note.starts_with("auto "); });
  return notes;
}

}  // namespace sigscope::ui
