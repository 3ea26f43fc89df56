// Settling what a scan's request leaves open.
#pragma once

#include "sigscope/scan.hpp"

namespace sigscope::detail {

/// A scan with all but its windows. Throws `Error` if the request is unsound, or leaves nothing to score.
Scan planned_scan(std::span<const Path> series, const ScanRequest& request, const Progress& progress);

}  // namespace sigscope::detail
