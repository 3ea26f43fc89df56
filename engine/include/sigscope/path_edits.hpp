// Changes to a whole path. Each keeps its names and label, and throws `Error` for a parameter out of range.
#pragma once

#include <Eigen/Core>

#include "sigscope/path.hpp"

namespace sigscope {

Path translated(Path path, const Eigen::RowVectorXd& offset);

/// About the mean of the points, turning channel `from` towards channel `to`.
Path rotated(Path path, double radians, Eigen::Index from, Eigen::Index to);

/// Each channel about its mean.
Path scaled(Path path, const Eigen::RowVectorXd& factors);

/// The times are mirrored, and so keep their range and their gaps.
Path reversed(Path path);

/// With a near-Gaussian window whose deviation is `width` points. The ends stay where they are.
Path smoothed(Path path, double width);

enum class Spacing {
  kTime,  ///< Or point number, for a path without times.
  kArcLength
};

/// `length` evenly spaced places on the path, with both of its ends.
Path resampled(const Path& path, Eigen::Index length, Spacing spacing);

}  // namespace sigscope
