#include "ui/model/task.hpp"

#include <sys/resource.h>

#include <atomic>
#include <new>
#include <utility>

#include "sigscope/text.hpp"

namespace sigscope::ui {

struct Task::Order {
  std::function<void(const Progress&)> work;
  std::function<void(const std::optional<Error>&)> done;
  Clock::time_point start;
  std::atomic<bool> is_cancelled = false;
  std::atomic<double> fraction = 0;
  std::optional<Error> failure{};
  std::atomic<bool> has_ended = false;
};

Task::Task(Jobs& jobs, QString activity) : jobs_(jobs), activity_(std::move(activity)) {
  jobs_.tasks_.push_back(this);
  connect(this, &Task::work_ended, this, &Task::deliver, Qt::QueuedConnection);
}

Task::~Task() {
  std::erase(jobs_.tasks_, this);
  cancel();
  {
    const std::scoped_lock lock(mutex_);
    is_closing_ = true;
  }
  wake_.notify_one();
  if (thread_.joinable()) {
    thread_.join();
  }
}

void Task::enqueue(std::function<void(const Progress&)> work,
                   std::function<void(const std::optional<Error>&)> done, Clock::duration delay) {
  abandon();
  current_ = std::make_shared<Order>();
  current_->work = std::move(work);
  current_->done = std::move(done);
  current_->start = Clock::now() + delay;
  // Before the thread has it, so that a listener who cancels is always in time.
  emit jobs_.started();
  {
    const std::scoped_lock lock(mutex_);
    waiting_ = current_;
  }
  wake_.notify_one();
  if (!thread_.joinable()) {
    thread_ = std::thread(&Task::serve, this);
  }
}

void Task::abandon() {
  cancel();
  current_.reset();
}

void Task::cancel() {
  if (current_) {
    current_->is_cancelled = true;
  }
}

double Task::fraction_done() const {
  return current_ ? current_->fraction.load() : 0;
}

Task::Clock::duration Task::elapsed() const {
  return current_ ? Clock::now() - current_->start : Clock::duration();
}

std::shared_ptr<Task::Order> Task::next_order() {
  std::unique_lock lock(mutex_);
  while (!is_closing_) {
    if (!waiting_) {
      wake_.wait(lock);
    } else if (const Clock::time_point start = waiting_->start; Clock::now() < start) {
      wake_.wait_until(lock, start);
    } else {
      return std::exchange(waiting_, nullptr);
    }
  }
  return nullptr;
}

void Task::serve() {
  // On Linux this is the thread's own, and passes to the engine's. The window then stays quick when they fill
  // every core.
  constexpr int kNiceness = 5;
  setpriority(PRIO_PROCESS, 0, getpriority(PRIO_PROCESS, 0) + kNiceness);
  while (const std::shared_ptr<Order> order = next_order()) {
    const Progress progress = [&order](double fraction) {
      order->fraction = fraction;
      return !order->is_cancelled;
    };
    try {
      throw_if_cancelled(progress, 0);
      order->work(progress);
    } catch (const std::exception&) {
      order->failure = current_error();
    }
    order->has_ended = true;
    emit work_ended(QPrivateSignal());
  }
}

void Task::deliver() {
  if (current_ && current_->has_ended) {
    const std::shared_ptr<Order> order = std::exchange(current_, nullptr);
    order->done(order->failure);
  }
}

Error current_error() {
  try {
    throw;
  } catch (const Error& error) {
    return error;
  } catch (const std::bad_alloc& error) {
    return {ErrorKind::kTooLarge, out_of_memory_message(error) + "; lower the order, or use shorter paths"};
  } catch (const std::exception& error) {
    return {ErrorKind::kBadInput, error.what()};
  }
}

}  // namespace sigscope::ui
