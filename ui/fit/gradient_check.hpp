#pragma once

#include "ui/model/workbench.hpp"

class QMenu;

namespace sigscope::ui {

/// Adds the command that sets the gradient against finite differences.
void add_gradient_check(QWidget& window, Workbench& bench, QMenu& menu);

}  // namespace sigscope::ui
