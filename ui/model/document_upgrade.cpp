#include "ui/model/document_upgrade.hpp"

#include <algorithm>
#include <nlohmann/json.hpp>

#include "sigscope/sets.hpp"
#include "ui/model/collection/pool.hpp"

namespace sigscope::ui {
namespace {

bool has_auto_order(const Json& settings) {
  return settings.value("auto_order", Json()) == true && settings.value("tolerance", Json()) == 0;
}

Options at_order(Options options, int order) {
  options.solver = Solver::kFiniteDifference;
  options.order_x = options.order_y = order;
  return options;
}

/// The least, up to 8 or about 1e9 cells, at which the pair's three kernels are within 1e-3.
int order_of_pair(const DocumentState& state) {
  const PathSet paths{state.path(Role::kX), state.path(Role::kY)};
  Model model = fit_model(state.options, paths.front(), paths.back());
  const bool normalize = model.options.normalize;
  model.options.tolerance = 5e-5;
  const Eigen::ArrayXXd truth = solve_gram(paths, model, {.normalize = normalize, .is_lenient = true}).values;
  const Path& longer = *std::ranges::max_element(paths, {}, &Path::length);
  const double entries = std::pow(transformed_length(longer.length(), model.options.transforms) - 1, 2);
  int order = 0;
  for (; order < 8 && 4 * entries * (1 + std::pow(4, order)) <= 1e9; ++order) {
    model.options = at_order(model.options, order);
    const Eigen::ArrayXXd values =
        solve_gram(paths, model, {.normalize = normalize, .is_lenient = true}).values;
    if (((values - truth).abs() <= 1e-3 * truth.abs().max(1)).all()) {
      break;
    }
  }
  return order;
}

/// The one that gives a path some 64 steps, within about 1e10 cells.
int order_of_collection(const Collection& collection) {
  const Pool pool(collection.contents);
  double steps = 0;
  for (const Path& path : pool.paths) {
    steps += static_cast<double>(transformed_length(path.length(), collection.options.transforms) - 1);
  }
  int order = 0;
  for (; steps > 0 && steps < 64.0 * pool.size() && 2 * steps * steps <= 1e10; ++order) {
    steps *= 2;
  }
  return order;
}

template <class Rule>
void pin(const Json& settings, Options& options, const Rule& rule) {
  try {
    if (has_auto_order(settings) && method_of(options).is_automatic()) {
      options = at_order(options, rule());
    }
  } catch (const Error&) {
    return;  // There was no number to keep, and the tab will say why.
  }
}

}  // namespace

Json upgraded_settings(Json settings) {
  if (has_auto_order(settings)) {
    const bool is_series = settings["solver"] == "series";
    settings["order_x"] = settings["order_y"] = is_series ? Json(0) : Json();
    settings["solver"] = is_series ? "series" : "auto";
  } else if (settings["auto_solver"] == true && settings["tolerance"] > 0) {
    settings["solver"] = "auto";
  }
  settings.erase("auto_order");
  settings.erase("auto_solver");
  // These were the only degrees, and any other was rounded up.
  for (const int degree : {5, 8, 12, 16}) {
    if (settings["degree"] >= 1 && settings["degree"] <= degree) {
      settings["degree"] = degree;
      break;
    }
  }
  for (const auto& [name, bits] : {std::pair{"float64", 64}, {"float32", 32}}) {
    settings["precision"] = settings["precision"] == name ? Json(bits) : settings["precision"];
  }
  return settings;
}

void pin_auto_orders(const Json& document, DocumentState& state) {
  pin(document["settings"], state.options, [&] { return order_of_pair(state); });
  if (document["version"] >= 2) {
    pin(document["collection"]["settings"], state.collection.options,
        [&] { return order_of_collection(state.collection); });
  }
}

}  // namespace sigscope::ui
