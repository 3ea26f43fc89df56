#pragma once

#include <QObject>
#include <QString>
#include <chrono>
#include <condition_variable>
#include <functional>
#include <memory>
#include <mutex>
#include <optional>
#include <thread>
#include <vector>

#include "sigscope/summary.hpp"

namespace sigscope::ui {

class Task;

/// Knows a window's tasks, so that any of them can be shown and cancelled. It must outlive them.
class Jobs : public QObject {
  Q_OBJECT

 public:
  [[nodiscard]] const std::vector<Task*>& tasks() const { return tasks_; }

 signals:
  void started();

 private:
  friend class Task;
  std::vector<Task*> tasks_;
};

template <class Value>
struct Outcome {
  Value value{};
  std::optional<Error> failure{};  ///< What the work threw.

  [[nodiscard]] bool was_cancelled() const { return failure && failure->kind() == ErrorKind::kCancelled; }
};

/// Runs one piece of work at a time off the GUI thread. Destroying it cancels the work and waits for it.
class Task : public QObject {
  Q_OBJECT

 public:
  using Clock = std::chrono::steady_clock;

  /// `activity` names the work for the user; without one it is never shown.
  explicit Task(Jobs& jobs, QString activity = {});
  ~Task() override;

  /// Abandons any earlier work. After `delay`, calls `work(progress)` on the task's thread, and then
  /// `done(outcome)` on the GUI thread.
  template <class Work, class Done>
  void submit(Work work, Done done, Clock::duration delay = {}) {
    const auto outcome = std::make_shared<Outcome<std::invoke_result_t<Work, const Progress&>>>();
    enqueue([outcome, work = std::move(work)](const Progress& progress) { outcome->value = work(progress); },
            [outcome, done = std::move(done)](const std::optional<Error>& failure) {
              outcome->failure = failure;
              done(std::move(*outcome));
            },
            delay);
  }
  /// Cancels the work, whose `done` is then never called.
  void abandon();
  /// Cancels the work on the user's behalf, which its `done` is told.
  void cancel();

  [[nodiscard]] bool is_running() const { return current_ != nullptr; }
  [[nodiscard]] const QString& activity() const { return activity_; }
  /// These two are 0 when it is not running.
  [[nodiscard]] double fraction_done() const;
  [[nodiscard]] Clock::duration elapsed() const;

 signals:
  void work_ended(QPrivateSignal);

 private:
  struct Order;

  void enqueue(std::function<void(const Progress&)> work,
               std::function<void(const std::optional<Error>&)> done, Clock::duration delay);
  std::shared_ptr<Order> next_order();
  void serve();
  void deliver();

  Jobs& jobs_;
  QString activity_;
  std::shared_ptr<Order> current_;

  // Standard primitives, which a thread sanitizer can see into as it cannot into Qt's.
  std::mutex mutex_;
  std::condition_variable wake_;
  std::shared_ptr<Order> waiting_;
  bool is_closing_ = false;
  std::thread thread_;
};

/// The exception being handled, as an `Error`.
Error current_error();

}  // namespace sigscope::ui
