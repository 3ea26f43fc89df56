#include "ui/model/settings.hpp"

#include <algorithm>

namespace sigscope::ui {
namespace {

template <class State>
auto& options_in(State& state, Tab tab) {
  if (tab == Tab::kPair) {
    return state.options;
  }
  return tab == Tab::kCollection ? state.collection.options : state.scan.options;
}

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

/// A tolerance takes the order for the least that it may use, so one that it chose must not be kept.
void suit_tolerance(Options& options, const Options& before) {
  if (options.auto_order && !before.auto_order) {
    options.tolerance = 0;
  }
  if (options.tolerance > 0) {
    const bool is_new = options.tolerance != before.tolerance;
    options.order_x = is_new ? 0 : before.order_x;
    options.order_y = is_new ? 0 : before.order_y;
    options.auto_solver = is_new || before.auto_solver;
    options.auto_order = false;
  }
}

}  // namespace

Options shown_settings(const Workbench& bench, Tab tab) {
  Options options = options_in(bench.document.state(), tab);
  if (const std::optional<Options> known = fitted_options(bench, tab)) {
    const Options& fitted = *known;
    options.transforms.scale = options.auto_scale ? fitted.transforms.scale : options.transforms.scale;
    options.static_kernel.sigma =
        options.auto_sigma ? fitted.static_kernel.sigma : options.static_kernel.sigma;
    if (options.auto_order || options.tolerance > 0) {
      options.order_x = fitted.order_x;
      options.order_y = fitted.order_y;
      options.solver = fitted.solver;
      options.degree = fitted.degree;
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
    return std::tie(steps.log, steps.rebase, steps.standardize);
  };
  if (first_steps(options.transforms) != first_steps(shown.transforms)) {
    options.transforms.mean = options.transforms.deviation = {};
  }
  if (options != shown) {
    DocumentState next = bench.document.state();
    suit_tolerance(options, options_in(next, tab));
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
