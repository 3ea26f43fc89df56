#include "benchmark/cases.hpp"

#include <fmt/format.h>

#include <algorithm>
#include <random>

#include "sigscope/error.hpp"

namespace sigscope::detail {
namespace {

constexpr Case training(char name, std::int64_t paths, std::int64_t points, int channels, int order,
                        bool is_rbf) {
  return {name,
          paths,
          points,
          order,
          is_rbf ? "gram rbf" : "gram linear",
          is_rbf ? StaticKernelKind::kRbf : StaticKernelKind::kLinear,
          0,
          channels,
          true};
}

constexpr std::array kCases{Case{'A', 1, 129, 2},
                            Case{'B', 1, 257, 4},
                            Case{'C', 1, 4097, 0},
                            Case{'D', 1, 1025, 4},
                            Case{'E', 128, 1024, 0},
                            Case{'F', 4096, 128, 2},
                            Case{'G', 16384, 128, 0},
                            Case{'H', 256, 128, 0, "gram linear"},
                            Case{'I', 256, 128, 2, "gram linear"},
                            Case{'J', 256, 128, 0, "gram rbf", StaticKernelKind::kRbf},
                            Case{'K', 256, 128, 0, "gram series 5", StaticKernelKind::kLinear, 5},
                            Case{'L', 1, 1'048'577, 0, "kernel linear"},
                            Case{'M', 1, 2049, 0},
                            Case{'N', 128, 256, 0},
                            Case{'O', 128, 256, 2},
                            training('P', 32, 64, 2, 1, true),
                            training('Q', 128, 64, 3, 1, true),
                            training('R', 128, 128, 4, 0, false),
                            training('S', 128, 128, 4, 0, true),
                            training('T', 256, 32, 8, 1, true),
                            training('U', 512, 50, 3, 0, false),
                            training('V', 64, 256, 8, 0, false),
                            training('W', 32, 1000, 16, 0, false),
                            training('X', 128, 128, 32, 0, true),
                            training('Y', 64, 64, 256, 1, true)};

}  // namespace

const Case& case_named(char letter) {
  const auto* found = std::ranges::find(kCases, letter, &Case::name);
  if (found == kCases.end()) {
    throw Error(ErrorKind::kInvalidOption,
                fmt::format("there is no case {}; the cases are A to {}", letter, kCases.back().name));
  }
  return *found;
}

PathSet random_walks(const Case& shape, unsigned seed) {
  std::mt19937_64 random(seed);
  std::normal_distribution<double> step(0, 1 / std::sqrt(static_cast<double>(shape.length * shape.channels)));
  PathSet paths(static_cast<std::size_t>(shape.count), Path{Eigen::MatrixXd(shape.length, shape.channels)});
  for (Path& path : paths) {
    for (auto channel : path.points.colwise()) {
      double position = 0;
      for (double& value : channel) {
        value = position += step(random);
      }
    }
  }
  return paths;
}

double operations_for_value(const Case& shape) {
  constexpr double kPerExponential = 16;
  const double of_entry =
      shape.kernel == StaticKernelKind::kRbf ? 2 * shape.channels + kPerExponential + 2 : shape.channels;
  return shape.degree > 0 ? of_entry + std::ldexp(2.0 * shape.degree * (shape.degree + 2), 2 * shape.order)
                          : of_entry + kPerCoefficients + std::ldexp(kPerStep, 2 * shape.order);
}

double operations_for_adjoint(const Case& shape) {
  return std::ldexp(kPerAdjointStep, 2 * shape.order) + (shape.kernel == StaticKernelKind::kRbf ? 3 : 0);
}

}  // namespace sigscope::detail
