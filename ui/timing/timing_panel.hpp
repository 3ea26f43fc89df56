#pragma once

#include <array>

#include "ui/model/workbench.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

/// What the latest solve cost, and how that compares with recent ones of about its size on the same device.
class TimingPanel : public Panel {
  Q_OBJECT

 public:
  explicit TimingPanel(Workbench& bench);

 private:
  QWidget* latest_page();
  void show_runs(const std::vector<Summary>& runs);

  QLabel* device_;
  std::array<QLabel*, kPhases.size()> phases_{};
  QLabel* total_;
  QLabel* median_;
  QLabel* slow_;
  QLabel* rate_;
  QLabel* memory_;
  QWidget* chart_;
};

}  // namespace sigscope::ui
