// A document that shows these stores no copy of them, so they must stay as they are.
#include <cmath>
#include <map>

#include "paths/noise.hpp"
#include "sigscope/examples.hpp"

namespace sigscope {
namespace {

/// The heights of the three waves of a beat.
struct Beat {
  double lead = 0.25;
  double peak = 1;
  double tail = 0.45;
};

double bump(double phase, double centre, double width) {
  return std::exp(-std::pow((phase - centre) / width, 2));
}

Path pulse(const char* name, std::uint64_t seed, const std::map<int, Beat>& odd_beats) {
  constexpr Eigen::Index kLength = 1200;
  constexpr double kPeriod = 40;
  detail::Noise noise(seed);
  Path path{.points = Eigen::MatrixXd(kLength, 1), .channel_names = {"level"}, .name = name};
  double beats = 0;
  for (double& value : path.points.reshaped()) {
    const auto odd = odd_beats.find(static_cast<int>(beats));
    const Beat beat = odd != odd_beats.end() ? odd->second : Beat();
    const double phase = beats - std::floor(beats);
    value = beat.lead * bump(phase, 0.17, 0.07) + beat.peak * bump(phase, 0.42, 0.07) +
            beat.tail * bump(phase, 0.72, 0.1) + 0.015 * noise.single();
    beats += (1 + 0.08 * std::sin(0.4 * beats + static_cast<double>(seed))) / kPeriod;
  }
  return path;
}

}  // namespace

PathSet example_series() {
  return {pulse("pulse A", 1, {{8, {.tail = -0.45}}, {21, {.peak = 0.3}}}),
          pulse("pulse B", 2, {{15, {.lead = 0.9}}}), pulse("pulse C", 3, {})};
}

}  // namespace sigscope
