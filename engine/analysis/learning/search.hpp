// Choosing the kernels to average.
#pragma once

#include <span>
#include <vector>

#include "analysis/learning/training_set.hpp"
#include "sigscope/classify.hpp"

namespace sigscope::detail {

/// The one that is given, or those to try.
std::span<const double> costs_for(const ClassifyRequest& request);

/// As many paths as all candidates can be tried on in good time.
std::size_t size_of_search(const TrainingSet& training);

/// A predictor with only its kernels: the best of each view by their held-out error on the sample, weighted
/// by it, and the best first. Those that overflow are passed over, unless all of the path's own do.
Predictor choose_kernels(const TrainingSet& training, const TrainingSet& sample,
                         const ClassifyRequest& request, const Progress& progress);

}  // namespace sigscope::detail
