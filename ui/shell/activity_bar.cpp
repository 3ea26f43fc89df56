#include "ui/shell/activity_bar.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <QProgressBar>
#include <QToolButton>
#include <algorithm>
#include <utility>

#include "sigscope/text.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

constexpr std::chrono::milliseconds kLongWork{400};
constexpr int kSteps = 1000;

}  // namespace

ActivityBar::ActivityBar(const Jobs& jobs)
    : jobs_(jobs), activity_(plain_label({}, TextStyle::kFaint)), progress_(new QProgressBar) {
  activity_->setObjectName(QStringLiteral("activity"));
  progress_->setAccessibleName(tr("Progress"));
  progress_->setTextVisible(false);
  progress_->setFixedSize(140, 7);
  auto* cancel = new QToolButton;
  cancel->setObjectName(QStringLiteral("cancel"));
  cancel->setText(tr("Cancel"));
  cancel->setFixedHeight(fontMetrics().height() + 4);
  auto* row = new QHBoxLayout(this);
  row->setContentsMargins({});
  row->addWidget(activity_);
  row->addWidget(progress_);
  row->addWidget(cancel);
  hide();

  ticker_.setInterval(100);
  connect(&ticker_, &QTimer::timeout, this, &ActivityBar::refresh);
  connect(&jobs, &Jobs::started, this, [this] {
    if (!ticker_.isActive()) {
      ticker_.start();
    }
  });
  connect(cancel, &QToolButton::clicked, this, [this] {
    if (Task* task = task_to_show()) {
      task->cancel();
    }
  });
}

Task* ActivityBar::task_to_show() const {
  Task* latest = nullptr;
  for (Task* task : jobs_.tasks()) {
    if (!task->activity().isEmpty() && task->elapsed() > kLongWork &&
        (latest == nullptr || task->elapsed() < latest->elapsed())) {
      latest = task;
    }
  }
  return latest;
}

void ActivityBar::refresh() {
  const Task* task = task_to_show();
  setVisible(task != nullptr);
  if (task != nullptr) {
    time_left_ = std::exchange(shown_, task) == task ? time_left_ : TimeLeft();
    const std::optional<double> left = time_left_.at(task->fraction_done());
    activity_->setText(task->activity() + "…" +
                       (left ? tr(" %1 left").arg(QString::fromStdString(format_duration(*left))) : ""));
    // Work that cannot tell how far it is shows a bar that just moves.
    progress_->setMaximum(task->fraction_done() > 0 ? kSteps : 0);
    progress_->setValue(static_cast<int>(kSteps * task->fraction_done()));
  }
  if (std::ranges::none_of(jobs_.tasks(), &Task::is_running)) {
    ticker_.stop();
  }
}

}  // namespace sigscope::ui
