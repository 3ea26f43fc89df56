#pragma once

#include <cstdint>
#include <random>
#include <utility>
#include <vector>

namespace sigscope::detail {

/// Seeded choices. By hand, as the standard shuffle and distributions differ between libraries.
class Shuffler {
 public:
  explicit Shuffler(std::uint64_t seed) : random_(seed) {}

  /// From 0 to `count` - 1. The remainder favours none by more than `count` in 2^64.
  std::size_t pick(std::size_t count) { return random_() % count; }

  void shuffle(std::vector<int>& values) {
    for (std::size_t left = values.size(); left > 1; --left) {
      std::swap(values[left - 1], values[pick(left)]);
    }
  }

 private:
  std::mt19937_64 random_;
};

}  // namespace sigscope::detail
