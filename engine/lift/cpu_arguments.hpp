#pragma once

#include "lift/lift_block.hpp"

namespace sigscope::detail::cpu {

/// The static kernel's argument between one feature of X and every feature of Y. It rounds as the solver does
/// when it forms the gram itself, so that a kernel has the same bits whatever else was asked for.
void arguments_of_row(const LiftBlock& block, int pair, int row, double* arguments);

inline constexpr int kMostLanes = 8;

/// Makes each value exp(rate * value), for an exponent up to 0. There must be `kMostLanes` spare ones after
/// them: whole vectors give a value the same bits in any place.
void exponentiate(double rate, int count, double* values);

}  // namespace sigscope::detail::cpu
