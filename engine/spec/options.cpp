#include "sigscope/options.hpp"

#include <fmt/core.h>

#include <cmath>

#include "base/require.hpp"
#include "sigscope/summary.hpp"

namespace sigscope {
namespace {

using detail::require;
using detail::require_positive;

template <class Enum, std::size_t kCount>
std::string_view entry_for(Enum value, const std::array<const char*, kCount>& texts) {
  return texts.at(static_cast<std::size_t>(value));
}

}  // namespace

double orders_to_divide_by(double factor) {
  return std::ceil(std::log2(factor) / 2);
}

std::string_view name_of(Device device) {
  return entry_for(device, std::array{"auto", "cpu", "cuda"});
}

std::string_view name_of(Solver solver) {
  return entry_for(solver, std::array{"fd", "series"});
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
  for (const int order : {order_x, order_y}) {
    require(order >= 0 && order <= kMaxOrder, "the order", fmt::format("from 0 to {}", kMaxOrder), order);
  }
  require(std::isfinite(transforms.scale) && transforms.scale != 0, "the scale",
          "a finite number other than 0", transforms.scale);
  require(std::isfinite(transforms.time_weight) && transforms.time_weight >= 0, "the time weight",
          "a number from 0 up", transforms.time_weight);
  require(transforms.mean.size() == transforms.deviation.size(), "the number of deviations",
          "that of the means", transforms.deviation.size());
  for (std::size_t channel = 0; channel < transforms.mean.size(); ++channel) {
    const double deviation = transforms.deviation[channel];
    require(std::isfinite(transforms.mean[channel]), "a mean", "a finite number", transforms.mean[channel]);
    require(std::isfinite(deviation) && deviation >= 0, "a deviation", "a number from 0 up", deviation);
  }
  require_positive("sigma", static_kernel.sigma);
  require_positive("alpha", static_kernel.alpha);
  require(std::isfinite(static_kernel.gamma), "gamma", "a finite number", static_kernel.gamma);
  require(static_kernel.power >= 1 && static_kernel.power <= kMaxPower, "the power",
          fmt::format("from 1 to {}", kMaxPower), static_kernel.power);
  require(degree >= 1 && degree <= kSeriesDegrees.back(), "the degree",
          fmt::format("from 1 to {}", kSeriesDegrees.back()), degree);
  require(std::isfinite(tolerance) && tolerance >= 0, "the tolerance", "a number above 0", tolerance);
  require(threads >= 0, "the number of threads", "0 (all) or more", threads);
}

void Options::apply(const Remedy& remedy) {
  if (remedy.order) {
    order_x = order_y = *remedy.order;
    auto_order = false;
  }
  if (remedy.series) {
    solver = Solver::kSeries;
    order_x = order_y = 0;
    auto_order = false;
  }
  if (remedy.scale) {
    transforms.scale = *remedy.scale;
    auto_scale = false;
  }
  auto_scale = auto_scale || remedy.auto_scale;
  transforms.standardize = transforms.standardize || remedy.standardize;
  transforms.time = transforms.time || remedy.time;
}

}  // namespace sigscope
