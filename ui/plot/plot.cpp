#include "ui/plot/plot.hpp"

#include <functional>

#include "ui/style/theme.hpp"

namespace sigscope::ui {
namespace {

class PaintedLayer : public QCPLayerable {
 public:
  PaintedLayer(QCustomPlot* plot, std::function<void(QPainter&)> paint)
      : QCPLayerable(plot, QStringLiteral("main")), paint_(std::move(paint)) {}

 protected:
  [[nodiscard]] QRect clipRect() const override { return parentPlot()->axisRect()->rect(); }
  void applyDefaultAntialiasingHint(QCPPainter* painter) const override {
    painter->setRenderHint(QPainter::Antialiasing);
  }
  void draw(QCPPainter* painter) override {
    paint_(*painter);
    // Qt writes no clipping to an SVG file, so what spills over the axes is covered up.
    if (painter->modes().testFlag(QCPPainter::pmVectorized)) {
      painter->setClipping(false);
      painter->setRenderHint(QPainter::Antialiasing, false);
      for (const QRect& margin : QRegion(parentPlot()->rect()) - clipRect().translated(0, -1)) {
        painter->fillRect(margin, theme().paper);
      }
    }
  }

 private:
  std::function<void(QPainter&)> paint_;
};

}  // namespace

Plot::Plot(const QString& name, const QString& description) {
  setObjectName(name);
  setAccessibleName(description);
  setMinimumSize(160, 90);
  setLocale(QLocale::c());
  setAttribute(Qt::WA_OpaquePaintEvent);

  axisRect()->setAutoMargins(QCP::msNone);
  for (QCPAxis* axis : {xAxis, yAxis}) {
    axis->setTickLabelFont(small_font());
    axis->setLabelFont(QApplication::font());
    axis->setTickLength(0, 4);
    axis->setTickLabelPadding(3);
    axis->setLabelPadding(2);
    axis->setSubTicks(false);
    axis->setNumberFormat(QStringLiteral("g"));
    axis->setNumberPrecision(9);
  }
  new PaintedLayer(this, [this](QPainter& painter) { paint_contents(painter); });  // The plot owns it.
}

QFont Plot::small_font() const {
  QFont small = QApplication::font(this);
  small.setPointSizeF(0.9 * small.pointSizeF());
  return small;
}

void Plot::set_margins(double left_digits, double right_digits, double bottom_lines) {
  const QFontMetricsF metrics(QApplication::font());
  const auto digits = [&](double count) { return qRound(count * metrics.horizontalAdvance('0')); };
  axisRect()->setMargins(
      {digits(left_digits), 12, digits(right_digits), qRound(bottom_lines * metrics.height()) + 6});
  updateLayout();
}

void Plot::style_axes() {
  for (QCPAxis* axis : {xAxis, yAxis}) {
    axis->setTickLabelColor(theme().faint_ink);
    axis->setLabelColor(theme().faint_ink);
    axis->setBasePen(QPen(theme().rule));
    axis->setTickPen(QPen(theme().rule));
    axis->grid()->setPen(QPen(theme().grid));
    axis->grid()->setZeroLinePen(QPen(theme().rule));
  }
}

QSharedPointer<QCPAxisTicker> Plot::ticker_for(const Span& span, bool dates, int pixels, int pitch) {
  constexpr double kDay = 86400;
  auto ticker = QSharedPointer<QCPAxisTicker>::create();
  if (dates) {
    const auto dated = QSharedPointer<QCPAxisTickerDateTime>::create();
    dated->setDateTimeSpec(Qt::UTC);
    const char* within_days = span.size() > 600 ? "MM-dd hh:mm" : "hh:mm:ss.zzz";
    const char* within_years = span.size() > 6 * kDay ? "yyyy-MM-dd" : within_days;
    dated->setDateTimeFormat(span.size() > 3000 * kDay ? "yyyy" : within_years);
    ticker = dated;
  }
  ticker->setTickCount(std::clamp(pixels / pitch, dates ? 2 : 3, 8));
  return ticker;
}

void Plot::paint_notice(QPainter& painter, const QString& text) const {
  painter.setFont(QApplication::font());
  painter.setPen(theme().faint_ink);
  painter.drawText(rect().adjusted(24, 4, -24, -4), Qt::AlignCenter | Qt::TextWordWrap, text);
}

void Plot::paint_onto(QCPPainter& painter, bool with_margins) {
  style_axes();
  prepare();
  for (const QRect& part : QRegion(rect()) - opaque_area()) {
    painter.fillRect(part, theme().paper);
  }
  layer(QStringLiteral("axes"))->setVisible(with_margins);
  draw(&painter);
  if (with_margins) {
    painter.save();
    paint_margins(painter);
    painter.restore();
  }
}

void Plot::paintEvent(QPaintEvent* event) {
  setBufferDevicePixelRatio(
      devicePixelRatioF());  // Of the cached tick labels, on whichever screen it is now.
  QCPPainter painter(this);
  paint_onto(painter, event->rect() != contents_area());
}

void Plot::resizeEvent(QResizeEvent* /*event*/) {
  setViewport(rect());
  updateLayout();
}

}  // namespace sigscope::ui
