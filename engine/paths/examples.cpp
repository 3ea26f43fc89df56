#include "sigscope/examples.hpp"

#include <cmath>
#include <numbers>

#include "paths/noise.hpp"

namespace sigscope {
namespace {

using Point = Eigen::RowVector2d;
constexpr double kTurn = 2 * std::numbers::pi;

template <class Curve>
Path traced(const char* name, int length, Curve curve) {
  Path path{.points = Eigen::MatrixXd(length, 2), .channel_names = {"x", "y"}, .name = name};
  for (int index = 0; index < length; ++index) {
    path.points.row(index) = curve(index / (length - 1.0));
  }
  return path;
}

Point polar(double radius, double angle) {
  return {radius * std::cos(angle), radius * std::sin(angle)};
}

Path brownian(const char* name, unsigned seed) {
  constexpr int kLength = 200;
  detail::Noise noise(seed);
  Point position = Point::Zero();
  return traced(name, kLength, [&](double time) {
    const std::complex<double> step = noise.pair() * (time == 0 ? 0 : 0.7 / std::sqrt(kLength));
    position += Point(step.real(), step.imag());
    return position;
  });
}

Point wave(double time) {
  return {1.6 * time - 0.8, 0.5 * std::sin(kTurn * time)};
}

Point hook(double time) {
  return polar(0.3 + 0.5 * time, 0.7 * kTurn * time);
}

}  // namespace

std::vector<Example> examples() {
  return {
      {"Spiral and circle",
       "Each node of the grid is the kernel of the two paths up to that point. It rises where they have "
       "moved alike.",
       traced("spiral", 80, [](double time) { return polar(0.12 + 0.3 * time, 2 * kTurn * time); }),
       traced("circle", 60, [](double time) { return polar(0.5, kTurn * time); })},
      {"Brownian pair", "Rough paths give a rough grid, and each small wiggle has its share of the gradient.",
       brownian("walk 1", 3), brownian("walk 2", 8)},
      {"One curve at two speeds",
       "The kernel ignores speed and position, so the similarity is 1. Turn on the time channel to tell the "
       "two apart.",
       traced("steady", 60, wave),
       traced("accelerating", 90, [](double time) { return Point(wave(time * time) - Point(0, 0.15)); })},
      {"A path and its reverse",
       "The same curve traced the other way is a different path: direction matters.",
       traced("hook", 60, hook),
       traced("reversed", 60, [](double time) { return Point(hook(1 - time) + Point(0.15, 0)); })},
      {"There and back",
       "Retracing a path erases it: the last row of the grid returns to 1, whatever Y is. Choose a low order "
       "to see an error grow.",
       traced("there and back", 17, [](double time) { return hook(1 - std::abs(2 * time - 1)); }),
       traced("wave", 24, wave)},
  };
}

}  // namespace sigscope
