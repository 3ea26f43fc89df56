#pragma once

#include <QWidget>

#include "ui/model/task.hpp"
#include "ui/style/dialogs.hpp"

namespace sigscope::ui {

/// Runs `work` on a task that does one kind of thing with files, and tells the user if it fails. It never
/// takes the place of earlier work, which would be lost.
template <class Work, class Done>
void run_file_work(QWidget& window, Task& task, Work work, Done on_success) {
  if (task.is_running()) {
    report(window, QObject::tr("%1 must wait").arg(task.activity()),
           QObject::tr("The last file is still being worked on."));
    return;
  }
  task.submit(std::move(work), [&window, &task, on_success = std::move(on_success)](auto outcome) {
    if (!outcome.failure) {
      on_success(std::move(outcome.value));
    } else if (!outcome.was_cancelled()) {
      report(window, QObject::tr("%1 failed").arg(task.activity()),
             QString::fromStdString(outcome.failure->what()));
    }
  });
}

}  // namespace sigscope::ui
