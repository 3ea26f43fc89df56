// The forms that change the current path, or make a new one.
#pragma once

#include "ui/model/workbench.hpp"

namespace sigscope::ui {

void ask_to_move(QWidget& parent, Workbench& bench);
/// The path needs two channels.
void ask_to_rotate(QWidget& parent, Workbench& bench);
void ask_to_scale(QWidget& parent, Workbench& bench);
void ask_to_smooth(QWidget& parent, Workbench& bench);
void ask_to_resample(QWidget& parent, Workbench& bench);
void ask_to_crop(QWidget& parent, Workbench& bench);
/// Makes X and Y of two stretches of the path, which stays as it is.
void ask_to_compare_ranges(QWidget& parent, Workbench& bench);
void ask_to_generate(QWidget& parent, Workbench& bench);

}  // namespace sigscope::ui
