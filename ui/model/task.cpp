#include "ui/model/task.hpp"

#include <QThreadPool>

#include "ui/model/frame.hpp"

namespace sigscope::ui {

Task::Task() : thread_(new QThreadPool(this)) {
  thread_->setMaxThreadCount(1);
  thread_->setExpiryTimeout(-1);  // The engine keeps scratch memory per thread.
}

Task::~Task() {
  cancel();
  thread_->waitForDone();
}

void Task::start(Work work, Completion completion) {
  running_ = true;
  cancelled_ = false;
  fraction_ = 0;
  thread_->start([this, work = std::move(work), completion = std::move(completion)] {
    std::optional<Error> failure;
    try {
      work([this](double fraction) {
        fraction_ = fraction;
        return !cancelled_;
      });
    } catch (const std::exception&) {
      failure = current_error();
    }
    QMetaObject::invokeMethod(
        this,
        [this, completion, failure] {
          running_ = false;
          completion(failure);
        },
        Qt::QueuedConnection);
  });
}

}  // namespace sigscope::ui
