#pragma once

class QWidget;

namespace sigscope::ui {

/// A page on what the grid means, which can stay open beside the window.
void show_guide(QWidget& window);
void show_about(QWidget& window);

}  // namespace sigscope::ui
