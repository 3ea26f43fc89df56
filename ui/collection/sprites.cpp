#include "ui/collection/sprites.hpp"

#include <algorithm>
#include <array>

#include "ui/model/colour/colour_maps.hpp"
#include "ui/style/theme.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

/// Of middling lightness, to show on either theme. The first six stay apart under colour blindness.
constexpr std::array<QRgb, 10> kClassColours{0x2f7fd1, 0xe08a00, 0x0f9d76, 0xcc5fa0, 0x8a6d3b,
                                             0x45b5dd, 0xd9452f, 0x8566d6, 0x8fa312, 0x7d8796};

/// Without the map's ends, which are lost on white and on black.
QColor colour_along(double share) {
  return {table_of(ColourMap::kViridis)
              .at(static_cast<std::size_t>(((theme().is_dark ? 0.35 : 0.1) + 0.64 * share) * kColourLevels))};
}

QColor colour_of_class(int number, std::size_t classes) {
  if (classes > kMostNamedClasses) {
    return colour_along(number / static_cast<double>(classes));
  }
  const auto index = static_cast<std::size_t>(number);
  const QColor colour(kClassColours.at(index % kClassColours.size()));
  const auto round = static_cast<int>(index / kClassColours.size());
  if (round == 0) {
    return colour;
  }
  const QColor turned =
      QColor::fromHsv((colour.hsvHue() + 25 * round) % 360, colour.hsvSaturation(), colour.value());
  return theme().is_dark ? turned.lighter(140) : turned.darker(150);
}

QPolygonF fitted(QPolygonF outline, const QRectF& box, bool keeps_shape) {
  const QRectF extent = outline.boundingRect();
  double across = box.width() / extent.width();
  double up = box.height() / extent.height();
  if (keeps_shape) {
    across = up = std::min(across, up);
  }
  const auto scaled = [](double offset, double factor) {
    return std::isfinite(offset * factor) ? offset * factor : 0;
  };
  for (QPointF& point : outline) {
    const QPointF offset = point - extent.center();
    point = box.center() + QPointF(scaled(offset.x(), across), -scaled(offset.y(), up));
  }
  return outline;
}

}  // namespace

QColor colour_of_path(const Pool& pool, int path) {
  if (!pool.classes.empty()) {
    return pool.class_of(path) < 0 ? theme().disabled_ink
                                   : colour_of_class(pool.class_of(path), pool.classes.size());
  }
  return pool.has_y() ? colour_of(pool.role_of(path)) : colour_along(path / static_cast<double>(pool.size()));
}

QString fitted_label(const Pool& pool, const std::string& label, const QFontMetricsF& metrics, double width) {
  const auto last_word = [](std::string_view text) { return text.substr(text.find_last_of(" _-") + 1); };
  const std::string_view word = last_word(label);
  const bool is_word_enough = metrics.horizontalAdvance(line_of(label)) > width && !word.empty() &&
                              word.size() < label.size() &&
                              std::ranges::count(pool.classes, word, last_word) == 1;
  return is_word_enough ? metrics.elidedText(line_of(std::string(word)), Qt::ElideRight, width)
                        : metrics.elidedText(line_of(label), Qt::ElideMiddle, width);
}

QPolygonF outline_of(const Path& path, int channel) {
  constexpr Eigen::Index kMostPoints = 200;
  const Eigen::Index count = std::min(path.length(), kMostPoints);
  const auto last = static_cast<double>(std::max<Eigen::Index>(count - 1, 1));
  QPolygonF outline;
  for (Eigen::Index index = 0; index < count; ++index) {
    const double share = static_cast<double>(index) / last;
    const auto point = path.points.row(std::lround(share * static_cast<double>(path.length() - 1)));
    outline.append(channel == kPlane ? QPointF(point[0], point[1]) : QPointF(share, point[channel]));
  }
  return outline;
}

void paint_sprite(QPainter& painter, const Path& path, int channel, const QRectF& box, const QColor& colour) {
  constexpr Eigen::Index kMostChannels = 3;
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(QPen(with_alpha(colour, 0.22F), 1));
  for (int other = 0; channel != kPlane && other < std::min(path.channels(), kMostChannels); ++other) {
    painter.drawPolyline(fitted(outline_of(path, other), box, false));
  }
  const QPolygonF outline = fitted(outline_of(path, channel), box, channel == kPlane);
  // Wide lines are slow, and a long one would be a blot.
  painter.setPen(QPen(colour, outline.size() > 64 ? 1 : 1.5, Qt::SolidLine, Qt::RoundCap, Qt::RoundJoin));
  painter.drawPolyline(outline);
  if (channel == kPlane || outline.size() == 1) {
    painter.setBrush(colour);
    painter.drawEllipse(outline.first(), 1.6, 1.6);
  }
}

void paint_card(QPainter& painter, const Pool& pool, const Members& paths, int channel, const QString& text,
                const QPointF& anchor, const QRectF& bounds) {
  const QFontMetricsF metrics(painter.font());
  const double line = metrics.height();
  const double side = 7 * line;
  QRectF card(anchor + QPointF(14, 14),
              QSizeF(side * static_cast<double>(paths.size()), side + (text.isEmpty() ? 0 : line + 4)));
  card.moveLeft(std::max(card.right() > bounds.right() ? anchor.x() - 14 - card.width() : card.left(),
                         bounds.left() + 1));
  card.moveTop(std::max(card.bottom() > bounds.bottom() ? anchor.y() - 14 - card.height() : card.top(),
                        bounds.top() + 1));
  painter.setRenderHint(QPainter::Antialiasing);
  painter.setPen(theme().rule);
  painter.setBrush(theme().paper);
  painter.drawRoundedRect(card, 5, 5);
  QRectF cell(card.topLeft(), QSizeF(side, side));
  for (const int path : paths) {
    paint_sprite(painter, pool[path], channel, cell.adjusted(9, 9, -9, -2 * line - 8),
                 colour_of_path(pool, path));
    const auto elided = [&](const std::string& words) {
      return metrics.elidedText(line_of(words), Qt::ElideMiddle, side - 8);
    };
    painter.setPen(theme().faint_ink);
    painter.drawText(cell.adjusted(0, side - 2 * line - 3, 0, 0), Qt::AlignHCenter,
                     elided(pool.name_of(path)) + '\n' + elided(pool[path].label));
    cell.translate(side, 0);
  }
  painter.setPen(theme().ink);
  painter.drawText(card.adjusted(0, side, 0, 0), Qt::AlignHCenter, text);
}

}  // namespace sigscope::ui
