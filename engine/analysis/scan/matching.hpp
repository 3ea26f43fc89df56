// Each window's similarity, and its match.
#pragma once

#include "analysis/scan/windows.hpp"

namespace sigscope::detail {

/// Both fill in the windows of a scan that has their places and its model, and add to its summary. A window
/// whose kernel with itself comes out as 0 or less is like nothing, with a warning.
void match_query(const WindowList& windows, const Path& query, Scan& scan, const Progress& progress);
void match_nearest(const WindowList& windows, Scan& scan, const Progress& progress);

}  // namespace sigscope::detail
