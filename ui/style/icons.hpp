#pragma once

#include <QIcon>

#include "ui/style/theme.hpp"

namespace sigscope::ui {

/// One of resources/icons, drawn afresh for each size and theme.
QIcon icon_named(const QString& name, Ink ink = &Theme::ink);
QIcon application_icon();

}  // namespace sigscope::ui
