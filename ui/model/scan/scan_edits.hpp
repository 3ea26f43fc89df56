#pragma once

#include "ui/model/opening.hpp"

namespace sigscope::ui {

/// The setup's, or the example's.
const LoadedSet& series_of(const ScanSetup& setup);

/// As the series or, in the role of Y, as the query.
DocumentState with_scan_imports(DocumentState state, const std::vector<Import>& imports,
                                const Placement& placement);

/// The window takes the query's length. A null query makes it a scan for anomalies.
ScanSetup with_query(ScanSetup setup, PathPointer query);

}  // namespace sigscope::ui
