// What to tell a user after the core has failed.
#pragma once

#include <span>

#include "plan/failure.hpp"
#include "sigscope/model.hpp"

namespace sigscope::detail {

/// Where the remedy is a scale, it is a lower one, and has been tried on the pair that failed.
Error with_advice(const PairFailure& failure, std::span<const Path> x, std::span<const Path> y,
                  const Model& model, const Progress& progress);

/// Throws an `Error` that names the first point that the transforms cannot take, if there is one.
void require_valid(std::span<const Path> x, std::span<const Path> y, const Transforms& transforms);

}  // namespace sigscope::detail
