#include "ui/scan/scan_plot.hpp"

#include "ui/plot/series_painter.hpp"
#include "ui/plot/time_ticker.hpp"
#include "ui/scan/common.hpp"
#include "ui/scan/scan_lines.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

constexpr Eigen::Index kMostChannels = 6;
constexpr double kFewestPointsShown = 8;
/// A click wobbles by less than this, and finds a peak within as much.
constexpr double kReachPixels = 4;

Span padded_extent(const Series& line) {
  return padded_by(extent_of(line.y), 1.0 / 15);
}

}  // namespace

ScanPlot::ScanPlot(Workbench& bench, Lane lane)
    : Plot(lane == Lane::kSeries ? "scan_series" : "scan_scores",
           lane == Lane::kSeries ? QObject::tr("The series") : QObject::tr("Each window's score")),
      bench_(bench),
      lane_(lane) {
  setMinimumSize(260, 80);
  setCursor(Qt::PointingHandCursor);
  xAxis->setTickLabels(lane == Lane::kScores);
  xAxis->grid()->setZeroLinePen(Qt::NoPen);
  yAxis->grid()->setZeroLinePen(Qt::NoPen);
  set_margins(11, 2.5, lane == Lane::kScores ? 2.3 : 0.3);
  connect(&bench.scans, &ScanSolver::changed, this, &ScanPlot::outdate);
  connect(&bench.scans, &ScanSolver::pointed_changed, this, &ScanPlot::update_contents);
}

Span ScanPlot::whole() const {
  return {0, static_cast<double>(std::max<Eigen::Index>(bench_.scans.shown_series().length() - 1, 1))};
}

Span ScanPlot::shown() const {
  return bench_.view.state().scan.zoom.value_or(whole()).confined_to(whole());
}

void ScanPlot::show_span(const Span& span) {
  bench_.view.change([&](ViewState& view) {
    view.scan.zoom = span.size() < whole().size() ? std::optional(span.confined_to(whole())) : std::nullopt;
  });
}

void ScanPlot::outdate() {
  is_laid_out_ = false;
  update();
}

void ScanPlot::resizeEvent(QResizeEvent* event) {
  Plot::resizeEvent(event);
  outdate();
}

/// Several lie one above the other, each in its own range.
void ScanPlot::lay_out_channels() {
  const Path& series = bench_.scans.shown_series();
  const ScanSetup& setup = bench_.document.state().scan;
  const Eigen::Index count = setup.channel ? 1 : std::min(series.channels(), kMostChannels);
  if (count == 1) {
    lines_ = {line_of_channel(series, drawn_channel(setup, series), shown(), width())};
    const Span range = padded_extent(lines_.front());
    yAxis->setRange(range.from, range.to);
    yAxis->setTicker(ticker_for(range, false, height(), 36));
    yAxis->setLabel(line_of(series.channel_name(drawn_channel(setup, series))));
    return;
  }
  const auto names = QSharedPointer<QCPAxisTickerText>::create();
  for (Eigen::Index channel = 0; channel < count; ++channel) {
    Series& line = lines_.emplace_back(line_of_channel(series, channel, shown(), width()));
    const Span range = padded_extent(line);
    for (double& value : line.y) {
      value = (value - range.to) / range.size() - static_cast<double>(channel);
    }
    names->addTick(-0.5 - static_cast<double>(channel),
                   fontMetrics().elidedText(line_of(series.channel_name(channel)), Qt::ElideRight,
                                            8 * fontMetrics().horizontalAdvance('0')));
  }
  yAxis->setRange(-static_cast<double>(count), 0);
  yAxis->setTicker(names);
  yAxis->setLabel(count < series.channels()
                      ? QObject::tr("%1 of %2 channels").arg(count).arg(series.channels())
                      : QString());
}

void ScanPlot::lay_out_change_scores() {
  double highest = 1;
  if (const std::shared_ptr<const Regimes>& regimes = bench_.scans.regimes()) {
    lines_ = {line_of_scores(*regimes, shown(), width())};
    highest = std::max(highest, extent_of(lines_.front().y).value_or(Span()).to);
  }
  yAxis->setRange(-0.05 * highest, 1.05 * highest);
  yAxis->setTicker(ticker_for({0, highest}, false, height() - 40, 40));
  yAxis->setLabel(QObject::tr("change score"));
}

void ScanPlot::lay_out_lines() {
  const std::shared_ptr<const ScanOutcome>& outcome = bench_.scans.outcome();
  const int number = bench_.scans.shown_number();
  lines_.clear();
  flagged_.clear();
  if (outcome) {
    flagged_ = flagged_stretches(*outcome, number, outcome->scan.flags(bench_.view.state().scan.threshold),
                                 shown(), width());
  }
  if (lane_ == Lane::kSeries) {
    lay_out_channels();
    return;
  }
  if (bench_.scans.wants_regimes()) {
    lay_out_change_scores();
    return;
  }
  if (outcome) {
    lines_ = {line_of_scores(*outcome, number, shown(), width())};
  }
  yAxis->setRange(-0.05, 1.05);
  yAxis->setTicker(ticker_for({0, 1}, false, height() - 40, 40));
  yAxis->setLabel(bench_.document.state().scan.query ? QObject::tr("match score")
                                                     : QObject::tr("anomaly score"));
}

void ScanPlot::prepare() {
  if (!std::exchange(is_laid_out_, true)) {
    lay_out_lines();
  }
  const Path& series = bench_.scans.shown_series();
  const Span span = shown();
  const Span times{time_at(series, span.from), time_at(series, span.to)};
  const bool in_time = !series.times.empty() && times.size() > 0;
  const int pixels = axisRect()->width();
  xAxis->setRange(span.from, span.to);
  xAxis->setTicker(
      in_time ? time_ticker(*ticker_for(times, series.times_are_dates, pixels, 120, series.utc_offsets),
                            series, times, 80 * span.size() / pixels)
              : ticker_for(span, false, pixels, 90));
  if (lane_ == Lane::kScores) {
    const QString unit = in_time ? QObject::tr("time") : QObject::tr("point");
    xAxis->setLabel(bench_.scans.wants_regimes() ? unit
                                                 : QObject::tr("%1, at the middle of each window").arg(unit));
  }
}

void ScanPlot::paint_stretch(QPainter& painter, const Span& stretch, const QColor& colour) const {
  const QRectF inner = inner_area();
  const double left = xAxis->coordToPixel(stretch.from);
  const double right = xAxis->coordToPixel(stretch.to);
  const double spare = std::max(3 - (right - left), 0.0) / 2;
  painter.fillRect(QRectF(QPointF(left - spare, inner.top()), QPointF(right + spare, inner.bottom())) & inner,
                   colour);
}

void ScanPlot::paint_regimes(QPainter& painter, const Regimes& regimes) const {
  painter.setPen(QPen(theme().second, 1));
  for (std::size_t regime = 1; regime <= regimes.found.changes.size(); ++regime) {
    const Span span = regimes.span_of(regime);
    if (regime % 2 == 1) {
      paint_stretch(painter, span, with_alpha(theme().second, 0.16F));
    }
    if (const double pixel = xAxis->coordToPixel(span.from); shown().contains(span.from)) {
      painter.drawLine(QLineF(pixel, inner_area().top(), pixel, inner_area().bottom()));
    }
  }
}

void ScanPlot::paint_windows(QPainter& painter) const {
  for (const Span& stretch : flagged_) {
    paint_stretch(painter, stretch, with_alpha(theme().second, 0.16F));
  }
  if (const ScoredWindow* pointed = bench_.scans.pointed(); pointed != nullptr && !draft_) {
    for (const Role role : kRoles) {
      const std::optional<ScanPlace> place = role == Role::kX ? pointed->place : pointed->match;
      if (place && place->series == bench_.scans.shown_number()) {
        const auto start = static_cast<double>(place->start);
        paint_stretch(painter, {start, start + static_cast<double>(bench_.scans.outcome()->scan.window - 1)},
                      with_alpha(colour_of(role), 0.3F));
      }
    }
  }
  if (lane_ == Lane::kScores && bench_.scans.outcome()) {
    const double level = yAxis->coordToPixel(bench_.view.state().scan.threshold);
    painter.setPen(QPen(theme().second, 1, Qt::DashLine));
    painter.drawLine(QLineF(inner_area().left(), level, inner_area().right(), level));
  }
}

void ScanPlot::paint_contents(QPainter& painter) {
  if (!bench_.scans.wants_regimes()) {
    paint_windows(painter);
  } else if (const std::shared_ptr<const Regimes>& regimes = bench_.scans.regimes()) {
    paint_regimes(painter, *regimes);
  }
  if (draft_) {
    paint_stretch(painter, *draft_, with_alpha(theme().y, 0.3F));
  }
  for (const Series& line : lines_) {
    paint_series(painter, line, shown(), [this](const QPointF& place) { return pixel_of(place); });
  }
}

void ScanPlot::paint_margins(QPainter& painter) {
  if (lane_ == Lane::kScores && (lines_.empty() || lines_.front().x.empty())) {
    paint_notice(painter, bench_.scans.outcome() && !bench_.scans.wants_regimes()
                              ? QObject::tr("This series is shorter than a window.")
                              : notice_for(bench_.scans));
  }
}

const ScoredWindow* ScanPlot::window_under(const QPointF& pixel) const {
  const std::shared_ptr<const ScanOutcome>& outcome = bench_.scans.outcome();
  return outcome && !bench_.scans.wants_regimes() && inner_area().contains(pixel)
             ? window_near(*outcome, bench_.scans.shown_number(), place_at(pixel).x(),
                           kReachPixels * shown().size() / inner_area().width())
             : nullptr;
}

void ScanPlot::mousePressEvent(QMouseEvent* event) {
  prepare();
  if (inner_area().contains(event->position())) {
    press_ = {event->position().x(), place_at(event->position()).x(),
              event->button() == Qt::RightButton || event->modifiers().testFlag(Qt::ShiftModifier)};
  }
}

void ScanPlot::mouseMoveEvent(QMouseEvent* event) {
  prepare();
  if (!press_) {
    if (const ScoredWindow* window = window_under(event->position())) {
      bench_.scans.point_at(window);
    }
    return;
  }
  press_->has_moved = press_->has_moved || std::abs(event->position().x() - press_->pixel) >= kReachPixels;
  const double position = place_at(event->position()).x();
  if (press_->has_moved && press_->selects) {
    draft_ = {std::max(std::min(press_->position, position), 0.0),
              std::min(std::max(press_->position, position), whole().to)};
    update_contents();
  } else if (press_->has_moved) {
    show_span(shown().shifted(press_->position - position));
  }
}

void ScanPlot::mouseReleaseEvent(QMouseEvent* event) {
  const std::optional<Press> press = std::exchange(press_, std::nullopt);
  if (const std::optional<Span> stretch = std::exchange(draft_, std::nullopt)) {
    take_query(*stretch);
  } else if (press && !press->has_moved && !press->selects) {
    open_at(event->position());
  }
}

void ScanPlot::open_at(const QPointF& pixel) {
  const std::shared_ptr<const Regimes>& regimes = bench_.scans.regimes();
  if (regimes && !regimes->found.changes.empty()) {
    open_change(bench_, regimes->change_near(place_at(pixel).x()));
  } else if (const ScoredWindow* window = window_under(pixel)) {
    open_window(bench_, *window);
  }
}

void ScanPlot::take_query(const Span& stretch) {
  const Path& series = bench_.scans.shown_series();
  const Eigen::Index first = std::llround(stretch.from);
  const Eigen::Index end = std::min<Eigen::Index>(std::llround(stretch.to) + 1, series.length());
  if (end - first >= 2) {
    Path query = series.slice(first, end - first);
    query.name = "query";
    set_query(bench_, std::make_shared<const Path>(std::move(query)));
  }
  update();
}

void ScanPlot::wheelEvent(QWheelEvent* event) {
  prepare();
  const double factor = std::max(zoom_factor(*event), std::min(kFewestPointsShown / shown().size(), 1.0));
  show_span(shown().scaled(factor, place_at(event->position()).x()));
}

}  // namespace sigscope::ui
