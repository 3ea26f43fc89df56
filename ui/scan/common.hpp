// What the scan's panels have in common.
#pragma once

#include "ui/model/workbench.hpp"

namespace sigscope::ui {

void edit_scan(Workbench& bench, const QString& description, const std::function<void(ScanSetup&)>& apply);
/// Null looks for anomalies.
void set_query(Workbench& bench, PathPointer query);

/// Goes to the Pair tab with one of the outcome's windows and its match.
void open_window(Workbench& bench, const ScoredWindow& window);
/// Likewise with the two sides of one of the regimes' changes.
void open_change(Workbench& bench, std::size_t change);
/// Points at it, and brings it into the plots.
void reveal_window(Workbench& bench, const ScoredWindow& window);

/// The one that is scanned, or else the first, if the path has it.
Eigen::Index drawn_channel(const ScanSetup& setup, const Path& path);

/// That of its first point.
QString start_text(const ScanOutcome& outcome, const ScanPlace& place);
QString series_text(const PathSet& series, std::int64_t number);
QString score_text(double score);
/// With digits enough to tell the nearest apart.
QString similarity_text(double similarity);
/// What to show while there is no outcome.
QString notice_for(const ScanSolver& scans);

}  // namespace sigscope::ui
