// The traps of signature kernels, and what to change to get out of them.
#pragma once

#include <span>
#include <vector>

#include "model/job.hpp"

namespace sigscope::detail {

/// With `compares`, each path's kernel with itself is a part of the result too.
std::vector<Warning> diagnose(const Path& x, const Path& y, const Model& model, const RefinedPair& pair,
                              double kernel, bool compares);

/// For a kernel with itself, or a squared distance, that came out negative.
Warning not_positive(const std::string& what, double value, const Model& model, const RefinedPair& pair);

/// The change that makes the error of finite differences about `factor` times smaller, or better.
Remedy refinement_by(double factor, const Options& options, const RefinedPair& pair);

/// `what` is the figure that is not finite. The remedy is a scale that has been tried.
Error overflow_error(const std::string& what, std::span<const Path> x, std::span<const Path> y,
                     const Model& model, const Progress& progress);

}  // namespace sigscope::detail
