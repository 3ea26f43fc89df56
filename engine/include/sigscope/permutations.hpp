// The groups of a two-sample test, and how they are permuted.
#pragma once

#include <cstddef>
#include <cstdint>
#include <vector>

namespace sigscope {

inline constexpr int kMostPermutations = 10'000'000;

/// Rows of a Gram matrix.
using Members = std::vector<int>;
Members consecutive(std::size_t first, std::size_t count);

struct Permutations {
  int count = 999;
  std::uint64_t seed = 1;  ///< Gives the same permutations on every machine.

  /// Throws `Error` if the count is out of range.
  void validate() const;
  bool operator==(const Permutations&) const = default;
};

}  // namespace sigscope
