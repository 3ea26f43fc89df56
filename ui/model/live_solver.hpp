#pragma once

#include <QObject>
#include <QTimer>
#include <vector>

#include "ui/model/frame.hpp"
#include "ui/model/task.hpp"

namespace sigscope::ui {

/// Keeps a frame up to date with the document and the heatmap's view.
///
/// One job runs and at most one waits, to be replaced by any newer request, so frames arrive in order. A job
/// that is out of date is still finished if it is quick, since cancelling on every move of a drag would show
/// nothing.
class LiveSolver : public QObject {
  Q_OBJECT

 public:
  explicit LiveSolver(const Document& document);

  void set_viewport(const Viewport& viewport);
  /// Null until the first is done.
  [[nodiscard]] const FramePointer& frame() const { return frame_; }
  /// Whether the frame shows the document and the view as they are now.
  [[nodiscard]] bool is_current() const { return frame_ && frame_->request == wanted(); }
  [[nodiscard]] double fraction_done() const { return task_.fraction_done(); }
  /// The latest solves, oldest first.
  [[nodiscard]] const std::vector<Summary>& runs() const { return runs_; }

 signals:
  void frame_ready();
  /// A job has been running for long enough to say so; repeated until `frame_ready`.
  void still_working();

 private:
  [[nodiscard]] Request wanted() const { return {document_.state(), viewport_, document_.in_gesture()}; }
  void update();
  void start_if_needed();
  void land(FramePointer frame);

  const Document& document_;
  Viewport viewport_;
  FramePointer frame_;
  std::vector<Summary> runs_;
  Request running_;
  QTimer patience_;
  Task task_;
};

}  // namespace sigscope::ui
