#pragma once

namespace sigscope::ui {

enum class Tool { kDrawX, kDrawY, kEdit };

}  // namespace sigscope::ui
