#pragma once

#include "ui/settings/settings_form.hpp"

namespace sigscope::ui {

/// The solver, its tolerance, the orders and the precision.
void add_solver_section(SettingsForm& form);
void add_kernel_section(SettingsForm& form);
void add_transform_section(SettingsForm& form);

}  // namespace sigscope::ui
