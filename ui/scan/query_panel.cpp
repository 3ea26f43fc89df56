#include "sigscope/path_edits.hpp"
#include "ui/plot/plot.hpp"
#include "ui/plot/series_painter.hpp"
#include "ui/scan/common.hpp"
#include "ui/scan/panels.hpp"
#include "ui/style/icons.hpp"

namespace sigscope::ui {
namespace {

/// The values that a fairly lively window of the series covers.
Span lively_range(const Path& series, Eigen::Index channel, Eigen::Index window) {
  constexpr Eigen::Index kSampled = 21;
  const Eigen::Index length = std::min(window, series.length());
  std::vector<Span> ranges;
  for (Eigen::Index index = 0; index < kSampled; ++index) {
    const auto values =
        series.points.col(channel).segment(index * (series.length() - length) / (kSampled - 1), length);
    ranges.push_back({values.minCoeff(), values.maxCoeff()});
  }
  std::ranges::sort(ranges, {}, &Span::size);
  return ranges[kSampled * 4 / 5];
}

/// A place to draw one channel against time, in the series' units.
class QueryPad : public Plot {
 public:
  explicit QueryPad(Workbench& bench)
      : Plot(QStringLiteral("query"), tr("Draw the shape to look for")), bench_(bench) {
    setCursor(Qt::CrossCursor);
    set_margins(7, 2, 0.5);
    xAxis->setVisible(false);
    xAxis->setRange(-0.02, 1.02);
    connect(&bench.scans, &ScanSolver::changed, this, qOverload<>(&QWidget::update));
  }

 protected:
  void prepare() override {
    const Path& series = bench_.scans.shown_series();
    const Span lively = lively_range(series, drawn_channel(setup(), series), setup().window);
    const Span own = extent_of(query_line().y).value_or(lively);
    const double middle = own.from + own.size() / 2;
    const double reach = 0.7 * std::max({lively.size(), own.size(), 1e-6 * std::abs(middle), 1e-100});
    yAxis->setRange(middle - reach, middle + reach);
    yAxis->setTicker(ticker_for(span_of(yAxis), false, height(), 40));
  }

  void paint_contents(QPainter& painter) override {
    const Series line = stroke_.x.empty() ? query_line() : stroke_;
    paint_series(painter, line, span_of(xAxis), [this](const QPointF& place) { return pixel_of(place); });
    if (line.x.empty()) {
      painter.setPen(theme().faint_ink);
      painter.drawText(inner_area().adjusted(8, 0, -8, 0), Qt::AlignCenter | Qt::TextWordWrap,
                       tr("Draw a shape here to look for it, or Shift-drag along the series"));
    }
  }

  void mousePressEvent(QMouseEvent* event) override {
    if (event->button() == Qt::LeftButton) {
      prepare();
      stroke_ = {&Theme::y, {place_at(event->position()).x()}, {place_at(event->position()).y()}};
    }
  }

  /// Time runs one way, so the stroke grows only at its ends.
  void mouseMoveEvent(QMouseEvent* event) override {
    const QPointF place = place_at(event->position());
    if (!stroke_.x.empty() && (place.x() < stroke_.x.front() || place.x() > stroke_.x.back())) {
      const std::ptrdiff_t index = place.x() < stroke_.x.front() ? 0 : std::ssize(stroke_.x);
      stroke_.x.insert(stroke_.x.begin() + index, place.x());
      stroke_.y.insert(stroke_.y.begin() + index, place.y());
      update_contents();
    }
  }

  void mouseReleaseEvent(QMouseEvent* /*event*/) override {
    constexpr double kNarrowest = 0.05;
    const Series stroke = std::exchange(stroke_, {});
    if (!stroke.x.empty() && stroke.x.back() - stroke.x.front() >= kNarrowest) {
      const Path& series = bench_.scans.shown_series();
      Path query = resampled({Eigen::VectorXd::Map(stroke.y.data(), std::ssize(stroke.y)), stroke.x},
                             std::clamp<Eigen::Index>(series.length(), 2, setup().window), Spacing::kTime);
      set_query(bench_, std::make_shared<const Path>(
                            Path{.points = std::move(query.points),
                                 .channel_names = {series.channel_name(drawn_channel(setup(), series))},
                                 .name = "query"}));
    }
    update();
  }

 private:
  [[nodiscard]] const ScanSetup& setup() const { return bench_.document.state().scan; }

  [[nodiscard]] Series query_line() const {
    Series line{&Theme::y};
    if (const PathPointer& query = setup().query) {
      const auto values = query->points.col(drawn_channel(setup(), *query));
      const Eigen::VectorXd places = Eigen::VectorXd::LinSpaced(query->length(), 0, 1);
      line.x.assign(places.begin(), places.end());
      line.y.assign(values.begin(), values.end());
    }
    return line;
  }

  Workbench& bench_;
  Series stroke_;
};

}  // namespace

Panel* make_query_panel(Workbench& bench, const std::function<void()>& open) {
  auto* pad = new QueryPad(bench);
  auto* panel = new Panel(QStringLiteral("query_panel"), QObject::tr("Query"));
  panel->layout()->addWidget(pad);
  auto* clear = new QToolButton;
  clear->setObjectName(QStringLiteral("clear_query"));
  clear->setText(QObject::tr("Clear"));
  clear->setToolTip(QObject::tr("Without a query, the scan looks for anomalies"));
  QToolButton* load = icon_button(QStringLiteral("open_query"), QObject::tr("Open a file as the query"));
  load->setIcon(icon_named(QStringLiteral("open"), &Theme::y));
  panel->add_control(clear);
  panel->add_control(load);
  QObject::connect(clear, &QToolButton::clicked, panel, [&bench] { set_query(bench, nullptr); });
  QObject::connect(load, &QToolButton::clicked, panel, open);
  QObject::connect(&bench.scans, &ScanSolver::changed, clear,
                   [&bench, clear] { clear->setEnabled(bench.document.state().scan.query != nullptr); });
  return panel;
}

}  // namespace sigscope::ui
