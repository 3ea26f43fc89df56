#include "ui/plot/plot.hpp"

#include <functional>

#include "ui/plot/recording.hpp"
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

/// Takes an axis's text away for as long as it lives. Hiding the axis would hide its grid too.
class HiddenAxisText {
 public:
  HiddenAxisText(QCPAxis& axis, bool hides)
      : axis_(axis), label_(axis.label()), has_tick_labels_(axis.tickLabels()) {
    if (hides) {
      axis.setLabel({});
      axis.setTickLabels(false);
    }
  }
  HiddenAxisText(const HiddenAxisText&) = delete;
  HiddenAxisText& operator=(const HiddenAxisText&) = delete;
  ~HiddenAxisText() {
    axis_.setLabel(label_);
    axis_.setTickLabels(has_tick_labels_);
  }

 private:
  QCPAxis& axis_;
  QString label_;
  bool has_tick_labels_;
};

/// A single date gives no scale, so it gives way to the outermost two of a finer step, if those are far
/// apart.
QMap<double, QString> dates_for_axis(const Span& span, double most, UtcOffsets offsets) {
  QMap<double, QString> ticks = date_ticks(span, most, offsets);
  if (ticks.size() < 2) {
    const QMap<double, QString> finer = date_ticks(span, 2 * most, offsets);
    if (!finer.isEmpty() && finer.lastKey() - finer.firstKey() >= span.size() / most) {
      ticks = {{finer.firstKey(), finer.first()}, {finer.lastKey(), finer.last()}};
    }
  }
  return ticks;
}

}  // namespace

Plot::Plot(const QString& name, const QString& description) {
  setObjectName(name);
  setAccessibleName(description);
  setMinimumSize(160, 90);
  setLocale(QLocale::c());
  setAttribute(Qt::WA_OpaquePaintEvent);

  axisRect()->setAutoMargins(QCP::msNone);
  for (QCPAxis* axis : {xAxis, yAxis}) {
    axis->setTickLength(0, 4);
    axis->setTickLabelPadding(3);
    axis->setLabelPadding(2);
    axis->setSubTicks(false);
    axis->setNumberFormat(QStringLiteral("g"));
    axis->setNumberPrecision(9);
  }
  new PaintedLayer(this, [this](QPainter& painter) { paint_contents(painter); });  // The plot owns it.
}

QFont Plot::text_font() const {
  return figure_style_ != nullptr ? font_for_figure(figure_style_->family) : QApplication::font();
}

QFont Plot::small_font() const {
  QFont small = text_font();
  small.setPointSizeF(0.9 * small.pointSizeF());
  return small;
}

void Plot::set_margins(double left_digits, double right_digits, double bottom_lines) {
  const QFontMetricsF metrics(QApplication::font());
  const auto digits = [&](double count) { return qRound(count * metrics.horizontalAdvance('0')); };
  axisRect()->setMargins({digits(left_digits), border_ > 0 ? border_ + 4 : 12, digits(right_digits) + border_,
                          qRound(bottom_lines * metrics.height()) + 6});
  updateLayout();
}

void Plot::style_axes() {
  // The screen's greys would be lost in print.
  const QColor text = figure_style_ != nullptr ? theme().ink : theme().faint_ink;
  const QPen line(figure_style_ != nullptr ? theme().faint_ink : theme().rule);
  for (QCPAxis* axis : {xAxis, yAxis}) {
    axis->setTickLabelFont(small_font());
    axis->setLabelFont(text_font());
    axis->setTickLabelColor(text);
    axis->setLabelColor(text);
    axis->setBasePen(line);
    axis->setTickPen(line);
    axis->grid()->setPen(QPen(theme().grid));
    axis->grid()->setZeroLinePen(QPen(theme().rule));
  }
}

QSharedPointer<QCPAxisTicker> Plot::ticker_for(const Span& span, bool dates, int pixels, int pitch,
                                               UtcOffsets offsets) {
  if (dates) {
    // Not the library's ticker, which places its ticks in the desktop's time zone whatever it labels them in.
    return text_ticker(dates_for_axis(span, std::clamp(pixels / (0.9 * pitch), 2.5, 10.0), offsets));
  }
  auto ticker = QSharedPointer<QCPAxisTicker>::create();
  ticker->setTickCount(std::clamp(pixels / pitch, 3, 8));
  return ticker;
}

QSharedPointer<QCPAxisTicker> Plot::text_ticker(const QMap<double, QString>& ticks) {
  const auto ticker = QSharedPointer<QCPAxisTickerText>::create();
  ticker->setTicks(ticks);
  return ticker;
}

void Plot::paint_notice(QPainter& painter, const QString& text) const {
  painter.setFont(text_font());
  painter.setPen(theme().faint_ink);
  painter.drawText(rect().adjusted(24, 4, -24, -4), Qt::AlignCenter | Qt::TextWordWrap, text);
}

void Plot::paint_prepared(QCPPainter& painter, bool with_margins) {
  for (const QRect& part : QRegion(rect()) - opaque_area()) {
    painter.fillRect(part, theme().paper);
  }
  {
    const HiddenAxisText across(*xAxis, !with_margins);
    const HiddenAxisText up(*yAxis, !with_margins);
    draw(&painter);
  }
  if (border_ > 0) {
    painter.save();
    paint_border(painter);
    painter.restore();
  }
  if (with_margins) {
    painter.save();
    paint_margins(painter);
    painter.restore();
  }
}

void Plot::take_size(const QSize& size) {
  QResizeEvent event(size, this->size());
  resize(size);
  resizeEvent(&event);  // A hidden widget is sent none, and nor is one that had the size already.
}

void Plot::relabel(QCPAxis& axis, const QString& label) {
  if (label.isEmpty() || !axis.visible()) {
    return;
  }
  if (axis.label().isEmpty()) {
    const int line = QFontMetrics(text_font()).height();
    axisRect()->setMargins(axisRect()->margins() +
                           (&axis == xAxis ? QMargins(0, 0, 0, line) : QMargins(line, 0, 0, 0)));
  }
  axis.setLabel(label);
}

bool Plot::paint_for_figure(QCPPainter& painter, const PlotStyle& style) {
  constexpr int kLeastContents = 24;
  const QSize usual = size();
  const QSize least = minimumSize();
  figure_style_ = &style;
  setMinimumSize(0, 0);
  take_size(style.size);
  style_axes();
  prepare();

  const QMargins margins = axisRect()->margins();
  const std::pair labels(xAxis->label(), yAxis->label());
  relabel(*xAxis, style.x_label);
  relabel(*yAxis, style.y_label);
  updateLayout();
  const bool has_room = std::min(axisRect()->width(), axisRect()->height()) >= kLeastContents;
  if (has_room) {
    paint_prepared(painter, true);
  }
  xAxis->setLabel(labels.first);
  yAxis->setLabel(labels.second);
  axisRect()->setMargins(margins);

  figure_style_ = nullptr;
  take_size(usual);
  setMinimumSize(least);
  update();
  return has_room;
}

void Plot::paintEvent(QPaintEvent* event) {
  setBufferDevicePixelRatio(
      devicePixelRatioF());  // Of the cached tick labels, on whichever screen it is now.
  QCPPainter painter(this);
  style_axes();
  prepare();
  paint_prepared(painter, event->rect() != contents_area());
}

void Plot::resizeEvent(QResizeEvent* /*event*/) {
  setViewport(rect());
  updateLayout();
}

}  // namespace sigscope::ui
