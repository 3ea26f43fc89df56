#include "ui/style/theme.hpp"

#include <QApplication>
#include <QFile>
#include <QIconEngine>
#include <QPainter>
#include <QPalette>
#include <QPixmapCache>
#include <QProxyStyle>
#include <QScopedValueRollback>
#include <QStyleOption>
#include <QSvgRenderer>

namespace sigscope::ui {
namespace {

const Theme kLight{.is_dark = false,
                   .x = 0x1f63d6,
                   .y = 0xd96200,
                   .ink = 0x1d2433,
                   .faint_ink = 0x5f697a,
                   .disabled_ink = 0x99a1af,
                   .paper = 0xffffff,
                   .window = 0xf7f8fa,
                   .band = 0xebeef3,
                   .rule = 0xd0d6df,
                   .grid = 0xeef0f4,
                   .chosen = 0xdbe6fa,
                   .accent = 0x4a6399,
                   .warning = 0xfdf0cf,
                   .error = 0xfbdcda,
                   .first = 0x5b3f8f,
                   .second = 0x14897b};
const Theme kDark{.is_dark = true,
                  .x = 0x6aa5ff,
                  .y = 0xff9a4d,
                  .ink = 0xe3e7ee,
                  .faint_ink = 0x9ca6b7,
                  .disabled_ink = 0x667082,
                  .paper = 0x15181e,
                  .window = 0x1e222a,
                  .band = 0x292e39,
                  .rule = 0x3c4452,
                  .grid = 0x232832,
                  .chosen = 0x2a3d60,
                  .accent = 0x5c7fc4,
                  .warning = 0x4a3c14,
                  .error = 0x5a2624,
                  .first = 0xb79cf0,
                  .second = 0x3cc7b5};

const Theme* current_theme = &kLight;

QPixmap rendered(const QString& name, const QSize& size) {
  QPixmap pixmap(size);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  QSvgRenderer(QStringLiteral(":/icons/%1.svg").arg(name)).render(&painter);
  return pixmap;
}

class TintedIcon : public QIconEngine {
 public:
  TintedIcon(QString name, Ink ink) : name_(std::move(name)), ink_(ink) {}

  [[nodiscard]] QIconEngine* clone() const override { return new TintedIcon(name_, ink_); }

  QPixmap pixmap(const QSize& size, QIcon::Mode mode, QIcon::State /*state*/) override {
    const QColor colour = mode == QIcon::Disabled ? theme().disabled_ink : theme().*ink_;
    const int side = std::min(size.width(), size.height());
    const QString key = name_ + colour.name() + '/' + QString::number(side);
    QPixmap pixmap;
    if (side > 0 && !QPixmapCache::find(key, &pixmap)) {
      pixmap = rendered(name_, {side, side});
      QPainter painter(&pixmap);
      painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
      painter.fillRect(pixmap.rect(), colour);
      painter.end();
      QPixmapCache::insert(key, pixmap);
    }
    return pixmap;
  }

  void paint(QPainter* painter, const QRect& area, QIcon::Mode mode, QIcon::State state) override {
    painter->drawPixmap(area, pixmap(area.size() * painter->device()->devicePixelRatioF(), mode, state));
  }

 private:
  QString name_;
  Ink ink_;
};

/// Fusion outlines a check box with a shade of the window's colour, which all but vanishes in the dark.
class Style : public QProxyStyle {
 public:
  Style() : QProxyStyle(QStringLiteral("Fusion")) {}

  void drawPrimitive(PrimitiveElement element, const QStyleOption* option, QPainter* painter,
                     const QWidget* widget) const override {
    if (element != PE_IndicatorCheckBox) {
      QProxyStyle::drawPrimitive(element, option, painter, widget);
      return;
    }
    const bool is_on = option->state.testFlag(State_On);
    const bool is_lit = option->state.testAnyFlags(State_HasFocus | State_MouseOver);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    painter->setOpacity(option->state.testFlag(State_Enabled) ? 1 : 0.45);
    painter->setPen(is_on || is_lit ? theme().accent : theme().disabled_ink);
    painter->setBrush(is_on ? theme().accent : theme().paper);
    const QRectF box = QRectF(option->rect).adjusted(0.5, 0.5, -0.5, -0.5);
    painter->drawRoundedRect(box, 3, 3);
    if (is_on) {
      const auto at = [&](double across, double down) {
        return box.topLeft() + QPointF(across, down) * box.width();
      };
      painter->setPen(QPen(Qt::white, 1.7, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
      painter->drawPolyline(QPolygonF({at(0.24, 0.53), at(0.43, 0.72), at(0.77, 0.3)}));
    }
    painter->restore();
  }
};

QPalette palette_of(const Theme& colours) {
  QPalette palette(colours.is_dark ? colours.band : colours.window, colours.window);
  for (const QPalette::ColorRole role :
       {QPalette::WindowText, QPalette::Text, QPalette::ButtonText, QPalette::ToolTipText}) {
    palette.setColor(role, colours.ink);
    palette.setColor(QPalette::Disabled, role, colours.disabled_ink);
  }
  palette.setColor(QPalette::Base, colours.paper);
  palette.setColor(QPalette::AlternateBase, colours.window);
  palette.setColor(QPalette::PlaceholderText, colours.faint_ink);
  palette.setColor(QPalette::Highlight, colours.accent);
  palette.setColor(QPalette::HighlightedText, Qt::white);
  palette.setColor(QPalette::Link, colours.x);
  return palette;
}

QString style_sheet_of(const Theme& colours) {
  QFile file(QStringLiteral(":/style.qss"));
  file.open(QIODevice::ReadOnly);
  QString sheet = QString::fromUtf8(file.readAll());
  for (const auto& [name, ink] : {std::pair{"@ink", &Theme::ink},
                                  {"@faint", &Theme::faint_ink},
                                  {"@disabled", &Theme::disabled_ink},
                                  {"@paper", &Theme::paper},
                                  {"@window", &Theme::window},
                                  {"@band", &Theme::band},
                                  {"@rule", &Theme::rule},
                                  {"@chosen", &Theme::chosen},
                                  {"@accent", &Theme::accent},
                                  {"@warning", &Theme::warning},
                                  {"@error", &Theme::error}}) {
    sheet.replace(QLatin1String(name), (colours.*ink).name());
  }
  return sheet;
}

}  // namespace

const Theme& theme() {
  return *current_theme;
}

QColor with_alpha(QColor colour, float alpha) {
  colour.setAlphaF(alpha);
  return colour;
}

void apply_theme(bool dark) {
  if (qApp->styleSheet().isEmpty()) {
    QApplication::setStyle(new Style);
    QApplication::setWindowIcon(rendered(QStringLiteral("sigscope"), {128, 128}));
  } else if (dark == theme().is_dark) {
    return;
  }
  current_theme = dark ? &kDark : &kLight;
  QApplication::setPalette(palette_of(theme()));
  qApp->setStyleSheet(style_sheet_of(theme()));
}

void paint_in_light_theme(const std::function<void()>& paint) {
  const QScopedValueRollback rollback(current_theme, &kLight);
  paint();
}

QIcon icon_named(const QString& name, Ink ink) {
  return QIcon(new TintedIcon(name, ink));
}

}  // namespace sigscope::ui
