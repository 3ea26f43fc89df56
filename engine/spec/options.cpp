#include "sigscope/options.hpp"

#include <algorithm>
#include <cmath>

#include "base/require.hpp"
#include "sigscope/fields.hpp"
#include "sigscope/summary.hpp"

namespace sigscope {
namespace {

constexpr double kUsualTolerance = 1e-6;

template <class Enum, std::size_t kCount>
std::string_view entry_for(Enum value, const std::array<const char*, kCount>& texts) {
  return texts.at(static_cast<std::size_t>(value));
}

void validate_levels(const Levels& levels) {
  if (!levels.highest) {
    if (levels != Levels()) {
      throw Error(ErrorKind::kInvalidOption,
                  "weighted, normalised, discrete or accumulated levels need a highest level");
    }
    return;
  }
  const int count = *levels.highest + 1;
  detail::require(levels.weights.empty() || std::ssize(levels.weights) == count,
                  "the number of level weights", fmt::format("{}, for levels 0 to {}", count, count - 1),
                  levels.weights.size());
  double total = 0;
  for (int level = 1; level < count; ++level) {
    total += levels.weight(level);
  }
  if (levels.normalize && !std::isnormal(total)) {
    throw Error(ErrorKind::kInvalidOption, "normalised levels need a level above 0 whose weight is above 0");
  }
}

Method method_of_levels(const Options& options) {
  // Discrete levels belong to the points, and have no finer grid.
  const auto order = [&](int given) { return options.levels.discrete ? 0 : std::max(given, 0); };
  return {.order_x = order(options.order_x),
          .order_y = order(options.order_y),
          .tolerance = options.tolerance > 0 ? options.tolerance : kUsualTolerance,
          .is_strict = options.tolerance > 0};
}

}  // namespace

double orders_to_divide_by(double factor) {
  return std::ceil(std::log2(factor) / 2);
}

std::string_view name_of(Device device) {
  return entry_for(device, std::array{"auto", "cpu", "cuda"});
}

std::string_view name_of(Solver solver) {
  return entry_for(solver, std::array{"fd", "series", "auto"});
}

std::string_view name_of(Phase phase) {
  return entry_for(phase, std::array{"transfer", "gram", "forward", "backward", "view"});
}

std::string_view name_of(StaticKernelKind kind) {
  return entry_for(kind,
                   std::array{"linear", "rbf", "matern12", "matern32", "matern52", "rq", "poly", "formula"});
}

std::string_view formula_of(StaticKernelKind kind) {
  return entry_for(kind, std::array{"x·y", "exp(−r²/σ)", "exp(−r/σ)", "(1 + u) exp(−u), u = √3 r/σ",
                                    "(1 + u + u²/3) exp(−u), u = √5 r/σ", "(1 + r²/(2ασ²))^−α",
                                    "(x·y + γ)^power", "f(dot, xx, yy, r2, σ)"});
}

void Options::validate() const {
  for (const Field& field : option_fields()) {
    field.validate(*this);
  }
  detail::require(transforms.mean.size() == transforms.deviation.size(), "the number of deviations",
                  "that of the means", transforms.deviation.size());
  validate_levels(levels);
}

void Options::apply(const Remedy& remedy) {
  if (remedy.automatic) {
    solver = Solver::kAuto;
    order_x = order_y = kNoOrder;
  }
  if (remedy.order) {
    order_x = order_y = *remedy.order;
  }
  if (remedy.scale) {
    transforms.scale = *remedy.scale;
    auto_scale = false;
  }
  auto_scale = auto_scale || remedy.auto_scale;
  transforms.standardize = transforms.standardize || remedy.standardize;
  transforms.time = transforms.time || remedy.time;
}

Method method_of(const Options& options) {
  if (options.levels.highest) {
    return method_of_levels(options);
  }
  const bool has_order = options.order_x != kNoOrder || options.order_y != kNoOrder;
  const bool has_tolerance = options.tolerance > 0;
  Method method{.solver = options.solver.value_or(has_order && !has_tolerance ? Solver::kFiniteDifference
                                                                              : Solver::kAuto),
                .order_x = std::max(options.order_x, 0),
                .order_y = std::max(options.order_y, 0),
                .precision = options.precision};
  if (method.solver == Solver::kSeries && !has_tolerance) {
    method.degree =
        *std::ranges::lower_bound(kSeriesDegrees, std::min(options.degree, kSeriesDegrees.back()));
  } else if (method.solver != Solver::kFiniteDifference) {
    const double usual = options.precision == Precision::kFloat32 ? 1e-4 : kUsualTolerance;
    method.solver = Solver::kAuto;
    method.tolerance = has_tolerance ? options.tolerance : usual;
    method.is_strict = has_tolerance;
  }
  return method;
}

}  // namespace sigscope
