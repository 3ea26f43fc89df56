#pragma once

#include "ui/model/workbench.hpp"
#include "ui/style/widgets.hpp"

class QMenu;

namespace sigscope::ui {

/// Moves X towards Y or a set's mean, and plots the loss. Its commands go into `menu` too.
Panel* make_fit_panel(Workbench& bench, QMenu& menu);

}  // namespace sigscope::ui
