#include "ui/model/pair/swept_setting.hpp"

#include <algorithm>
#include <cmath>

#include "sigscope/fields.hpp"

namespace sigscope::ui {
namespace {

constexpr int kSweepSteps = 24;

double to_digits(double value, int digits) {
  return QString::number(value, 'g', digits).toDouble();
}

/// To the second digit of the step.
double rounded_for_step(double value, double step) {
  const double place = std::floor(std::log10(step)) - 1;
  const double digits = std::floor(std::log10(std::abs(value))) - place + 1;
  return digits >= 1 ? to_digits(value, static_cast<int>(std::min(digits, 17.0))) : 0;
}

Span usual_whole_range(const std::string& setting, const std::optional<double>& in_use) {
  constexpr double kReach = 6;
  const Span limits = limits_of_setting(setting);
  const double value = in_use.value_or(limits.from);
  return setting == "degree" ? limits : Span{value - kReach, std::max(value + 2, limits.from + kReach)};
}

Span usual_real_range(const std::string& setting, double value) {
  if (setting == "tolerance") {
    return {value / 1000, std::max(value, 0.01)};
  }
  if (setting == "scale") {
    // The gram goes as its square.
    return value > 0 ? Span{value / 4, 4 * value} : Span{4 * value, value / 4};
  }
  if (field_named(setting).least > 0) {
    return {value / 16, 16 * value};
  }
  const double reach = value == 0 ? 4 : 4 * std::abs(value);
  return {value < 0 ? -reach : 0, reach};
}

/// Levels need no solver, and normalising those of the linear kernel divides the scale out.
bool is_idle(const Field& field, const Options& options) {
  const bool ignores_scale = options.levels.normalize && !options.transforms.time &&
                             options.static_kernel.kind == StaticKernelKind::kLinear;
  return field.name == "scale" ? ignores_scale : field.group == FieldGroup::kSolver && options.levels.highest;
}

}  // namespace

std::vector<std::string> sweepable_settings(const Options& options) {
  std::vector<std::string> settings;
  for (const Field& field : option_fields()) {
    const FieldValue value = field.get(options);
    const bool is_number = std::holds_alternative<int>(value) || std::holds_alternative<double>(value) ||
                           field.name == "order_x" || field.name == "levels";
    if (is_number && !is_idle(field, options) && field.applies(options) &&
        field.group != FieldGroup::kDevice && field.name != "order_y") {
      settings.push_back(field.name);
    }
  }
  return settings;
}

QString words_for_setting(const std::string& setting) {
  return QString::fromStdString(setting == "order_x" ? "order" : setting).replace('_', ' ');
}

bool is_whole_setting(const std::string& setting) {
  return !std::holds_alternative<double>(field_named(setting).get({}));
}

Span limits_of_setting(const std::string& setting) {
  constexpr double kLargestWhole = 1e9;
  const Field& field = field_named(setting);
  if (setting == "degree") {
    return {kSeriesDegrees.front(), kSeriesDegrees.back()};
  }
  return is_whole_setting(setting)
             ? Span{std::max(field.least, -kLargestWhole), std::min(field.most, kLargestWhole)}
             : Span{field.least, field.most};
}

std::optional<double> value_of_setting(const std::string& setting, const Options& options) {
  if (const Method method = method_of(options);
      setting == "order_x" && (method.is_automatic() || method.order_x != method.order_y)) {
    return std::nullopt;
  }
  const FieldValue value = field_named(setting).get(options);
  if (const int* whole = std::get_if<int>(&value)) {
    return *whole;
  }
  const double* number = std::get_if<double>(&value);
  return number != nullptr ? std::optional(*number) : std::nullopt;
}

void set_setting(const std::string& setting, double value, Options& options) {
  const Solver solver = method_of(options).solver;
  field_named(setting).set(
      options, is_whole_setting(setting) ? FieldValue(static_cast<int>(value)) : FieldValue(value));
  options.auto_scale = options.auto_scale && setting != "scale";
  options.auto_sigma = options.auto_sigma && setting != "sigma";
  if (setting == "order_x") {
    options.order_y = options.order_x;
    options.solver = solver == Solver::kAuto ? Solver::kFiniteDifference : solver;
    options.tolerance = 0;
  }
  if (setting == "lags" || setting == "lag_step") {
    options.transforms.mean = options.transforms.deviation = {};  // Given ones are of other channels.
  }
  if (std::vector<double>& weights = options.levels.weights; setting == "levels" && !weights.empty()) {
    weights.resize(static_cast<std::size_t>(value) + 1, double{weights.back()});
  }
}

Span usual_sweep_range(const std::string& setting, const Options& options) {
  const std::optional<double> value = value_of_setting(setting, options);
  const Span limits = limits_of_setting(setting);
  const bool is_whole = is_whole_setting(setting);
  const Span range =
      is_whole ? usual_whole_range(setting, value) : usual_real_range(setting, value.value_or(1));
  const auto end_at = [&](double end) {
    return std::clamp(is_whole ? end : to_digits(end, 3), limits.from, limits.to);
  };
  return {end_at(range.from), end_at(range.to)};
}

bool is_swept_by_factor(const std::string& setting, const Span& range) {
  return !is_whole_setting(setting) && range.from > 0 && range.to >= 8 * range.from;
}

std::vector<double> sweep_values(const std::string& setting, const Span& range) {
  const bool by_factor = is_swept_by_factor(setting, range);
  const auto value_at = [&](int step) {
    const double share = static_cast<double>(step) / kSweepSteps;
    return by_factor ? std::exp(std::lerp(std::log(range.from), std::log(range.to), share))
                     : std::lerp(range.from, range.to, share);
  };
  std::vector<double> values{range.from, range.to};
  for (int step = 1; step < kSweepSteps && range.size() > 0; ++step) {
    const double value = value_at(step);
    const double rounded =
        is_whole_setting(setting) ? std::round(value) : rounded_for_step(value, value - value_at(step - 1));
    values.push_back(std::clamp(rounded, range.from, range.to));
  }
  if (setting == "degree") {
    for (double& value : values) {
      value = *std::ranges::lower_bound(kSeriesDegrees, static_cast<int>(value));
    }
  }
  std::ranges::sort(values);
  values.erase(std::ranges::unique(values).begin(), values.end());
  return values;
}

}  // namespace sigscope::ui
