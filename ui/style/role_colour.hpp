#pragma once

#include "ui/model/document.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {

inline QColor colour_of(Role role) {
  return role == Role::kX ? kXColour : kYColour;
}

}  // namespace sigscope::ui
