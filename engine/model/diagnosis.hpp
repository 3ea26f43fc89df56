// The traps of signature kernels, and what to change to get out of them.
#pragma once

#include <optional>
#include <vector>

#include "sigscope/model.hpp"

namespace sigscope::detail {

struct MeasuredPath {
  const Path& path;
  double reach = 0;  ///< See `PathShape`.
};

/// Of a pair, or of the roughest paths of two sets. `farthest` is the most that a kernel differs from 1.
std::vector<Warning> diagnose(const MeasuredPath& x, const MeasuredPath& y, const Model& model,
                              double farthest);

std::optional<Warning> dominant_channel(const Path& x, const Path& y, const Transforms& transforms);

/// Where rounding has kept the planner from the model's tolerance.
std::optional<Warning> rounding_warning(const Summary& summary, const Model& model);

/// For a kernel with itself, or a squared distance, that came out below 0.
Warning not_positive(const std::string& what, std::optional<double> value, const Model& model);

}  // namespace sigscope::detail
