#pragma once

#include <cmath>
#include <complex>
#include <cstdint>
#include <numbers>
#include <random>

namespace sigscope::detail {

/// Seeded normal numbers. Box-Muller by hand, as the standard distributions differ between libraries.
class Noise {
 public:
  explicit Noise(std::uint64_t seed) : random_(seed) {}

  /// Two independent ones.
  std::complex<double> pair() {
    const double radius = std::sqrt(-2 * std::log(uniform()));
    return std::polar(radius, 2 * std::numbers::pi * uniform());
  }
  double single() { return pair().real(); }

 private:
  double uniform() { return (static_cast<double>(random_() >> 11) + 0.5) * 0x1p-53; }

  std::mt19937_64 random_;
};

}  // namespace sigscope::detail
