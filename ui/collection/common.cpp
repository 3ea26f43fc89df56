#include "ui/collection/common.hpp"

#include <QLabel>

#include <QVBoxLayout>

#include "ui/model/collection/collection_edits.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

void open_pair(Workbench& bench, const Path& x, const Path& y, const Model& model) {
  bench.document.edit(QObject::tr("Open Pair"), with_pair(bench.document.state(), x, y, model));
  bench.view.set(&ViewState::tab, Tab::kPair);
}

void open_pair(Workbench& bench, int x, int y) {
  if (const auto model = bench.sets.model()) {
    const PoolPointer pool = bench.sets.pool();
    open_pair(bench, (*pool)[x], (*pool)[y], *model);
  }
}

void open_with_nearest(Workbench& bench, int path) {
  const Members nearest = bench.sets.gram() ? neighbours_in(*bench.sets.gram(), path).nearest : Members();
  open_pair(bench, path, nearest.empty() ? path : nearest.front());
}

void click_path(Workbench& bench, int path, Qt::KeyboardModifiers modifiers) {
  Members selection = modifiers.testFlag(Qt::ControlModifier) ? bench.sets.selection() : Members();
  if (std::erase(selection, path) == 0) {
    selection.push_back(path);
  }
  bench.view.select(std::move(selection));
}

void edit_collection(Workbench& bench, const QString& description,
                     const std::function<void(Collection&)>& apply) {
  DocumentState next = bench.document.state();
  apply(next.collection);
  bench.document.edit(description, std::move(next));
}

void change_view(Workbench& bench, const std::function<void(CollectionView&)>& apply) {
  bench.view.change([&](ViewState& view) { apply(view.collection); });
}

QString notice_for(const SetSolver& sets, const std::optional<Error>& failure) {
  const std::optional<Error> cause = failure ? failure : sets.failure();
  if (!cause) {
    return sets.gram() ? QObject::tr("Working…") : QObject::tr("Waiting for the Gram matrix…");
  }
  if (cause->kind() == ErrorKind::kCancelled) {
    return QObject::tr("Cancelled. Press F5 to solve again.");
  }
  return failure ? as_sentence(cause->what()) : QObject::tr("There is no Gram matrix.");
}

QLabel* add_figure(QLayout& row, const QString& name, const QString& title, const QString& help) {
  QLabel* value = steady_label(name, TextStyle::kFigure);
  value->setAccessibleName(title);
  value->setTextInteractionFlags(Qt::TextSelectableByMouse);
  value->setMinimumWidth(value->fontMetrics().horizontalAdvance(QStringLiteral("-0.0e-00")));
  auto* column = new QVBoxLayout(new QWidget);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(plain_label(title, TextStyle::kFaint));
  column->addWidget(value);
  column->parentWidget()->setToolTip(help);
  column->parentWidget()->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  row.addWidget(column->parentWidget());
  return value;
}

}  // namespace sigscope::ui
