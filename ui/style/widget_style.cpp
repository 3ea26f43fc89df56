#include "ui/style/widget_style.hpp"

#include <QPainter>
#include <QStyleOption>
#include <QWidget>

#include "ui/style/theme.hpp"

namespace sigscope::ui {
namespace {

constexpr int kMenuArrowPixels = 12;

void paint_box(QPainter& painter, const QRect& area, const QColor& fill, const QColor& outline) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(outline);
  painter.setBrush(fill);
  painter.drawRoundedRect(QRectF(area).adjusted(0.5, 0.5, -0.5, -0.5), 3.5, 3.5);
  painter.restore();
}

/// `corners` are shares of the area's size.
void paint_stroke(QPainter& painter, const QRect& area, const QPolygonF& corners, const QColor& colour) {
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(colour, 1.6, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.drawPolyline(QTransform(area.width(), 0, 0, area.height(), area.left(), area.top()).map(corners));
  painter.restore();
}

void paint_check_box(QPainter& painter, const QStyleOption& option) {
  const bool is_on = option.state.testFlag(QStyle::State_On);
  const bool is_lit = option.state.testAnyFlags(QStyle::State_HasFocus | QStyle::State_MouseOver);
  paint_box(painter, option.rect, is_on ? theme().accent : theme().paper,
            is_on || is_lit ? theme().accent : theme().disabled_ink);
  if (is_on) {
    paint_stroke(painter, option.rect, QPolygonF({{0.26, 0.53}, {0.43, 0.7}, {0.75, 0.32}}), Qt::white);
  }
}

void paint_tool_button(QPainter& painter, const QStyleOption& option) {
  if (option.state.testAnyFlags(QStyle::State_On | QStyle::State_Sunken)) {
    paint_box(painter, option.rect, theme().chosen, theme().accent);
  } else if (option.state.testFlag(QStyle::State_MouseOver) && option.state.testFlag(QStyle::State_Enabled)) {
    paint_box(painter, option.rect, theme().band, theme().rule);
  }
}

void paint_tab(QPainter& painter, const QStyleOption& option) {
  if (option.state.testFlag(QStyle::State_Selected)) {
    painter.fillRect(option.rect, theme().paper);
    painter.fillRect(QRect(option.rect.topLeft(), QSize(option.rect.width(), 2)), theme().accent);
  } else if (option.state.testFlag(QStyle::State_MouseOver)) {
    painter.fillRect(option.rect, theme().band);
  }
}

QColor colour_of_severity(const QString& severity) {
  if (severity == "note") {
    return theme().band;
  }
  return severity == "warning" ? theme().warning : theme().error;
}

bool has_menu_arrow(const QStyleOption* option) {
  const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
  return button != nullptr && button->features.testFlag(QStyleOptionToolButton::HasMenu) &&
         button->toolButtonStyle != Qt::ToolButtonIconOnly;
}

}  // namespace

void WidgetStyle::drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                                const QWidget* widget) const {
  const QRect& area = option->rect;
  switch (element) {
    case PE_IndicatorCheckBox:
      paint_check_box(*painter, *option);
      break;
    case PE_PanelButtonTool:
      paint_tool_button(*painter, *option);
      break;
    case PE_IndicatorDockWidgetResizeHandle:
      painter->fillRect(area, theme().rule);
      break;
    case PE_IndicatorToolBarSeparator:
      painter->fillRect(area.center().x(), area.top() + 5, 1, area.height() - 10, theme().rule);
      break;
    case PE_PanelStatusBar:
      painter->fillRect(area.left(), area.top(), area.width(), 1, theme().rule);
      break;
    case PE_PanelMenu:
    case PE_FrameMenu:
    case PE_FrameDockWidget:
      painter->save();  // A menu paints its current item with the brush that it is left.
      painter->setPen(theme().disabled_ink);
      painter->setBrush(element == PE_PanelMenu ? QBrush(theme().paper) : QBrush());
      painter->drawRect(area.adjusted(0, 0, -1, -1));
      painter->restore();
      break;
    case PE_FrameTabBarBase:
    case PE_FrameStatusBarItem:
      break;
    default:
      QProxyStyle::drawPrimitive(element, option, painter, widget);
  }
}

void WidgetStyle::drawControl(ControlElement element, const QStyleOption* option, QPainter* painter,
                              const QWidget* widget) const {
  const QRect& area = option->rect;
  if (element == CE_ShapedFrame && widget != nullptr && widget->property("severity").isValid()) {
    const QColor colour = colour_of_severity(widget->property("severity").toString());
    paint_box(*painter, widget->rect(), colour, colour);
    return;
  }
  switch (element) {
    case CE_ToolBar:
      painter->fillRect(area.left(), area.bottom(), area.width(), 1, theme().rule);
      break;
    case CE_Splitter:
      painter->fillRect(area, theme().rule);
      break;
    case CE_TabBarTabShape:
      paint_tab(*painter, *option);
      break;
    case CE_HeaderSection:
    case CE_HeaderEmptyArea:
      painter->fillRect(area, theme().window);
      break;
    default:
      QProxyStyle::drawControl(element, option, painter, widget);
  }
}

void WidgetStyle::drawComplexControl(ComplexControl control, const QStyleOptionComplex* option,
                                     QPainter* painter, const QWidget* widget) const {
  const auto* button = qstyleoption_cast<const QStyleOptionToolButton*>(option);
  if (control != CC_ToolButton || button == nullptr) {
    QProxyStyle::drawComplexControl(control, option, painter, widget);
    return;
  }
  if (button->icon.isNull()) {
    paint_box(*painter, option->rect, theme().paper,
              theme().rule);  // Bare text would not look like a button.
  }
  QStyleOptionToolButton plain = *button;
  plain.features.setFlag(QStyleOptionToolButton::HasMenu, false);
  QProxyStyle::drawComplexControl(control, &plain, painter, widget);
  if (has_menu_arrow(option)) {
    const QRect arrow(option->rect.right() - kMenuArrowPixels - 2, option->rect.center().y(), 7, 3);
    paint_stroke(*painter, arrow, QPolygonF({{0, 0}, {0.5, 1}, {1, 0}}), theme().faint_ink);
  }
}

int WidgetStyle::pixelMetric(PixelMetric metric, const QStyleOption* option, const QWidget* widget) const {
  switch (metric) {
    case PM_DockWidgetSeparatorExtent:
      return 1;
    case PM_ToolBarSeparatorExtent:
      return 13;
    case PM_ToolBarItemMargin:
    case PM_ToolBarItemSpacing:
      return 2;
    case PM_HeaderMargin:
      return 4;
    case PM_TabBarTabShiftVertical:
      return 0;
    default:
      return QProxyStyle::pixelMetric(metric, option, widget);
  }
}

int WidgetStyle::styleHint(StyleHint hint, const QStyleOption* option, const QWidget* widget,
                           QStyleHintReturn* data) const {
  return hint == SH_DialogButtonBox_ButtonsHaveIcons ? 0 : QProxyStyle::styleHint(hint, option, widget, data);
}

QSize WidgetStyle::sizeFromContents(ContentsType type, const QStyleOption* option, const QSize& size,
                                    const QWidget* widget) const {
  const QSize usual = QProxyStyle::sizeFromContents(type, option, size, widget);
  return type == CT_ToolButton ? usual + QSize(has_menu_arrow(option) ? kMenuArrowPixels : 2, 2) : usual;
}

}  // namespace sigscope::ui
