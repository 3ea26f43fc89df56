#include "ui/model/workbench.hpp"

#include "ui/model/opening.hpp"

namespace sigscope::ui {

void Workbench::open_pair(const Path& x, const Path& y, const Model& model) {
  const QString lesson = QObject::tr(
      "These two have the settings of the tab that they came from, and so the kernel that they have there.");
  document.edit(QObject::tr("Open Pair"),
                with_example(document.state(), {"", lesson.toStdString(), x, y, frozen(model)}));
  view.set(&ViewState::tab, Tab::kPair);
}

}  // namespace sigscope::ui
