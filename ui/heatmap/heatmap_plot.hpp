#pragma once

#include "ui/model/workbench.hpp"
#include "ui/plot/plot.hpp"

namespace sigscope::ui {

/// Draws the frame's layer, with X running down and Y across as in the matrix, and tells the solver its size.
class HeatmapPlot : public Plot {
 public:
  explicit HeatmapPlot(Workbench& bench);

 protected:
  /// Null unless it has a layer.
  [[nodiscard]] const Frame* frame() const;
  /// These need a frame.
  [[nodiscard]] Area shown() const { return frame()->confined(bench_.view.state().zoom); }
  [[nodiscard]] ByRole<double> position_under(const QPointF& pixel) const;

  void prepare() override;
  void paint_contents(QPainter& painter) override;
  [[nodiscard]] QRect opaque_area() const override {
    return frame() != nullptr ? axisRect()->rect().adjusted(2, 2, -2, -2) : QRect();
  }
  void paint_margins(QPainter& painter) override;
  void resizeEvent(QResizeEvent* event) override;

  Workbench& bench_;
  /// While it is being dragged out. Its statistics would take room, and so move the grid under the mouse.
  std::optional<Area> draft_selection_;

 private:
  /// All that the axes and the colour bar depend on.
  struct Legend {
    Area area;
    ColourScale scale;
    bool is_all_finite = true;
    ByRole<PathPointer> clocks;

    bool operator==(const Legend&) const = default;
  };

  void refresh();
  [[nodiscard]] QCPAxis* axis_of(Role role) const { return role == Role::kX ? yAxis : xAxis; }
  void label_axis(Role role);
  void fit_margins();

  std::optional<Legend> legend_;
  bool is_stale_ = false;
};

}  // namespace sigscope::ui
