#pragma once

#include "ui/model/workbench.hpp"
#include "ui/plot/plot.hpp"

namespace sigscope::ui {

/// Labels against predictions, with a last row for paths that have no label. A click on a cell selects its
/// paths.
class ConfusionPlot : public Plot {
 public:
  explicit ConfusionPlot(Workbench& bench);

 protected:
  void prepare() override;
  void paint_contents(QPainter& painter) override;
  void paint_margins(QPainter& painter) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;

 private:
  using Cell = ConfusedPaths::Cell;

  void follow_classification();
  [[nodiscard]] QString name_of_row(int row) const;
  [[nodiscard]] QRectF area_of(const Cell& cell) const;
  /// Null if there are none.
  [[nodiscard]] const std::pair<const Cell, Members>* cell_under(const QPointF& pixel) const;

  Workbench& bench_;
  std::pair<PoolPointer, std::shared_ptr<const Classification>> shown_;
  ConfusedPaths matrix_;
};

}  // namespace sigscope::ui
