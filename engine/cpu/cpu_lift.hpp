#pragma once

#include "device/block.hpp"
#include "device/lift_block.hpp"

namespace sigscope::detail::cpu {

/// See `Backend`. Both run in the calling thread's oneTBB arena.
void fill_gram(const LiftBlock& block, const BatchView<double>& gram);
void chain_rule(const LiftBlock& block, const BatchView<const double>& gram_gradient,
                const FeatureGradients& gradients);

}  // namespace sigscope::detail::cpu
