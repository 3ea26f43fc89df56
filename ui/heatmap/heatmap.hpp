#pragma once

#include <optional>

#include "ui/heatmap/heatmap_plot.hpp"

namespace sigscope::ui {

/// Turns the mouse and the keys into changes of the zoom, the crosshair and the selection.
class Heatmap : public HeatmapPlot {
 public:
  explicit Heatmap(Workbench& bench);

  /// Makes a plain drag select, as one with Shift or the right button always does.
  void set_selecting(bool selecting) { is_selecting_ = selecting; }
  /// About the crosshair, or else the middle.
  void zoom_by(double factor);

 protected:
  bool event(QEvent* event) override;
  void mousePressEvent(QMouseEvent* event) override;
  void mouseMoveEvent(QMouseEvent* event) override;
  void mouseReleaseEvent(QMouseEvent* event) override;
  void mouseDoubleClickEvent(QMouseEvent* event) override;
  void wheelEvent(QWheelEvent* event) override;
  void keyPressEvent(QKeyEvent* event) override;
  void leaveEvent(QEvent* event) override;

 private:
  struct Press {
    QPointF pixel;
    ByRole<double> position;
    bool selects = false;
    bool has_moved = false;
  };

  void show_area(const Area& area);
  void zoom(const ByRole<double>& factors, const ByRole<double>& about);
  void hover(const QPointF& pixel);
  void toggle_pin(const QPointF& pixel);
  void step_crosshair(const Entry& steps);

  bool is_selecting_ = false;
  std::optional<Press> press_;
  std::optional<ByRole<double>> pin_before_click_;
};

}  // namespace sigscope::ui
