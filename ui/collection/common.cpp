#include "ui/collection/common.hpp"

#include "ui/model/pair/projection.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

void open_pair(Workbench& bench, int x, int y) {
  if (const auto model = bench.sets.model()) {
    const PoolPointer pool = bench.sets.pool();
    const int channel = bench.sets.channel();
    bench.open_pair(pool->named(x), pool->named(y), *model);
    bench.view.set(&ViewState::channels,
                   channel == kPlane ? ByAxis<int>{0, 1} : ByAxis<int>{Projection::kTime, channel});
  }
}

void open_with_nearest(Workbench& bench, int path) {
  const GramPointer gram = bench.sets.gram();
  Members nearest = gram ? nearest_in_x(*gram, path, 1) : Members();
  if (gram && nearest.empty()) {
    nearest = neighbours_in(*gram, path).nearest;
  }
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

}  // namespace sigscope::ui
