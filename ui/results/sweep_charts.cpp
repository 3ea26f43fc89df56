#include "ui/results/sweep_charts.hpp"

#include <limits>
#include <numeric>

#include "ui/model/pair/swept_setting.hpp"
#include "ui/results/estimate_text.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

using SweepTicks = QMap<double, QString>;

/// For an axis of logarithms: the finest round numbers of which there are few enough.
SweepTicks factor_ticks(const Span& range) {
  constexpr int kMostTicks = 4;
  const Span powers{std::log10(range.from), std::log10(range.to)};
  const int stride = static_cast<int>(powers.size()) / kMostTicks + 1;
  SweepTicks ticks;
  for (const std::vector<int>& digits : {std::vector{1, 2, 5}, std::vector{1, 3}, std::vector{1}}) {
    ticks.clear();
    for (auto power = static_cast<int>(std::floor(powers.from / stride)) * stride; power <= powers.to;
         power += stride) {
      for (const int digit : digits) {
        if (const double place = power + std::log10(digit); powers.contains(place)) {
          ticks.insert(place, number_text(digit * std::pow(10, power), 4));
        }
      }
    }
    if (ticks.size() <= kMostTicks) {
      break;
    }
  }
  return ticks;
}

SweepTicks whole_ticks(std::span<const SweepPoint> points) {
  const std::size_t most = points.back().value < 10 ? 10 : 5;
  SweepTicks ticks;
  for (std::size_t place = 0; place < points.size(); place += (points.size() - 1) / most + 1) {
    ticks.insert(points[place].value, number_text(points[place].value));
  }
  return ticks;
}

double signed_logarithm(double value) {
  return std::copysign(std::log10(1 + std::abs(value)), value);
}

/// At 0, and at powers of ten to either side of it.
SweepTicks signed_ticks(const Span& values) {
  const int stride = static_cast<int>(signed_logarithm(values.to) - signed_logarithm(values.from)) / 4 + 1;
  SweepTicks ticks{{0, QStringLiteral("0")}};
  for (int power = stride; power <= std::numeric_limits<double>::max_exponent10; power += stride) {
    for (const double value : {std::pow(10, power), -std::pow(10, power)}) {
      if (values.contains(value)) {
        ticks.insert(signed_logarithm(value), number_text(value, 4));
      }
    }
  }
  return ticks;
}

/// Kernels grow so fast, to either side of 0, that on a linear axis the last would flatten all the others.
void compress_heights(ChartData& data) {
  constexpr double kWidestLinear = 30;
  std::vector<double>& heights = data.series.front().y;
  const Span values = extent_of(heights).value_or(Span());
  double least = HUGE_VAL;
  for (const double height : heights) {
    least = std::fmin(least, std::abs(height));
  }
  if (values.from > 0) {
    data.y_is_log = values.to > kWidestLinear * least;
  } else if (std::max(values.to, -values.from) > kWidestLinear * std::max(least, 10.0)) {
    data.y_ticks = signed_ticks(values);
    std::ranges::transform(heights, heights.begin(), signed_logarithm);
  }
}

QString setting_with_value(const std::string& setting, double value) {
  return capitalised(words_for_setting(setting)) + ' ' + number_text(value, 12);
}

QString sweep_tip(const std::string& setting, const SweepPoint& point, std::size_t which) {
  const double value = point.estimates.at(which).value;
  return plain_tip(std::isnan(value) ? sweep_read_out(setting, point)
                                     : QObject::tr("%1: %2 %3\nClick to use it.")
                                           .arg(setting_with_value(setting, point.value),
                                                kEstimateNames.at(which), exact_text(value)));
}

}  // namespace

ChartData sweep_chart(const SweepProblem& problem, std::span<const SweepPoint> points, std::size_t which,
                      const std::optional<double>& in_use) {
  constexpr double kWithMargins = 1.08;
  const bool by_factor = is_swept_by_factor(problem.setting, problem.range);
  const auto place_of = [&](double value) { return by_factor ? std::log10(value) : value; };
  const Span across{place_of(points.front().value), place_of(points.back().value)};
  ChartData data{.series = {{&Theme::first}},
                 .x_label = words_for_setting(problem.setting),
                 .y_label = kEstimateNames.at(which),
                 .x_range = across.scaled(kWithMargins, std::midpoint(across.from, across.to))};
  Series& series = data.series.front();
  for (const SweepPoint& point : points) {
    if (point.status != SweepPoint::Status::kWaiting) {
      series.x.push_back(place_of(point.value));
      series.y.push_back(point.estimates.at(which).value);
      series.hints.append(sweep_tip(problem.setting, point, which));
      if (std::isnan(series.y.back())) {
        data.gaps.push_back(series.x.back());
      }
    }
  }
  if (kEstimateNames.at(which) != std::string_view("similarity")) {
    compress_heights(data);
  }
  if (by_factor) {
    data.x_ticks = factor_ticks(problem.range);
  } else if (is_whole_setting(problem.setting)) {
    data.x_ticks = whole_ticks(points);
  }
  if (in_use && data.x_range.value_or(across).contains(place_of(*in_use))) {
    data.cursor = place_of(*in_use);
  }
  return data;
}

QString sweep_read_out(const std::string& setting, const SweepPoint& point) {
  QStringList parts;
  for (std::size_t which = 0; which < point.estimates.size(); ++which) {
    if (!std::isnan(point.estimates[which].value)) {
      parts.append(QString(kEstimateNames[which]) + ' ' + estimate_text(point.estimates, which));
    }
  }
  if (!point.gap.empty()) {
    parts.append(line_of(point.gap));
  }
  return setting_with_value(setting, point.value) + ": " + parts.join(", ");
}

}  // namespace sigscope::ui
