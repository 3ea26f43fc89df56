#pragma once

#include "ui/model/workbench.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

class Chart;

/// Every channel of X and Y against time, each in a lane of its own.
class ChannelsPanel : public Panel {
  Q_OBJECT

 public:
  ChannelsPanel(Workbench& bench, QAction* transformed);

  [[nodiscard]] bool is_behind() const override { return task_.is_running(); }

 protected:
  void on_show_changed() override { refresh(); }
  void resizeEvent(QResizeEvent* event) override;

 private:
  void refresh();

  const Workbench& bench_;
  Chart* chart_;
  ByRole<PathPointer> paths_;
  int lanes_ = 0;
  int subject_ = 0;
  Task task_;
};

}  // namespace sigscope::ui
