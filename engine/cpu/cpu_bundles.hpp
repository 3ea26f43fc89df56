// Many short pairs. Each thread takes a bundle of them, one per vector lane, from the paths to the gradient,
// so that no gram or gradient of one leaves its cache.
#pragma once

#include "device/whole_pairs.hpp"

namespace sigscope::detail::cpu {

/// Whether there are enough of them for all threads, and each is small enough.
bool suit_bundles(const WholePairs& pairs, int threads);

/// On so many threads or, for 0, on all.
void solve_in_bundles(const WholePairs& pairs, int threads);

}  // namespace sigscope::detail::cpu
