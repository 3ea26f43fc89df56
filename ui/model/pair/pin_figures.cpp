#include "ui/model/pair/pin_figures.hpp"
#include "sigscope/fields.hpp"

#include <algorithm>

namespace sigscope::ui {

Estimates stored_estimates(const Pinned& pin) {
  const Estimates estimates{{{pin.kernel}, {pin.similarity.value_or(NAN)}, {pin.distance.value_or(NAN)}}};
  const Method method = method_of(pin.options);
  return method.is_automatic() ? within_tolerance(estimates, method.tolerance) : estimates;
}

bool lacks_estimates(const Pinned& pin) {
  return std::ranges::any_of(stored_estimates(pin), [](const Estimate& estimate) {
    return std::isnan(estimate.value) || std::isnan(estimate.error);
  });
}

Estimates completed_estimates(const Pinned& pin, const Options& machine, const Progress& progress) {
  Estimates estimates = stored_estimates(pin);
  if (!lacks_estimates(pin)) {
    return estimates;
  }
  Options options = pin.options;
  copy_fields({"device", "threads"}, machine, options);
  try {
    const Model model = fit_model(options, *pin.paths.x, *pin.paths.y, progress);
    const Estimates solved = solve_estimates(*pin.paths.x, *pin.paths.y, model, progress);
    std::ranges::transform(estimates, solved, estimates.begin(),
                           [](const Estimate& kept, const Estimate& now) {
                             return std::isnan(kept.value) ? now : Estimate{kept.value, now.error};
                           });
  } catch (const Error& error) {
    if (error.kind() == ErrorKind::kCancelled) {
      throw;
    }
  }
  return estimates;
}

Table pin_table(const DocumentState& state, const Progress& progress) {
  if (state.pins.empty()) {
    throw Error(ErrorKind::kBadInput, "no result is pinned");
  }
  Table table;
  for (std::int64_t number = 0; const Pinned& pin : state.pins) {
    const double share_done = static_cast<double>(number) / static_cast<double>(state.pins.size());
    table.start_row().add("pin", ++number).add("title", pin.title.toStdString());
    table.add("baseline", &pin == state.baseline() ? "true" : "false");
    table.add("x", pin.paths.x->name).add("y", pin.paths.y->name);
    add_estimates(table, completed_estimates(pin, state.options,
                                             [&](double) { return !progress || progress(share_done); }));
    table.add_settings(pin.options);
  }
  return table;
}

}  // namespace sigscope::ui
