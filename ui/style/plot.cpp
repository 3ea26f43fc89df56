#include "ui/style/plot.hpp"

#include "ui/style/theme.hpp"

namespace sigscope::ui {
namespace {

class PaintedLayer : public QCPLayerable {
 public:
  PaintedLayer(QCustomPlot* plot, const QString& layer, std::function<void(QPainter&)> paint)
      : QCPLayerable(plot, layer), paint_(std::move(paint)) {}

 protected:
  [[nodiscard]] QRect clipRect() const override { return parentPlot()->axisRect()->rect(); }
  void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
    painter->setRenderHint(QPainter::Antialiasing);
  }
  void draw(QCPPainter* painter) override { paint_(*painter); }

 private:
  std::function<void(QPainter&)> paint_;
};

}  // namespace

Plot::Plot() {
  setMinimumSize(240, 200);
  setLocale(QLocale::c());
  setInteractions(QCP::iRangeDrag | QCP::iRangeZoom);
  for (QCPAxis* axis : {xAxis, yAxis}) {
    style_axis(axis);
  }
  // Owned by the plot, as its children.
  new PaintedLayer(this, QStringLiteral("main"), [this](QPainter& painter) { paint_contents(painter); });
  new PaintedLayer(this, QStringLiteral("overlay"), [this](QPainter& painter) { paint_overlay(painter); });
}

void Plot::style_axis(QCPAxis* axis) {
  QFont small = QApplication::font();
  small.setPointSizeF(0.9 * small.pointSizeF());
  axis->setTickLabelFont(small);
  axis->setLabelFont(QApplication::font());
  axis->setTickLabelColor(kFaintInk);
  axis->setLabelColor(kFaintInk);
  axis->setBasePen(QPen(kRule));
  axis->setTickPen(QPen(kRule));
  axis->setTickLength(0, 4);
  axis->setSubTicks(false);
  axis->setNumberFormat(QStringLiteral("g"));
  axis->setNumberPrecision(9);
  axis->grid()->setPen(QPen(QColor(0xee, 0xf0, 0xf4)));
  axis->grid()->setZeroLinePen(QPen(kRule));
}

}  // namespace sigscope::ui
