#pragma once

#include <QTimer>
#include <QWidget>

#include "sigscope/time_left.hpp"
#include "ui/model/task.hpp"

class QLabel;
class QProgressBar;

namespace sigscope::ui {

/// The progress of whatever long work began last, with a button that cancels it. Hidden while there is none.
class ActivityBar : public QWidget {
  Q_OBJECT

 public:
  explicit ActivityBar(const Jobs& jobs);

 private:
  [[nodiscard]] Task* task_to_show() const;
  void refresh();

  const Jobs& jobs_;
  QLabel* activity_;
  QProgressBar* progress_;
  QTimer ticker_;
  const Task* shown_ = nullptr;
  TimeLeft time_left_;
};

}  // namespace sigscope::ui
