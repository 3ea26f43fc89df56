#pragma once

#include <QWidget>

#include "ui/plot/chart_data.hpp"

namespace sigscope::ui {

/// A line plot of series of any length. It keeps the plotting library, which is slow to compile, to itself.
class Chart : public QWidget {
  Q_OBJECT

 public:
  Chart(const QString& name, const QString& description);

  void show_data(ChartData data);
  [[nodiscard]] const ChartData& data() const;
  /// Lets the wheel zoom along x, a drag pan, and a double click undo both.
  void allow_zoom();
  void forget_zoom();
  /// Follows the zoom of another chart with the same x.
  void zoom_with(const Chart& other);

 signals:
  void point_clicked(int series, int point);
  /// It is -1 when the mouse is near none.
  void point_hovered(int point);
  /// Along x; empty for all of it.
  void zoomed(const std::optional<sigscope::ui::Span>& span);

 private:
  class Lines;
  Lines* lines_;
};

}  // namespace sigscope::ui
