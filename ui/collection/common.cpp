#include "ui/collection/common.hpp"

#include "ui/model/pair/projection.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

void show_as_in_gallery(Workbench& bench, int channel) {
  bench.view.set(&ViewState::channels,
                 channel == kPlane ? ByAxis<int>{0, 1} : ByAxis<int>{Projection::kTime, channel});
}

void open_with_nearest_on_show(Workbench& bench, int path) {
  const GramPointer gram = bench.sets.gram();
  if (!gram) {
    open_pair(bench, path, path);
    return;
  }
  const Members anywhere = neighbours_in(*gram, path).nearest;
  open_pair(bench, path, nearest_in_x(*gram, path).value_or(anywhere.empty() ? path : anywhere.front()));
}

/// The best in which the paths can be recognised, or else the best.
const WeightedKernel& kernel_to_show(const Predictor& predictor) {
  const auto found = std::ranges::find_if(predictor.kernels, [](const WeightedKernel& kernel) {
    return kernel.aspect == Aspect::kPath || kernel.aspect == Aspect::kDetail;
  });
  return found != predictor.kernels.end() ? *found : predictor.kernels.front();
}

}  // namespace

QString aspect_text(Aspect aspect) {
  const std::array texts{QObject::tr("values"),
                         QObject::tr("values and fine detail"),
                         QObject::tr("spectra"),
                         QObject::tr("coarse local shapes"),
                         QObject::tr("medium local shapes"),
                         QObject::tr("fine local shapes")};
  return texts.at(static_cast<std::size_t>(aspect));
}

void open_pair(Workbench& bench, int x, int y) {
  if (const auto model = bench.sets.model()) {
    const PoolPointer pool = bench.sets.pool();
    const int channel = bench.sets.channel();
    bench.open_pair(pool->named(x), pool->named(y), *model);
    show_as_in_gallery(bench, channel);
  }
}

void open_with_precedents(Workbench& bench, int path, std::span<const Precedent> precedents) {
  const PoolPointer pool = bench.sets.pool();
  const Learnt learnt = bench.sets.learnt();
  const Predictor& predictor = *learnt.predictor();
  const WeightedKernel& kernel = kernel_to_show(predictor);
  PathSet paths{as_seen_by(predictor, pool->named(path), kernel.aspect)};
  QStringList parts;
  for (const auto& [other, similarity] : precedents) {
    paths.push_back(as_seen_by(predictor, pool->named(other), kernel.aspect));
    parts.append(QObject::tr("%1 with “%2” (%3)")
                     .arg(QString::number(similarity, 'f', 3), line_of(paths.back().name),
                          line_of(paths.back().label)));
  }
  const int channel = paths.front().channels() >= (*pool)[path].channels() ? bench.sets.channel() : 0;
  bench.open_paths(
      paths, kernel.options,
      QObject::tr("The model's kernel gives X %1. These settings, on the paths' %3, are %2% of it.")
          .arg(parts.join(QObject::tr(", and ")), QString::number(qRound(100 * kernel.weight)),
               aspect_text(kernel.aspect)));
  show_as_in_gallery(bench, channel);
}

void open_with_nearest(Workbench& bench, int path) {
  if (bench.sets.learnt().predictor() == nullptr) {
    open_with_nearest_on_show(bench, path);
    return;
  }
  bench.sets.with_precedents(path, [&bench, path](const std::vector<Precedent>& precedents) {
    precedents.empty() ? open_with_nearest_on_show(bench, path)
                       : open_with_precedents(bench, path, precedents);
  });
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
