#pragma once

#include <QWidget>
#include <optional>

#include "ui/model/live_solver.hpp"

class QLabel;

namespace sigscope::ui {

class Heatmap;

/// The heatmap and its read-out.
class HeatmapPanel : public QWidget {
  Q_OBJECT

 public:
  explicit HeatmapPanel(LiveSolver& solver);

 signals:
  /// The fractional point numbers, on the paths as given, that the node under the cursor stands for.
  void pointed_at(const std::optional<sigscope::ui::ByRole<double>>& positions);

 private:
  void show_reading();

  const LiveSolver& solver_;
  Heatmap* heatmap_;
  QLabel* read_out_;
};

}  // namespace sigscope::ui
