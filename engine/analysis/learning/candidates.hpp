// The kernels that a learner tries.
#pragma once

#include <span>
#include <vector>

#include "analysis/learning/training_set.hpp"
#include "sigscope/classify.hpp"

namespace sigscope::detail {

/// The path, and those of its other aspects that suit these paths and the request.
std::vector<Aspect> aspects_for(const TrainingSet& training, const ClassifyRequest& request);

/// The ways of looking at one aspect, which `training` has. For the path they are its values and its
/// increments, each without and with lags, and each of those also accumulated.
std::vector<Options> views_for(Aspect aspect, const TrainingSet& training, const ClassifyRequest& request);

/// A view at each width, time weight and basepoint, from the plainest on. Each has the training set's
/// statistics.
std::vector<Options> candidates_for(Aspect aspect, const Options& view, const TrainingSet& training,
                                    const TrainingSet& sample, const ClassifyRequest& request,
                                    const Progress& progress);

}  // namespace sigscope::detail
