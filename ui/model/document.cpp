#include "ui/model/document.hpp"

#include <utility>

namespace sigscope::ui {

class Document::Edit : public QUndoCommand {
 public:
  Edit(Document& document, const QString& description, DocumentState after, int run)
      : QUndoCommand(description),
        document_(document),
        before_(document.state_),
        after_(std::move(after)),
        run_(run) {}

  void undo() override { show(before_); }
  void redo() override { show(after_); }
  [[nodiscard]] int id() const override { return run_; }
  bool mergeWith(const QUndoCommand* later) override {
    after_ = static_cast<const Edit*>(later)->after_;
    setObsolete(after_ == before_);
    return true;
  }

 private:
  void show(const DocumentState& state) {
    document_.state_ = state;
    emit document_.changed();
  }

  Document& document_;
  DocumentState before_;
  DocumentState after_;
  int run_;
};

void Document::edit(const QString& description, DocumentState next, std::optional<int> run) {
  // Statistics taken over from a collection cannot outlast paths of its kind.
  if (Transforms& transforms = next.options.transforms;
      std::ssize(transforms.mean) != next.path(Role::kX).channels()) {
    transforms.mean = transforms.deviation = {};
  }
  if (next != state_) {
    history_.push(new Edit(*this, description, std::move(next), run.value_or(gesture_ ? gesture_run_ : -1)));
  }
}

void Document::edit_options(const QString& description, const Options& options) {
  DocumentState next = state_;
  next.options = options;
  edit(description, std::move(next));
}

void Document::reset(DocumentState state) {
  end_gesture();
  history_.clear();
  state.subject = state_.subject + 1;
  state.options.threads = state_.options.threads;  // That belongs to the machine.
  saved_ = state_ = std::move(state);
  emit changed();
  emit saved();
}

void Document::begin_gesture(Gesture gesture) {
  gesture_run_ = new_run();
  gesture_ = gesture;
}

void Document::end_gesture() {
  if (std::exchange(gesture_, std::nullopt)) {
    emit gesture_ended();
  }
}

void Document::mark_saved(DocumentState state) {
  saved_ = std::move(state);
  emit saved();
}

}  // namespace sigscope::ui
