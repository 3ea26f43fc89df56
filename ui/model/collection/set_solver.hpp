#pragma once

#include <QTimer>

#include "ui/model/collection/gram_picture.hpp"
#include "ui/model/collection/set_results.hpp"
#include "ui/model/derived.hpp"
#include "ui/model/view.hpp"

namespace sigscope::ui {

/// Keeps everything that is worked out from the collection up to date, while its tab is on show. Each result
/// is null until it is ready.
class SetSolver : public QObject {
  Q_OBJECT

 public:
  SetSolver(Jobs& jobs, Document& document, const View& view);

  /// The size of the heatmap's picture, in device pixels.
  void set_pixels(const QSize& pixels);
  void want_test(bool wanted);
  /// Puts the outcome in the document.
  void classify();
  void solve_again();

  [[nodiscard]] const PoolPointer& pool() const { return pool_.value(); }
  [[nodiscard]] const std::shared_ptr<const Model>& model() const { return model_.value(); }
  [[nodiscard]] const GramPointer& gram() const { return gram_.value(); }
  /// Why there is no Gram matrix, if none is coming.
  [[nodiscard]] std::optional<Error> failure() const;
  [[nodiscard]] const auto& embedding() const { return embedding_; }
  [[nodiscard]] const auto& health() const { return health_; }
  [[nodiscard]] const auto& test() const { return test_; }
  /// Of the sketch if there is one, else of the only path selected.
  [[nodiscard]] const std::shared_ptr<const Neighbours>& neighbours() const { return neighbours_.value(); }
  [[nodiscard]] std::optional<Error> neighbours_failure() const;

  /// These three need a pool.
  [[nodiscard]] const GramSight& sight() const { return sight_; }
  [[nodiscard]] int channel() const { return pool()->channel_for(view_.state().collection.channel); }
  [[nodiscard]] bool is_selected(int path) const { return selected_[static_cast<std::size_t>(path)]; }
  /// In rising order.
  [[nodiscard]] const Members& selection() const { return selection_; }
  /// Perhaps of a matrix in the making, or of an earlier zoom.
  [[nodiscard]] std::shared_ptr<const GramPicture> picture() const;
  [[nodiscard]] bool is_picture_final() const { return picture_.value() && !picture_.is_running(); }

  /// Null unless there is one of the pool's paths.
  [[nodiscard]] const Classification* classification() const;
  [[nodiscard]] bool is_classifying() const { return classifying_.is_running(); }
  [[nodiscard]] const std::optional<Error>& classification_failure() const { return classification_failure_; }

 signals:
  /// Also for any change of the document or the view, and for none while the tab is hidden.
  void changed();

 private:
  void update();
  void follow_pool();
  void follow_gram();
  void follow_query();
  void keep_classification();
  /// The collection's, on the pair's device.
  [[nodiscard]] Options options() const;

  Document& document_;
  const View& view_;
  Contents contents_;  ///< Those that a running classification, or its failure, is of.
  PoolPointer laid_out_pool_;
  std::pair<Block, bool> laid_out_as_;
  GramSight sight_;
  Members selection_;
  std::vector<bool> selected_;
  bool wants_test_ = false;
  std::optional<Error> classification_failure_;
  std::shared_ptr<const Classification>
      unkept_;  ///< Waits for a gesture to end, which might take it along if undone.
  std::shared_ptr<PartialPictures> partial_;
  QTimer partial_timer_;

  Derived<Pool, Contents> pool_;
  Derived<Model, PoolPointer, Options> model_;
  Derived<SetGram, std::shared_ptr<const Model>, bool> gram_;
  Derived<GramPicture, GramPointer, GramSight> picture_;
  Derived<Embedding, GramPointer> embedding_;
  Derived<Health, GramPointer> health_;
  Derived<TestReport, GramPointer, TestSettings> test_;
  Derived<SketchBasis, GramPointer, Options, int> basis_;
  Derived<Neighbours, BasisPointer, PathPointer, int> neighbours_;
  Task classifying_;
};

}  // namespace sigscope::ui
