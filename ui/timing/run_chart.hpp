#pragma once

#include <QWidget>
#include <vector>

#include "sigscope/summary.hpp"

namespace sigscope::ui {

QColor colour_of(Phase phase);

/// A bar for each recent run, stacked by phase.
class RunChart : public QWidget {
 public:
  /// `runs` must outlive the chart.
  explicit RunChart(const std::vector<Summary>& runs);

 protected:
  void paintEvent(QPaintEvent* event) override;

 private:
  const std::vector<Summary>& runs_;
};

}  // namespace sigscope::ui
