#pragma once

#include <QWidget>
#include <array>

#include "ui/model/live_solver.hpp"

class QLabel;

namespace sigscope::ui {

/// What the latest solve cost, and how that compares with recent ones of about its size on the same device.
class TimingPanel : public QWidget {
  Q_OBJECT

 public:
  explicit TimingPanel(const LiveSolver& solver);

 private:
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
