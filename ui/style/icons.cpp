#include "ui/style/icons.hpp"

#include <QIconEngine>
#include <QPainter>
#include <QPixmapCache>
#include <QSvgRenderer>

namespace sigscope::ui {
namespace {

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

}  // namespace

QIcon icon_named(const QString& name, Ink ink) {
  return QIcon(new TintedIcon(name, ink));
}

QIcon application_icon() {
  return rendered(QStringLiteral("sigscope"), {128, 128});
}

}  // namespace sigscope::ui
