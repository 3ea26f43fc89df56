#include "ui/heatmap/heatmap.hpp"

#include <algorithm>
#include <cmath>

#include "ui/style/role_colour.hpp"

namespace sigscope::ui {
namespace {

constexpr double kFewestNodesShown = 3;

const ImageAxis& axis_in(const GridImage& image, Role role) {
  return role == Role::kX ? image.rows : image.columns;
}

QCPColorGradient colour_gradient() {
  QCPColorGradient gradient;
  for (std::size_t stop = 0; stop < kColourStops.size(); ++stop) {
    gradient.setColorStopAt(static_cast<double>(stop) / (kColourStops.size() - 1),
                            QColor(kColourStops[stop]));
  }
  return gradient;
}

}  // namespace

Heatmap::Heatmap() : colour_bar_(new QCPColorScale(this)) {
  setObjectName(QStringLiteral("heatmap"));
  setAccessibleName(tr("Heatmap of the grid"));
  setCursor(Qt::CrossCursor);
  yAxis->setRangeReversed(true);
  for (const Role role : kRoles) {
    axis_of(role)->grid()->setVisible(false);
    axis_of(role)->setLabelColor(colour_of(role));
    axis_of(role)->setLabel(tr("points along %1").arg(letter_of(role)));
  }

  plotLayout()->addElement(0, 1, colour_bar_);
  plotLayout()->setColumnSpacing(0);
  colour_bar_->setGradient(colour_gradient());
  colour_bar_->setBarWidth(12);
  colour_bar_->setRangeDrag(false);
  colour_bar_->setRangeZoom(false);
  style_axis(colour_bar_->axis());
  for (QCPAxis* axis : colour_bar_->axis()->axisRect()->axes()) {
    axis->setBasePen(Qt::NoPen);
  }
  auto* margins = new QCPMarginGroup(this);
  axisRect()->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
  colour_bar_->setMarginGroup(QCP::msTop | QCP::msBottom, margins);
  // Room for usual tick labels, so that the picture does not change its size with them.
  const int digit = fontMetrics().horizontalAdvance('0');
  axisRect()->setMinimumMargins({7 * digit + 8, 12, 10, 0});
  colour_bar_->setMinimumMargins({0, 0, 6 * digit + 8, 0});
}

double Heatmap::node_spacing(Role role) const {
  return std::ldexp(1.0, -(role == Role::kX ? frame_->model.options.order_x : frame_->model.options.order_y));
}

/// A node's colour reaches half a step to either side of it.
QCPRange Heatmap::extent_of(Role role) const {
  const auto nodes = static_cast<double>(axis_in(*frame_->whole.values, role).end);
  return {-0.5 * node_spacing(role), (nodes - 0.5) * node_spacing(role)};
}

void Heatmap::show_frame(FramePointer frame) {
  is_zoomed_ = is_zoomed_ && frame_ && frame_->request.state.subject == frame->request.state.subject;
  frame_ = std::move(frame);
  for (QCPLayerable* part : std::initializer_list<QCPLayerable*>{xAxis, yAxis, colour_bar_}) {
    part->setVisible(has_grid());
  }
  if (has_grid()) {
    const ColourRange& range = frame_->range;
    colour_bar_->setDataRange({range.lowest, range.highest});
    const double size = std::max(std::abs(range.lowest), std::abs(range.highest));
    colour_bar_->axis()->setNumberPrecision(
        3 + static_cast<int>(std::clamp(std::log10(size / (range.highest - range.lowest)), 0.0, 12.0)));
  }
  confine_view();
  emit reading_changed();
}

void Heatmap::show_whole() {
  is_zoomed_ = false;
  confine_view();
}

void Heatmap::confine_view() {
  if (has_grid()) {
    bool shows_part = false;
    for (const Role role : kRoles) {
      const QCPRange extent = extent_of(role);
      QCPAxis* axis = axis_of(role);
      axis->setRange(is_zoomed_ ? axis->range().bounded(extent.lower, extent.upper) : extent);
      shows_part = shows_part || axis->range().size() < 0.999 * extent.size();
    }
    is_zoomed_ = shows_part;
  }
  announce_viewport();
  refresh();
}

void Heatmap::announce_viewport() {
  // A little under the picture's size whatever the margins are, since an image scaled down would drop peaks.
  const int margins = 18 * fontMetrics().horizontalAdvance('0');
  const auto pixels = [&](int side) {
    return std::clamp(static_cast<int>(side * devicePixelRatioF()), 64, 2048);
  };
  const QRectF view(QPointF(xAxis->range().lower, yAxis->range().lower),
                    QPointF(xAxis->range().upper, yAxis->range().upper));
  emit viewport_changed({is_zoomed_ ? std::optional(view) : std::nullopt,
                         {pixels(width() - margins - 50), pixels(height() - margins / 2)}});
}

void Heatmap::paint_picture(QPainter& painter, const Picture& picture) const {
  // Only the bins in view, and the last one cut short: a painter's coordinates have a limited range.
  ByRole<QCPRange> bins;
  ByRole<QCPRange> covered;
  ByRole<QCPRange> valid;
  for (const Role role : kRoles) {
    const ImageAxis& axis = axis_in(*picture.values, role);
    const double start = (static_cast<double>(axis.begin) - 0.5) * node_spacing(role);
    const double size = static_cast<double>(axis.step) * node_spacing(role);
    const auto bin_at = [&](double place) {
      return std::clamp((place - start) / size, 0.0, static_cast<double>(axis.bins()));
    };
    bins[role] = {std::floor(bin_at(axis_of(role)->range().lower)),
                  std::ceil(bin_at(axis_of(role)->range().upper))};
    valid[role] = {start, (static_cast<double>(axis.end) - 0.5) * node_spacing(role)};
    covered[role] = bins[role] * size + start;
    if (bins[role].size() == 0 || size > 4 * axis_of(role)->range().size()) {
      return;
    }
  }
  const auto pixels_of = [&](const ByRole<QCPRange>& area) {
    return QRectF(pixel_of({area.y.lower, area.x.lower}), pixel_of({area.y.upper, area.x.upper}))
        .translated(0, 1);
  };
  painter.save();
  painter.setRenderHint(QPainter::Antialiasing, false);
  painter.setClipRect(pixels_of(valid).intersected(axisRect()->rect()), Qt::IntersectClip);
  painter.drawImage(pixels_of(covered), picture.colours,
                    QRectF(bins.y.lower, bins.x.lower, bins.y.size(), bins.x.size()));
  painter.restore();
}

void Heatmap::paint_contents(QPainter& painter) {
  if (!has_grid()) {
    painter.setPen(kFaintInk);
    painter.drawText(axisRect()->rect(), Qt::AlignCenter | Qt::TextWordWrap,
                     frame_ ? tr("There is no grid to show.\nThe message below says why.") : tr("Solving…"));
    return;
  }
  // The whole grid fills in, coarsely, wherever the view has moved ahead of its detail.
  paint_picture(painter, frame_->whole);
  if (frame_->detail.values && is_zoomed_) {
    paint_picture(painter, frame_->detail);
  }
}

std::optional<Reading> Heatmap::reading() const {
  if (!has_grid() || !cursor_) {
    return std::nullopt;
  }
  const QPointF place = place_at(*cursor_);
  const ByRole<std::int64_t> node{std::llround(place.y() / node_spacing(Role::kX)),
                                  std::llround(place.x() / node_spacing(Role::kY))};
  for (const Picture* picture : {&frame_->detail, &frame_->whole}) {
    const GridImage* image = picture->values.get();
    const auto holds = [&](Role role) {
      return node[role] >= axis_in(*image, role).begin && node[role] < axis_in(*image, role).end;
    };
    if (image != nullptr && holds(Role::kX) && holds(Role::kY)) {
      Reading reading{{}, {}, image->samples(image->rows.bin_of(node.x), image->columns.bin_of(node.y))};
      for (const Role role : kRoles) {
        reading.node[role] = axis_in(*image, role).sampled_node(axis_in(*image, role).bin_of(node[role]));
        reading.position[role] = static_cast<double>(reading.node[role]) * node_spacing(role);
      }
      return reading;
    }
  }
  return std::nullopt;
}

void Heatmap::paint_overlay(QPainter& painter) {
  if (const std::optional<Reading> under_cursor = reading()) {
    const QPointF centre =
        pixel_of({under_cursor->position.y, under_cursor->position.x}).toPoint() + QPointF(0.5, 0.5);
    const QRectF area = axisRect()->rect();
    const ByRole<QLineF> lines{{area.left(), centre.y(), area.right(), centre.y()},
                               {centre.x(), area.top(), centre.x(), area.bottom()}};
    for (const Role role : kRoles) {
      painter.setPen(QPen(QColor(255, 255, 255, 200), 3));
      painter.drawLine(lines[role]);
      painter.setPen(QPen(colour_of(role), 1));
      painter.drawLine(lines[role]);
    }
  }
}

void Heatmap::point_at(const std::optional<QPointF>& pixel) {
  cursor_ = pixel && axisRect()->rect().contains(pixel->toPoint()) ? pixel : std::nullopt;
  refresh_overlay();
  emit reading_changed();
}

void Heatmap::mouseMoveEvent(QMouseEvent* event) {
  Plot::mouseMoveEvent(event);
  if (event->buttons().testFlag(Qt::LeftButton)) {
    confine_view();
  }
  point_at(event->position());
}

void Heatmap::mouseDoubleClickEvent(QMouseEvent* /*event*/) {
  show_whole();
}

void Heatmap::wheelEvent(QWheelEvent* event) {
  if (!has_grid()) {
    return;
  }
  const double factor = std::pow(0.8, event->angleDelta().y() / 120.0);
  for (const Role role : kRoles) {
    QCPAxis* axis = axis_of(role);
    const double least = kFewestNodesShown * node_spacing(role) / axis->range().size();
    axis->scaleRange(std::max(factor, least),
                     axis->pixelToCoord(role == Role::kX ? event->position().y() : event->position().x()));
  }
  is_zoomed_ = true;
  confine_view();
  point_at(event->position());
}

void Heatmap::leaveEvent(QEvent* /*event*/) {
  point_at({});
}

void Heatmap::resizeEvent(QResizeEvent* event) {
  Plot::resizeEvent(event);
  announce_viewport();
}

}  // namespace sigscope::ui
