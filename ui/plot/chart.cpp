#include "ui/plot/chart.hpp"

#include "ui/plot/legend.hpp"
#include "ui/plot/plot.hpp"
#include "ui/plot/series_painter.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

/// For an axis of logarithms.
QMap<double, QString> decade_ticks(const Span& span, int most) {
  const int stride = std::max(1, static_cast<int>(std::ceil(span.size() / std::max(most, 1))));
  QMap<double, QString> ticks;
  for (auto power = static_cast<int>(std::ceil(span.from / stride)) * stride; power <= span.to;
       power += stride) {
    ticks.insert(power,
                 std::abs(power) <= 3 ? number_text(std::pow(10, power)) : QStringLiteral("1e%1").arg(power));
  }
  return ticks;
}

}  // namespace

class Chart::Lines : public Plot {
 public:
  Lines(Chart& chart, const QString& name, const QString& description)
      : Plot(name, description), chart_(chart) {}

  void show_data(ChartData next) {
    data = std::move(next);
    std::optional<Span> across;
    std::optional<Span> up;
    for (const Series& series : data.series) {
      across = data.x_range ? across : extent_of(series.x, across);
      for (const std::vector<double>* values : {&series.y, &series.lowest, &series.highest}) {
        up = data.y_range ? up : extent_of(*values, up, data.y_is_log);
      }
    }
    if (up && data.y_is_log) {
      up = {std::floor(std::log10(up->from)), std::ceil(std::log10(up->to))};
    }
    whole_ = {padded_by(data.x_range ? data.x_range : across, 0), data.y_range.value_or(padded_by(up, 0.07))};
    update();
  }

  ChartData data;
  bool zooms = false;
  std::optional<Span> zoom;
  double lift = 0;  ///< How far the contents have been dragged up.

 protected:
  void prepare() override {
    const Span across = zoom ? zoom->confined_to(whole_.first) : whole_.first;
    const Span up = whole_.second.shifted(-lift);
    xAxis->setRange(across.from, across.to);
    yAxis->setRange(up.from, up.to);
    xAxis->setLabel(data.x_label);
    xAxis->setLabelColor(theme().*data.x_ink);
    yAxis->setLabel(data.y_label);
    for (QCPAxis* axis : {xAxis, yAxis}) {
      axis->setVisible(data.notice.isEmpty());
    }
    const double size = std::max(std::abs(up.from), std::abs(up.to));
    const int digits = 2 + static_cast<int>(std::clamp(std::log10(size / up.size()) + 1, 1.0, 13.0));
    yAxis->setNumberPrecision(digits);
    set_margins(label_digits(number_text(-size / 3, digits).size()) + (data.y_label.isEmpty() ? 1.5 : 4), 2.5,
                data.x_label.isEmpty() ? 1.2 : 2.3);
    make_room_for_legend();
    xAxis->setTicker(data.x_ticks.isEmpty() ? ticker_for(across, data.x_is_date, axisRect()->width(),
                                                         data.x_is_date ? 100 : 70, data.utc_offsets)
                                            : text_ticker(data.x_ticks));
    const QMap<double, QString> ticks =
        data.y_is_log ? decade_ticks(up, axisRect()->height() / 18) : data.y_ticks;
    yAxis->setTicker(ticks.isEmpty() ? ticker_for(up, false, axisRect()->height(), 32) : text_ticker(ticks));
    yAxis->grid()->setZeroLinePen(ticks.isEmpty() ? QPen(theme().rule) : QPen(Qt::NoPen));
    xAxis->grid()->setZeroLinePen(Qt::NoPen);
  }

  void paint_contents(QPainter& painter) override {
    if (data.cursor) {
      const double across = xAxis->coordToPixel(*data.cursor);
      painter.setPen(QPen(theme().faint_ink, 1, Qt::DashLine));
      painter.drawLine(QLineF(across, 0, across, height()));
    }
    for (const Series& series : data.series) {
      paint_series(painter, series, span_of(xAxis),
                   [this](const QPointF& place) { return pixel_of_data(place); });
    }
    paint_gaps(painter);
    if (data.ring && std::isfinite(pixel_of_data(*data.ring).y())) {
      painter.setPen(QPen(theme().ink, 1.4));
      painter.setBrush(Qt::NoBrush);
      painter.drawEllipse(pixel_of_data(*data.ring), 6.5, 6.5);
    }
  }

  void paint_margins(QPainter& painter) override {
    paint_notice(painter, data.notice);
    painter.setFont(small_font());
    paint_legend(painter, data.legend, QRectF(0, 0, axisRect()->right(), axisRect()->top()));
  }

  void mousePressEvent(QMouseEvent* event) override {
    grabbed_ = place_at(event->position());
    if (const auto point = point_near(event->position()); point && event->button() == Qt::LeftButton) {
      emit chart_.point_clicked(point->first, point->second);
    }
  }

  void mouseMoveEvent(QMouseEvent* event) override {
    if (zooms && event->buttons().testFlag(Qt::LeftButton)) {
      const QPointF offset = grabbed_ - place_at(event->position());
      zoom = span_of(xAxis).shifted(offset.x());
      const double hidden = data.y_ticks.isEmpty() ? 0 : whole_.second.from - data.y_ticks.firstKey() + 0.5;
      lift = std::clamp(lift - offset.y(), 0.0, std::max(hidden, 0.0));
      prepare();
      update();
      emit chart_.zoomed(zoom);
    }
    hover(point_near(event->position()));
  }

  void leaveEvent(QEvent* /*event*/) override { hover({}); }

  void mouseDoubleClickEvent(QMouseEvent* /*event*/) override { chart_.forget_zoom(); }

  void wheelEvent(QWheelEvent* event) override {
    const Span zoomed =
        span_of(xAxis).scaled(zoom_factor(*event), xAxis->pixelToCoord(event->position().x()));
    if (zooms && zoomed.size() > 1e-9 * whole_.first.size()) {
      zoom = zoomed;
      prepare();
      update();
      emit chart_.zoomed(zoom);
    }
  }

 private:
  void make_room_for_legend() {
    if (!data.legend.empty()) {
      QMargins margins = axisRect()->margins();
      margins.setTop(QFontMetrics(small_font()).height() + 6);
      axisRect()->setMargins(margins);
      updateLayout();
    }
  }

  void paint_gaps(QPainter& painter) const {
    constexpr double kReach = 2.5;
    painter.setPen(QPen(theme().faint_ink, 1.2));
    for (const double gap : data.gaps) {
      const QPointF centre(xAxis->coordToPixel(gap), inner_area().bottom() - 2 * kReach);
      for (const QPointF& arm : {QPointF(kReach, kReach), QPointF(kReach, -kReach)}) {
        painter.drawLine(centre - arm, centre + arm);
      }
    }
  }

  void hover(const std::optional<std::pair<int, int>>& point) {
    const auto [index, number] = point.value_or(std::pair(-1, -1));
    const Series* series = point ? &data.series[static_cast<std::size_t>(index)] : nullptr;
    const bool is_usable =
        series != nullptr && std::ranges::count(data.gaps, series->x[static_cast<std::size_t>(number)]) == 0;
    setCursor(is_usable ? Qt::PointingHandCursor : Qt::ArrowCursor);
    setToolTip(series != nullptr ? series->hints[number] : QString());
    emit chart_.point_hovered(number);
  }

  [[nodiscard]] double label_digits(qsizetype of_numbers) const {
    qsizetype longest = data.y_ticks.isEmpty() ? of_numbers : 0;
    for (const QString& label : data.y_ticks) {
      longest = std::max(longest, label.size());
    }
    return data.y_is_log ? 5 : static_cast<double>(std::max<qsizetype>(longest, 5));
  }

  [[nodiscard]] QPointF pixel_of_data(const QPointF& place) const {
    return pixel_of({place.x(), data.y_is_log ? std::log10(place.y()) : place.y()});
  }

  /// A marked point's series and number. Its whole column of the chart is within reach.
  [[nodiscard]] std::optional<std::pair<int, int>> point_near(const QPointF& pixel) const {
    std::optional<std::pair<int, int>> found;
    double nearest = 14;
    for (std::size_t index = 0; index < data.series.size(); ++index) {
      const Series& series = data.series[index];
      for (int point = 0; point < series.hints.size(); ++point) {
        const double distance =
            std::abs(xAxis->coordToPixel(series.x[static_cast<std::size_t>(point)]) - pixel.x());
        if (distance < nearest) {
          nearest = distance;
          found = {static_cast<int>(index), point};
        }
      }
    }
    return found;
  }

  Chart& chart_;
  std::pair<Span, Span> whole_;
  QPointF grabbed_;
};

Chart::Chart(const QString& name, const QString& description) : lines_(new Lines(*this, name, description)) {
  setObjectName(name);
  auto* layout = new QVBoxLayout(this);
  layout->setContentsMargins({});
  layout->addWidget(lines_);
}

void Chart::show_data(ChartData data) {
  lines_->show_data(std::move(data));
}

const ChartData& Chart::data() const {
  return lines_->data;
}

void Chart::allow_zoom() {
  lines_->zooms = true;
}

void Chart::forget_zoom() {
  lines_->zoom.reset();
  lines_->lift = 0;
  lines_->update();
  emit zoomed({});
}

void Chart::zoom_with(const Chart& other) {
  connect(&other, &Chart::zoomed, this, [this](const std::optional<Span>& span) {
    lines_->zoom = span;
    lines_->update();
  });
}

}  // namespace sigscope::ui
