#include "ui/model/live_solver.hpp"

namespace sigscope::ui {
namespace {

constexpr int kPatienceMilliseconds = 250;
constexpr std::size_t kRunsKept = 100;

}  // namespace

LiveSolver::LiveSolver(const Document& document) : document_(document) {
  patience_.setInterval(kPatienceMilliseconds);
  connect(&patience_, &QTimer::timeout, this, [this] {
    // A new view alone is no reason to drop a result that the new view will need too.
    if (running_.state != document_.state()) {
      task_.cancel();
    }
    if (!is_current()) {
      emit still_working();
    }
  });
  connect(&document, &Document::changed, this, &LiveSolver::update);
  connect(&document, &Document::gesture_ended, this, &LiveSolver::update);
  QTimer::singleShot(0, this, &LiveSolver::update);
}

void LiveSolver::set_viewport(const Viewport& viewport) {
  viewport_ = viewport;
  QTimer::singleShot(0, this, &LiveSolver::update);
}

void LiveSolver::update() {
  if (task_.is_running() && is_current()) {
    // An undo has come back to what is on show.
    task_.cancel();
    emit frame_ready();
  }
  start_if_needed();
}

void LiveSolver::start_if_needed() {
  if (task_.is_running() || is_current()) {
    return;
  }
  running_ = wanted();
  patience_.start();
  const auto frame = std::make_shared<Frame>();
  task_.start(
      [frame, request = running_, previous = frame_](const Progress& progress) {
        *frame = compute_frame(request, previous.get(), progress);
      },
      [this, frame](const std::optional<Error>& cancellation) { land(cancellation ? frame_ : frame); });
}

void LiveSolver::land(FramePointer frame) {
  patience_.stop();
  if (frame && frame->result && (!frame_ || frame_->result != frame->result)) {
    runs_.erase(runs_.begin(), runs_.begin() + (runs_.size() == kRunsKept ? 1 : 0));
    runs_.push_back(frame->result->summary);
  }
  frame_ = std::move(frame);
  start_if_needed();  // First, so that the next frame is computed while this one is painted.
  if (frame_) {
    emit frame_ready();
  }
}

}  // namespace sigscope::ui
