#pragma once

#include <algorithm>
#include <cmath>

#include "sigscope/summary.hpp"

namespace sigscope::detail {

/// For the stage of some work that lies between two shares of it. `progress` must outlive the result.
inline Progress stage_of(const Progress& progress, double from, double to) {
  if (!progress) {
    return {};
  }
  return [&progress, from, to](double fraction) { return progress(std::lerp(from, to, fraction)); };
}

inline void add_stage(Summary& total, const Summary& stage) {
  for (const Phase phase : kPhases) {
    total.phase_milliseconds[phase] += stage.phase_milliseconds[phase];
  }
  total.total_milliseconds += stage.total_milliseconds;
  total.cells += stage.cells;
  total.peak_bytes = std::max(total.peak_bytes, stage.peak_bytes);
  for (const Warning& warning : stage.warnings) {
    if (std::ranges::count(total.warnings, warning.kind, &Warning::kind) == 0) {
      total.warnings.push_back(warning);
    }
  }
}

}  // namespace sigscope::detail
