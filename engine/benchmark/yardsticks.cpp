#include "benchmark/yardsticks.hpp"
#include "spec/stages.hpp"

#include <algorithm>
#include <chrono>
#include <cmath>

namespace sigscope::detail {
namespace {

constexpr std::size_t kSide = 1024;
constexpr std::size_t kStride = kSide + 1;

/// Keeps `rows` rows of the grid, in turn: two for the value, or all.
void plain_forward(const std::vector<double>& gram, std::vector<double>& grid, std::size_t rows) {
  std::fill_n(grid.begin(), kStride, 1.0);
  for (std::size_t i = 0; i < kSide; ++i) {
    const double* above = &grid[i % rows * kStride];
    double* below = &grid[(i + 1) % rows * kStride];
    below[0] = 1;
    for (std::size_t j = 0; j < kSide; ++j) {
      const double z = gram[i * kSide + j];
      const double twelfth = z * z * (1.0 / 12);
      below[j + 1] = (below[j] + above[j + 1]) * (1 + z / 2 + twelfth) - above[j] * (1 - twelfth);
    }
  }
}

void plain_backward(const std::vector<double>& gram, const std::vector<double>& grid,
                    std::vector<double>& gradient) {
  std::vector<double> below(kStride);
  below.back() = 1;
  for (std::size_t i = kSide; i-- > 0;) {
    std::vector<double> above(kStride);
    for (std::size_t j = kSide; j-- > 0;) {
      const double z = gram[i * kSide + j];
      const double twelfth = z * z * (1.0 / 12);
      const double weight = below[j + 1];
      const double* corner = &grid[i * kStride + j];
      below[j] += weight * (1 + z / 2 + twelfth);
      above[j + 1] += weight * (1 + z / 2 + twelfth);
      above[j] -= weight * (1 - twelfth);
      gradient[i * kSide + j] =
          weight * ((corner[kStride] + corner[1]) * (0.5 + z * (1.0 / 6)) + corner[0] * z * (1.0 / 6));
    }
    below = std::move(above);
  }
}

double median_milliseconds(const std::function<void()>& action) {
  return median_of(repeated([&] { return milliseconds_of(action); }));
}

}  // namespace

double milliseconds_of(const std::function<void()>& action) {
  const auto start = std::chrono::steady_clock::now();
  action();
  return milliseconds_since(start);
}

std::vector<double> repeated(const std::function<double()>& sample) {
  constexpr double kMillisecondsEach = 200;
  const double first = sample();
  std::vector<double> samples(static_cast<std::size_t>(std::clamp(kMillisecondsEach / first, 3.0, 21.0)));
  std::ranges::generate(samples, sample);
  std::ranges::sort(samples);
  return samples;
}

double copy_bytes_per_second(Backend& backend) {
  constexpr std::int64_t kEntries = std::int64_t{1} << 25;
  constexpr int kCopies = 4;
  const Buffer<double> source = backend.allocate<double>(kEntries);
  const Buffer<double> target = backend.allocate<double>(kEntries);
  backend.fill(source.get(), 1, kEntries);
  return 2e3 * kCopies * kEntries * sizeof(double) / median_milliseconds([&] {
           for (int copy = 0; copy < kCopies; ++copy) {
             backend.copy(target.get(), source.get(), kEntries);
           }
           backend.wait();
         });
}

double operations_per_second(Backend& backend) {
  double count = 0;
  const double milliseconds = median_milliseconds([&] {
    count = backend.exercise_arithmetic();
    backend.wait();
  });
  return 1e3 * count / milliseconds;
}

Baseline measure_baseline() {
  std::vector<double> gram(kSide * kSide);
  std::ranges::generate(gram, [angle = 0.0]() mutable { return std::sin(++angle) / kSide; });
  std::vector<double> grid(kStride * kStride);
  std::vector<double> gradient(gram.size());
  const auto per_cell = [&](const std::function<void()>& action) {
    return median_milliseconds(action) / (kSide * kSide);
  };
  return {per_cell([&] { plain_forward(gram, grid, 2); }),
          per_cell([&] { plain_forward(gram, grid, kStride); }),
          per_cell([&] { plain_backward(gram, grid, gradient); })};
}

}  // namespace sigscope::detail
