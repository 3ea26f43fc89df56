// The kernels that a learner tries.
#pragma once

#include <span>
#include <vector>

#include "analysis/learning/training_set.hpp"
#include "sigscope/classify.hpp"

namespace sigscope::detail {

/// The ways of looking at the paths: their values and their increments, each without and with lags, and each
/// of those also accumulated.
std::vector<Options> views_for(const TrainingSet& training, const ClassifyRequest& request);

/// A view at each width, time weight and basepoint, from the plainest on. Each has the training set's
/// statistics.
std::vector<Options> candidates_for(const Options& view, const TrainingSet& training,
                                    const TrainingSet& sample, const ClassifyRequest& request,
                                    const Progress& progress);

}  // namespace sigscope::detail
