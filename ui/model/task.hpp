#pragma once

#include <QObject>
#include <atomic>
#include <functional>
#include <optional>

#include "sigscope/summary.hpp"

class QThreadPool;

namespace sigscope::ui {

/// Runs one piece of work at a time off the GUI thread. Destroying it cancels the work and waits for it.
class Task : public QObject {
  Q_OBJECT

 public:
  using Work = std::function<void(const Progress&)>;
  /// Called on the GUI thread with what the work threw, if anything.
  using Completion = std::function<void(const std::optional<Error>&)>;

  Task();
  ~Task() override;

  /// Only when it is not running.
  void start(Work work, Completion completion);
  void cancel() { cancelled_ = true; }
  [[nodiscard]] bool is_running() const { return running_; }
  [[nodiscard]] double fraction_done() const { return fraction_; }

 private:
  QThreadPool* thread_;
  bool running_ = false;
  std::atomic<bool> cancelled_ = false;
  std::atomic<double> fraction_ = 0;
};

}  // namespace sigscope::ui
