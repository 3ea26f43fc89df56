// `auto` for the scale and for sigma: the sizes at which a path's grid with itself peaks near 10.
#pragma once

#include <vector>

#include "sigscope/model.hpp"

namespace sigscope::detail {

/// Each sets the model's value, and adds a note. `cells` is about the size of the job that the model is for:
/// a path whose own grid would be far larger is thinned.
void fit_scale(const std::vector<const Path*>& sample, double cells, Model& model, const Progress& progress);
void fit_sigma(const std::vector<const Path*>& sample, double cells, Model& model, const Progress& progress);

}  // namespace sigscope::detail
