#include "ui/model/collection/set_solver.hpp"

#include "sigscope/classify.hpp"

namespace sigscope::ui {

SetSolver::SetSolver(Jobs& jobs, Document& document, const View& view)
    : document_(document),
      view_(view),
      pool_(jobs, tr("Gathering the paths"), [this] { update(); }),
      model_(jobs, tr("Choosing the settings"), [this] { update(); }),
      gram_(jobs, tr("Solving the Gram matrix"), [this] { update(); }),
      picture_(jobs, {}, [this] { update(); }),
      embedding_(jobs, tr("Finding the principal components"), [this] { update(); }),
      health_(jobs, {}, [this] { update(); }),
      test_(jobs, tr("Permuting"), [this] { update(); }),
      basis_(jobs, {}, [this] { update(); }),
      neighbours_(jobs, tr("Finding neighbours"), [this] { update(); }),
      classifying_(jobs, tr("Classifying")) {
  partial_timer_.setInterval(100);
  connect(&partial_timer_, &QTimer::timeout, this, &SetSolver::update);
  connect(&document, &Document::changed, this, &SetSolver::update);
  connect(&view, &View::changed, this, &SetSolver::update);
  connect(&document, &Document::gesture_ended, this, &SetSolver::keep_classification, Qt::QueuedConnection);
}

void SetSolver::set_pixels(const QSize& pixels) {
  sight_.pixels = pixels;
  update();
}

void SetSolver::want_test(bool wanted) {
  wants_test_ = wanted;
  update();
}

void SetSolver::solve_again() {
  pool_.clear();
  update();
}

Options SetSolver::options() const {
  Options options = document_.state().collection.options;
  options.device = document_.state().options.device;
  options.threads = document_.state().options.threads;
  return options;
}

void SetSolver::update() {
  const Collection& collection = document_.state().collection;
  if (std::exchange(contents_, collection.contents) != contents_) {
    classifying_.abandon();
    unkept_.reset();
    classification_failure_.reset();
  }
  if (view_.state().tab != Tab::kCollection) {
    partial_timer_.stop();
    return;
  }
  pool_.want([](const Contents& contents, const Progress&) { return Pool(contents); }, collection.contents);
  follow_pool();
  follow_gram();
  follow_query();
  gram_.is_running() ? partial_timer_.start() : partial_timer_.stop();
  emit changed();
}

void SetSolver::follow_pool() {
  selection_.clear();
  if (!pool()) {
    model_.clear();
    return;
  }
  const CollectionView& view = view_.state().collection;
  const std::pair layout{view.block, view.is_by_label};
  if (laid_out_pool_ != pool() || laid_out_as_ != layout) {
    laid_out_pool_ = pool();
    laid_out_as_ = layout;
    sight_.layout = std::make_shared<const ByRole<Members>>(pool()->layout_of(view.block, view.is_by_label));
  }
  sight_.zoom = view.zoom;
  sight_.is_normalized = options().normalize;
  selection_ = view.selection;
  std::erase_if(selection_, [&](int path) { return path < 0 || path >= pool()->size(); });
  selected_.assign(pool()->paths.size(), false);
  for (const int path : selection_) {
    selected_[static_cast<std::size_t>(path)] = true;
  }
  model_.want([](const PoolPointer& paths, const Options& wanted,
                 const Progress& progress) { return fit_to(*paths, wanted, progress); },
              pool(), options());
}

void SetSolver::follow_gram() {
  const Collection& collection = document_.state().collection;
  if (model()) {
    gram_.want(
        [paths = pool(), partial = partial_](const auto& fitted, bool clips, const Progress& progress) {
          return gram_of(
              paths, *fitted, clips, [&](const PartialGram& entry) { partial->offer(entry); }, progress);
        },
        model(), collection.clips);
    partial_->ask_for(sight_);
  } else {
    gram_.clear();
    partial_ = std::make_shared<PartialPictures>();
  }
  if (!gram()) {
    picture_.clear();
    embedding_.clear();
    health_.clear();
    test_.clear();
    return;
  }
  picture_.follow(
      [](const GramPointer& solved, const GramSight& sight, const Progress&) {
        return picture_of([&](Eigen::Index row, Eigen::Index column) { return solved->values(row, column); },
                          sight);
      },
      gram(), sight_);
  embedding_.want(
      [](const GramPointer& solved, const Progress& progress) {
        return Embedding(solved->values, solved->model.options.threads, progress);
      },
      gram());
  health_.want([asked = options()](const GramPointer& solved,
                                   const Progress&) { return health_of(solved->values, asked); },
               gram());
  wants_test_ ? test_.want(test_in, gram(), collection.test) : test_.clear();
}

void SetSolver::follow_query() {
  const PathPointer& sketch = view_.state().collection.sketch;
  gram() && sketch ? basis_.want(basis_for, gram(), options(), channel()) : basis_.clear();
  const auto find = [solved = gram()](const BasisPointer& basis, const PathPointer& drawn, int path,
                                      const Progress& progress) {
    return drawn ? neighbours_of_sketch(solved->pool, basis, drawn, progress) : neighbours_in(*solved, path);
  };
  if (basis_.value()) {
    neighbours_.follow(find, basis_.value(), sketch, 0);
  } else if (gram() && !sketch && selection_.size() == 1) {
    neighbours_.follow(find, nullptr, nullptr, selection_.front());
  } else {
    neighbours_.clear();
  }
}

std::optional<Error> SetSolver::failure() const {
  if (pool_.failure()) {
    return pool_.failure();
  }
  return model_.failure() ? model_.failure() : gram_.failure();
}

std::optional<Error> SetSolver::neighbours_failure() const {
  return basis_.failure() ? basis_.failure() : neighbours_.failure();
}

std::shared_ptr<const GramPicture> SetSolver::picture() const {
  if (picture_.value()) {
    return picture_.value();
  }
  return partial_ && !failure() ? partial_->latest() : nullptr;
}

void SetSolver::classify() {
  if (!pool()) {
    return;
  }
  classification_failure_.reset();
  classifying_.submit([paths = pool(), wanted = options()](
                          const Progress& progress) { return classification_of(*paths, wanted, progress); },
                      [this](Outcome<Classification> outcome) {
                        classification_failure_ = outcome.was_cancelled() ? std::nullopt : outcome.failure;
                        if (!outcome.failure) {
                          unkept_ = std::make_shared<const Classification>(std::move(outcome.value));
                          keep_classification();
                        }
                        update();
                      });
  update();
}

void SetSolver::keep_classification() {
  if (unkept_ && !document_.in_gesture()) {
    DocumentState next = document_.state();
    next.collection.classification = std::exchange(unkept_, {});
    document_.edit(tr("Classify"), std::move(next));
  }
}

const Classification* SetSolver::classification() const {
  const Classification* result = document_.state().collection.classification.get();
  return result != nullptr && pool() && result->predictions.size() == pool()->paths.size() ? result : nullptr;
}

}  // namespace sigscope::ui
