#pragma once

#include <QObject>

#include "ui/model/workbench.hpp"

class QMenu;

namespace sigscope::ui {

class PathList;

/// Fills the Path menu, whose commands work on the list's current path.
void add_path_commands(QMenu& menu, PathList& list, Workbench& bench);

}  // namespace sigscope::ui
