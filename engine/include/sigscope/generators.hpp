#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "sigscope/path.hpp"

namespace sigscope {

enum class Shape { kBrownian, kFractionalBrownian, kOrnsteinUhlenbeck, kLine, kCircle, kSpiral, kWave };
inline constexpr std::array kShapes{Shape::kBrownian,
                                    Shape::kFractionalBrownian,
                                    Shape::kOrnsteinUhlenbeck,
                                    Shape::kLine,
                                    Shape::kCircle,
                                    Shape::kSpiral,
                                    Shape::kWave};
std::string_view name_of(Shape shape);

constexpr bool is_random(Shape shape) {
  return shape == Shape::kBrownian || shape == Shape::kFractionalBrownian ||
         shape == Shape::kOrnsteinUhlenbeck;
}

/// A path over the times 0 to 1. A random one starts at the origin and has independent channels. A curve with
/// more than two channels goes round once more for each further pair.
struct Generator {
  Shape shape = Shape::kBrownian;
  Eigen::Index length = 200;
  Eigen::Index channels = 2;
  double size = 1;       ///< A curve's width, or a random path's volatility.
  double turns = 1;      ///< Of a circle, spiral or wave.
  double hurst = 0.5;    ///< Of fractional Brownian motion, between 0 and 1.
  double reversion = 5;  ///< The rate at which an Ornstein-Uhlenbeck path returns to 0.
  double noise = 0;      ///< The deviation of what is added to each coordinate.
  std::uint64_t seed = 1;
};

/// The same generator always gives the same path. Throws `Error` for a parameter out of range.
Path generate(const Generator& generator);

}  // namespace sigscope
