#pragma once

#include "device/lift_block.hpp"

namespace sigscope::detail::cpu {

/// The squared distance if `radial`, else the inner product, between one feature of X and every feature of Y.
/// It rounds as the solver does when it forms the gram itself, so that a kernel has the same bits whatever
/// else was asked for.
void arguments_of_row(const LiftBlock& block, int pair, int row, bool radial, double* arguments);

}  // namespace sigscope::detail::cpu
