#pragma once

#include <QProxyStyle>

namespace sigscope::ui {

/// Fusion, flattened, in the colours of whichever theme is on. A style sheet would do the same in fewer
/// lines, but takes a tenth of a second to change and slows every repaint.
///
/// A frame with a "severity" property of "note", "warning" or "error" is a rounded box in that colour.
class WidgetStyle : public QProxyStyle {
 public:
  WidgetStyle() : QProxyStyle(QStringLiteral("Fusion")) {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override;
  void drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                   const QWidget* widget) const override;
  void drawComplexControl(ComplexControl control, const QStyleOptionComplex* option, QPainter* painter,
                          const QWidget* widget) const override;
  int pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const override;
  int styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                QStyleHintReturn* data) const override;
  QSize sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                         const QWidget* widget) const override;
};

}  // namespace sigscope::ui
