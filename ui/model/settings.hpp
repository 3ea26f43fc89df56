// Each tab's settings as the user sees them: with the values that `auto` has chosen.
#pragma once

#include "ui/model/workbench.hpp"

namespace sigscope::ui {

Options shown_settings(const Workbench& bench, Tab tab);

/// Starts from what is shown, so that turning `auto` off keeps the value that it chose.
void edit_settings(Workbench& bench, Tab tab, const QString& description,
                   const std::function<void(Options&)>& apply);

/// A model's notes, but for those on choices that the settings show.
std::vector<std::string> notes_beyond_settings(const Model& model);

/// Of a value, or of 1 if that is larger. A measured error above this is a warning.
inline constexpr double kToleratedError = 0.01;

}  // namespace sigscope::ui
