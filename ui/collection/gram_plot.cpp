#include "ui/collection/gram_plot.hpp"

#include "ui/collection/common.hpp"
#include "ui/collection/sprites.hpp"
#include "ui/plot/colour_bar.hpp"
#include "ui/plot/recording.hpp"
#include "ui/style/theme.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

// In pixels, outwards from the matrix.
constexpr double kMarkDepth = 6;
constexpr double kBandDepth = 7;

/// Turns the painter so that x runs along an edge as the widget's pixels do, and y outwards from it.
void face_edge(QPainter& painter, Role role, const QRectF& inner) {
  painter.setTransform(
      role == Role::kX ? QTransform(0, 1, -1, 0, inner.left(), 0) : QTransform(1, 0, 0, 1, 0, inner.bottom()),
      true);
}

double pixel_within(const QCPAxis& axis, double place) {
  return axis.coordToPixel(std::clamp(place, axis.range().lower, axis.range().upper));
}

}  // namespace

GramPlot::GramPlot(Workbench& bench) : SetPlot(bench, QStringLiteral("gram"), tr("Gram matrix")) {
  set_margins(6.2, 8.5, 2.5);
  setFocusPolicy(Qt::StrongFocus);
  yAxis->setRangeReversed(true);
  for (QCPAxis* axis : {xAxis, yAxis}) {
    axis->setVisible(false);
  }
}

void GramPlot::prepare() {
  if (sets().pool()) {
    const Area area = sets().sight().area();
    yAxis->setRange(area.x.from, area.x.to);
    xAxis->setRange(area.y.from, area.y.to);
  }
}

void GramPlot::resizeEvent(QResizeEvent* event) {
  Plot::resizeEvent(event);
  bench().sets.set_pixels(axisRect()->size() * devicePixelRatioF());
}

int GramPlot::place_under(Role role, const QPointF& pixel) const {
  const double place = axis_of(role).pixelToCoord(role == Role::kX ? pixel.y() : pixel.x());
  return static_cast<int>(std::clamp(place, 0.0, static_cast<double>(paths_along(role).size() - 1)));
}

QRectF GramPlot::cell_at(int row, int column) const {
  return {pixel_of(QPointF(column, row)), pixel_of(QPointF(column + 1, row + 1))};
}

void GramPlot::paint_contents(QPainter& painter) {
  const auto picture = sets().picture();
  if (!sets().pool() || sets().failure()) {
    return;
  }
  painter.fillRect(inner_area(), theme().band);
  if (picture && picture->layout == sets().sight().layout) {
    const Area& area = picture->area;
    painter.setRenderHint(QPainter::Antialiasing, false);
    painter.drawImage(QRectF(pixel_of({area.y.from, area.x.from}), pixel_of({area.y.to, area.x.to})),
                      picture->colours);
    paint_numbers(painter, picture->scale);
  }
  if (const auto& clusters = sets().clusters()) {
    paint_cluster_edges(painter, *clusters);
  }
  paint_marked(painter);
}

void GramPlot::paint_cluster_edges(QPainter& painter, const Clusters& clusters) const {
  const QRectF inner = inner_area();
  painter.setPen(QPen(Qt::white, 1.5));
  for (const Role role : kRoles) {
    const auto cluster_at = [&](int place) {
      return clusters.of_path[static_cast<std::size_t>(path_at(role, place))];
    };
    for (int place = 1; place < std::ssize(paths_along(role)); ++place) {
      if (cluster_at(place) != cluster_at(place - 1) && axis_of(role).range().contains(place)) {
        const double pixel = axis_of(role).coordToPixel(place);
        painter.drawLine(role == Role::kX ? QLineF(inner.left(), pixel, inner.right(), pixel)
                                          : QLineF(pixel, inner.top(), pixel, inner.bottom()));
      }
    }
  }
}

void GramPlot::paint_numbers(QPainter& painter, const ColourScale& scale) const {
  painter.setFont(small_font());
  const QFontMetricsF metrics(painter.font());
  const QSizeF size = cell_at(0, 0).size();
  const int digits = std::min(6, static_cast<int>(size.width() / metrics.horizontalAdvance('0')) - 3);
  if (!sets().gram() || digits < 2 || size.height() < metrics.height()) {
    return;
  }
  const QRectF inner = inner_area();
  for (int row = place_under(Role::kX, inner.topLeft()); row <= place_under(Role::kX, inner.bottomRight());
       ++row) {
    for (int column = place_under(Role::kY, inner.topLeft());
         column <= place_under(Role::kY, inner.bottomRight()); ++column) {
      const double value = sets().gram()->values(path_at(Role::kX, row), path_at(Role::kY, column));
      const QString text = number_text(value, digits);
      painter.setPen(qGray(scale.colour_of(value)) < 140 ? Qt::white : Qt::black);
      painter.drawText(cell_at(row, column), Qt::AlignCenter,
                       metrics.horizontalAdvance(text) < size.width() ? text : number_text(value, 1));
    }
  }
}

/// A stretch at a time, as there may be many paths to a pixel.
void GramPlot::paint_band(QPainter& painter, Role role) const {
  const Span shown = span_of(&axis_of(role));
  const int end = static_cast<int>(std::ceil(shown.to));
  const int stride = std::max(1, static_cast<int>(shown.size() / (pixel_within(axis_of(role), shown.to) -
                                                                  pixel_within(axis_of(role), shown.from))));
  painter.save();
  face_edge(painter, role, inner_area());
  painter.setRenderHint(QPainter::Antialiasing, false);
  for (int place = static_cast<int>(shown.from); place < end; place += stride) {
    const double from = std::floor(pixel_within(axis_of(role), place));
    const double length = std::max(std::ceil(pixel_within(axis_of(role), place + stride)) - from, 1.0);
    painter.fillRect(QRectF(from, kMarkDepth, length, kBandDepth),
                     colour_of_path(*sets().pool(), path_at(role, place)));
    const auto first = paths_along(role).begin() + place;
    if (std::any_of(first, first + std::min(stride, end - place),
                    [&](int path) { return sets().is_selected(path); })) {
      painter.fillRect(QRectF(from, 1, length, kMarkDepth - 2), theme().ink);
    }
  }
  painter.restore();
}

/// Each run of one label is named if there is room, or else each path. Beyond that is the set's name.
void GramPlot::paint_names(QPainter& painter, Role role) const {
  const Pool& pool = *sets().pool();
  const Span shown = span_of(&axis_of(role));
  const QFontMetricsF metrics(painter.font());
  const QRectF inner = inner_area();
  const auto write = [&](double from, double to, int line, const QString& text) {
    const double depth = kMarkDepth + kBandDepth + 1 + (line + 0.5) * metrics.height();
    painter.save();
    painter.translate(role == Role::kX ? QPointF(inner.left() - depth, (from + to) / 2)
                                       : QPointF((from + to) / 2, inner.bottom() + depth));
    painter.rotate(role == Role::kX ? -90 : 0);
    const QString fitting = line == 0 ? fitted_label(pool, text.toStdString(), metrics, to - from - 2)
                                      : metrics.elidedText(text, Qt::ElideRight, to - from - 2);
    painter.drawText(QRectF(-500, -50, 1000, 100), Qt::AlignCenter,
                     fitting == text || fitting.size() > 3 ? fitting : QString());
    painter.restore();
  };
  const auto write_runs = [&](int line, const auto& key_of, const auto& text_of) {
    const int end = static_cast<int>(std::ceil(shown.to));
    for (int first = static_cast<int>(shown.from), next = first + 1; first < end; ++next) {
      if (next == end || key_of(path_at(role, next)) != key_of(path_at(role, first))) {
        if (pixel_within(axis_of(role), next) - pixel_within(axis_of(role), first) >
            metrics.horizontalAdvance('0')) {
          write(pixel_within(axis_of(role), first), pixel_within(axis_of(role), next), line,
                text_of(path_at(role, first)));
        }
        first = next;
      }
    }
  };
  painter.setPen(theme().faint_ink);
  write_runs(
      0,
      [&](int path) {
        return std::pair(pool.role_of(path), pool.class_of(path) < 0 ? -1 - path : pool.class_of(path));
      },
      [&](int path) { return line_of(pool.class_of(path) < 0 ? pool[path].name : pool[path].label); });
  write_runs(
      1, [&](int path) { return pool.role_of(path); },
      [&](int path) {
        const Role set = pool.role_of(path);
        return (pool.set(set).size() == 1 ? tr("%1 path of %2") : tr("%1 paths of %2"))
            .arg(pool.set(set).size())
            .arg(letter_of(set));
      });
}

void GramPlot::paint_hover(QPainter& painter, const ByRole<int>& cell, const QPointF& pixel) const {
  const auto [row, column] = cell;
  const Members pair{path_at(Role::kX, row), path_at(Role::kY, column)};
  painter.setBrush(Qt::NoBrush);
  painter.setPen(QPen(Qt::white, 1.5));
  painter.drawRect(cell_at(row, column).adjusted(-1, -1, 1, 1) & inner_area());
  const QString name = sets().sight().is_normalized ? tr("Similarity %1") : tr("Kernel %1");
  const QString value =
      sets().gram() ? number_text(sets().gram()->values(pair[0], pair[1])) : QStringLiteral("…");
  paint_card(painter, *sets().pool(), pair, sets().channel(), name.arg(value), pixel, rect());
}

void GramPlot::paint_margins(QPainter& painter) {
  if (!sets().pool() || sets().failure()) {
    paint_notice(painter, notice_for(sets(), sets().failure()));
    return;
  }
  painter.setFont(small_font());
  for (const Role role : kRoles) {
    paint_band(painter, role);
    paint_names(painter, role);
  }
  if (const auto picture = sets().picture()) {
    const QRectF inner = inner_area();
    paint_colour_bar(painter, picture->scale, sets().sight().is_normalized ? tr("similarity") : tr("kernel"),
                     true, {inner.right() + 10, inner.top(), 12, inner.height()});
  }
  if (has_cursor() && !is_recording(painter)) {
    paint_hover(painter, cursor_, cell_at(cursor_.x, cursor_.y).center());
  } else if (const std::optional<QPointF> pixel = hovered(painter)) {
    paint_hover(painter, {place_under(Role::kX, *pixel), place_under(Role::kY, *pixel)}, *pixel);
  }
}

void GramPlot::zoom_to(const ByAxis<Span>& spans) {
  constexpr double kFewestPaths = 2;
  const Area wanted{spans.vertical, spans.horizontal};
  const Area shown = sets().sight().area();
  Area zoom;
  bool is_whole = true;
  for (const Role role : kRoles) {
    const Span all{0, static_cast<double>(paths_along(role).size())};
    zoom[role] =
        wanted[role].size() < std::min(kFewestPaths, all.to) ? shown[role] : wanted[role].confined_to(all);
    is_whole = is_whole && zoom[role] == all;
  }
  change_view(bench(),
              [&](CollectionView& view) { view.zoom = is_whole ? std::nullopt : std::optional(zoom); });
}

void GramPlot::open(const ByRole<int>& cell) {
  const int row = path_at(Role::kX, cell.x);
  const int column = path_at(Role::kY, cell.y);
  bench().view.select({row, column});
  open_pair(bench(), row, column);
}

void GramPlot::click(const QPointF& pixel, Qt::KeyboardModifiers /*modifiers*/) {
  const QRectF inner = inner_area();
  const ByRole<int> cell{place_under(Role::kX, pixel), place_under(Role::kY, pixel)};
  if (inner.contains(pixel)) {
    open(cell);
  } else if ((pixel.x() < inner.left()) != (pixel.y() > inner.bottom())) {
    const Pool& pool = *sets().pool();
    const Role edge = pixel.x() < inner.left() ? Role::kX : Role::kY;
    const int path = path_at(edge, cell[edge]);
    pool.class_of(path) < 0 ? bench().view.select({path})
                            : bench().view.select(pool.labelled(pool[path].label), true);
  } else {
    bench().view.select({});
  }
}

void GramPlot::mark(const QRectF& pixels) {
  Members paths;
  for (const Role role : kRoles) {
    const auto first = paths_along(role).begin();
    paths.insert(paths.end(), first + place_under(role, pixels.topLeft()),
                 first + place_under(role, pixels.bottomRight()) + 1);
  }
  bench().view.select(std::move(paths), true);
}

void GramPlot::step_cursor(const ByRole<int>& steps) {
  Area area = sets().sight().area();
  for (const Role role : kRoles) {
    const int wanted = has_cursor() ? cursor_[role] + steps[role] : static_cast<int>(area[role].from);
    cursor_[role] = std::clamp(wanted, 0, static_cast<int>(paths_along(role).size()) - 1);
    area[role] = area[role].shifted(std::max(cursor_[role] + 1 - area[role].to, 0.0) +
                                    std::min(cursor_[role] - area[role].from, 0.0));
  }
  cursor_layout_ = sets().sight().layout;
  zoom_to({area.y, area.x});
}

void GramPlot::zoom_by(double factor) {
  const Area area = sets().sight().area();
  const auto scaled = [&](Role role) {
    return area[role].scaled(factor,
                             has_cursor() ? cursor_[role] + 0.5 : area[role].from + area[role].size() / 2);
  };
  zoom_to({scaled(Role::kY), scaled(Role::kX)});
}

void GramPlot::keyPressEvent(QKeyEvent* event) {
  if (!sets().pool()) {
    return;
  }
  const auto is = [&](Qt::Key key) { return event->key() == key; };
  const int size = event->modifiers().testFlag(Qt::ShiftModifier) ? 10 : 1;
  const auto along = [&](Qt::Key key) { return is(key) ? size : 0; };
  const ByRole<int> steps{along(Qt::Key_Down) - along(Qt::Key_Up),
                          along(Qt::Key_Right) - along(Qt::Key_Left)};
  if (steps != ByRole<int>()) {
    step_cursor(steps);
  } else if (is(Qt::Key_Plus) || is(Qt::Key_Equal) || is(Qt::Key_Minus)) {
    zoom_by(is(Qt::Key_Minus) ? 2 : 0.5);
  } else if ((is(Qt::Key_Return) || is(Qt::Key_Enter)) && has_cursor()) {
    open(cursor_);
  } else if (is(Qt::Key_Escape)) {
    cursor_layout_.reset();
  } else {
    SetPlot::keyPressEvent(event);
  }
  update();
}

void GramPlot::mouseMoveEvent(QMouseEvent* event) {
  cursor_layout_.reset();
  SetPlot::mouseMoveEvent(event);
}

}  // namespace sigscope::ui
