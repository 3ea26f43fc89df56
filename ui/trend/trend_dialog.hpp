#pragma once

#include "ui/model/workbench.hpp"

namespace sigscope::ui {

/// Fits a trend to the series as the form is filled in, and offers its parts as new paths.
void ask_for_trend(QWidget& parent, Workbench& bench, const Path& series);

}  // namespace sigscope::ui
