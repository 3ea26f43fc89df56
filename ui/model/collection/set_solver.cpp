#include "ui/model/collection/set_solver.hpp"

#include "sigscope/fields.hpp"
#include "sigscope/regress.hpp"

namespace sigscope::ui {

SetSolver::SetSolver(Jobs& jobs, Document& document, const View& view)
    : document_(document),
      view_(view),
      pool_(jobs, tr("Gathering the paths"), [this] { update(); }),
      model_(jobs, tr("Choosing the settings"), [this] { update(); }),
      gram_(jobs, tr("Solving the Gram matrix"), [this] { update(); }),
      clusters_(jobs, tr("Clustering"), [this] { update(); }),
      picture_(jobs, {}, [this] { update(); }),
      embedding_(jobs, tr("Finding the principal components"), [this] { update(); }),
      health_(jobs, {}, [this] { update(); }),
      test_(jobs, tr("Permuting"), [this] { update(); }),
      basis_(jobs, {}, [this] { update(); }),
      neighbours_(jobs, tr("Finding neighbours"), [this] { update(); }),
      precedents_(jobs, {}, [this] { update(); }),
      learning_(jobs, tr("Learning")),
      comparing_(jobs, tr("Finding the nearest")) {
  partial_timer_.setInterval(100);
  connect(&partial_timer_, &QTimer::timeout, this, &SetSolver::update);
  connect(&document, &Document::changed, this, &SetSolver::update);
  connect(&view, &View::changed, this, &SetSolver::update);
  connect(&document, &Document::gesture_ended, this, &SetSolver::keep_learnt, Qt::QueuedConnection);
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
  copy_fields({"device", "threads"}, document_.state().options, options);
  return options;
}

void SetSolver::update() {
  const Collection& collection = document_.state().collection;
  if (std::exchange(contents_, collection.contents) != contents_) {
    learning_.abandon();
    comparing_.abandon();
    unkept_ = {};
    learning_failure_.reset();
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

/// It comes after the Gram matrix, so that any clusters are of this pool.
void SetSolver::follow_layout() {
  const CollectionView& view = view_.state().collection;
  gram() && view.is_by_cluster ? clusters_.want(clusters_in, gram(), view.clusters) : clusters_.clear();
  const std::tuple layout{view.block, view.is_by_label, clusters()};
  if (pool() && (laid_out_pool_ != pool() || laid_out_as_ != layout)) {
    laid_out_pool_ = pool();
    laid_out_as_ = layout;
    sight_.layout = std::make_shared<const ByRole<Members>>(
        pool()->layout_of(view.block, view.is_by_label,
                          clusters() ? std::span<const int>(clusters()->of_path) : std::span<const int>()));
  }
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
  } else {
    gram_.clear();
    partial_ = std::make_shared<PartialPictures>();
  }
  follow_layout();
  partial_->ask_for(sight_);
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
  wants_test_ ? test_.want(test_in, gram(), collection.test, collection.options, collection.by_hand)
              : test_.clear();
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
  learnt().predictor() != nullptr&& selection_.size() == 1
      ? precedents_.want(precedents_for, pool(), learnt(), options(), selection_.front())
      : precedents_.clear();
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

void SetSolver::learn(Target target) {
  if (pool()) {
    start_learning(
        [paths = pool(), target, wanted = options(), by_hand = document_.state().collection.by_hand](
            const Progress& progress) { return learn_from(*paths, target, wanted, by_hand, progress); },
        target == Target::kClasses ? tr("Classify") : tr("Regress"));
  }
}

void SetSolver::predict_with(const std::shared_ptr<const Predictor>& predictor) {
  // The pool may be still to come, if the tab was hidden.
  start_learning(
      [predictor, contents = contents_, wanted = options()](const Progress& progress) {
        return predicted_by(*predictor, Pool(contents), wanted, progress);
      },
      tr("Predict"));
}

void SetSolver::start_learning(std::function<Learnt(const Progress&)> work, const QString& description) {
  learning_failure_.reset();
  learning_.submit(std::move(work), [this, description](const Outcome<Learnt>& outcome) {
    learning_failure_ = outcome.was_cancelled() ? std::nullopt : outcome.failure;
    if (!outcome.failure) {
      unkept_ = {outcome.value, description};
      keep_learnt();
    }
    update();
  });
  emit learning_started();
  update();
}

void SetSolver::keep_learnt() {
  if (unkept_.first && !document_.in_gesture()) {
    const auto [result, description] = std::exchange(unkept_, {});
    DocumentState next = document_.state();
    next.collection.classification = result.classification;
    next.collection.regression = result.regression;
    document_.edit(description, std::move(next));
  }
}

Learnt SetSolver::learnt() const {
  Learnt result = learnt_in(document_.state().collection);
  if (!result || !pool()) {
    return {};
  }
  const std::size_t paths =
      result.regression ? result.regression->predictions.size() : result.classification->predictions.size();
  return paths == pool()->paths.size() ? result : Learnt();
}

void SetSolver::with_precedents(int path, const std::function<void(const std::vector<Precedent>&)>& then) {
  comparing_.submit(std::bind_front(precedents_for, pool(), learnt(), options(), path),
                    [this, then, made_for = learnt()](const Outcome<std::vector<Precedent>>& outcome) {
                      if (!outcome.failure && learnt() == made_for) {
                        then(outcome.value);
                      }
                    });
}

}  // namespace sigscope::ui
