#include "ui/model/view.hpp"

#include <algorithm>
#include <utility>

namespace sigscope::ui {

View::View(const Document& document) : document_(document), subject_(document.state().subject) {
  connect(&document, &Document::changed, this, &View::follow_document);
}

void View::change(const std::function<void(ViewState&)>& apply) {
  ViewState next = state_;
  apply(next);
  next.current_path = std::min(next.current_path, document_.state().paths.size() - 1);
  if (std::exchange(state_, next) != next) {
    emit changed();
  }
}

void View::follow_document() {
  const DocumentState& document = document_.state();
  change([&](ViewState& state) {
    if (std::exchange(subject_, document.subject) != document.subject) {
      state.zoom = state.selection = std::nullopt;
      state.crosshair.reset();
      state.channels.reset();
      state.canvas_zoom.reset();
      state.current_path = state.current_path == document.chosen.y ? document.chosen.y : document.chosen.x;
    }
  });
}

}  // namespace sigscope::ui
