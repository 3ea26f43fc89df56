#pragma once

#include "sigscope/path.hpp"

namespace sigscope::test {

enum class Trouble { kRough, kSmoothAndLong, kZigzag, kThereAndBack, kOneLongStep };
inline constexpr unsigned kTroubles = 5;

/// A seeded path of a kind that a solver can get wrong, about `size` across.
Path hard_path(Trouble trouble, Eigen::Index channels, double size, unsigned seed);

}  // namespace sigscope::test
