#pragma once

#include <span>
#include <vector>

#include "sigscope/classify.hpp"

namespace sigscope::detail {

/// The settings that a classifier tries, from the plainest on. Each has the training set's statistics.
std::vector<Options> candidates_for(std::span<const Path> training, const ClassifyRequest& request,
                                    const Progress& progress);

}  // namespace sigscope::detail
