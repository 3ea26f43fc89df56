#include "ui/heatmap/heatmap_plot.hpp"

#include "ui/heatmap/grid_painter.hpp"
#include "ui/heatmap/layer_text.hpp"
#include "ui/plot/colour_bar.hpp"
#include "ui/plot/time_ticker.hpp"
#include "ui/style/theme.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

QString notice_for(const Frame* frame) {
  if (frame == nullptr) {
    return QObject::tr("Solving…");
  }
  if (frame->request.sight.layer == LayerKind::kDifference && frame->result && !frame->request.state.pinned) {
    return QObject::tr(
        "Pin a result with the pin above, then change the paths or the settings. This layer shows what that "
        "did to the grid.");
  }
  return frame->layer_failure ? as_sentence(frame->layer_failure->what())
                              : QObject::tr("There is no grid to show.\nThe Result panel says why.");
}

bool differs_in_length_from_pinned(const Frame& frame) {
  const std::optional<Pinned>& pinned = frame.request.state.pinned;
  return pinned && std::ranges::any_of(kRoles, [&](Role role) {
           return transformed_length(pinned->paths[role]->length(), pinned->options.transforms) !=
                  frame.transformed[role]->length();
         });
}

/// What the picture is not, though it might be taken to be.
QString caveat_for(const Frame& frame, const Area& shown, const ViewState& view) {
  const GridImage& image = *frame.shown().values;
  const double bins_in_view =
      shown.x.size() / frame.axis(Role::kX).spacing() / static_cast<double>(image.rows.step);
  if (frame.is_preview()) {
    return (frame.model.options.solver == frame.full_solver
                ? QObject::tr("Preview at order %1, %2")
                : QObject::tr("Preview at order %1, %2, without the series"))
        .arg(frame.model.options.order_x)
        .arg(frame.model.options.order_y);
  }
  if (frame.request.sight.zoom != view.zoom && image.rows.step > 1 &&
      4 * bins_in_view < static_cast<double>(image.rows.bins())) {
    return QObject::tr("Enlarged; solving for this view…");
  }
  if (frame.request.sight.zoom && !frame.detail.values && image.rows.step * image.columns.step > 1) {
    return QObject::tr("Enlarged; press F5 to solve for this view");
  }
  if (frame.shown().is_sketch) {
    return QObject::tr("Sampled: thin peaks may be missing");
  }
  if (frame.layer->kind() == LayerKind::kDifference && differs_in_length_from_pinned(frame)) {
    return QObject::tr("Other lengths: only the first points are compared");
  }
  return {};
}

void paint_caveat(QPainter& painter, const QString& text, const QRectF& inner) {
  const QRectF label(inner.topLeft() + QPointF(6, 6), painter.fontMetrics().size(0, text) + QSize(14, 8));
  painter.fillRect(label, theme().warning);
  painter.setPen(theme().ink);
  painter.drawText(label, Qt::AlignCenter, text);
}

}  // namespace

HeatmapPlot::HeatmapPlot(Workbench& bench)
    : Plot(QStringLiteral("heatmap"), QObject::tr("Heatmap of the grid")), bench_(bench) {
  setMinimumSize(260, 200);
  yAxis->setRangeReversed(true);
  for (const Role role : kRoles) {
    axis_of(role)->grid()->setVisible(false);
  }
  connect(&bench.solver, &LiveSolver::frame_ready, this, [this] { is_stale_ = false; });
  connect(&bench.solver, &LiveSolver::still_working, this, [this] {
    is_stale_ = true;
    update_contents();
  });
  // That is sent for every frame and every change of the view.
  connect(&bench.inspector, &Inspector::changed, this, &HeatmapPlot::refresh);
}

void HeatmapPlot::refresh() {
  fit_margins();
  std::optional<Legend> next;
  if (const Frame* now = frame()) {
    next = {shown(), now->scale, now->shown().is_all_finite,
            bench_.view.state().axes_in_time ? now->transformed : ByRole<PathPointer>()};
  }
  std::exchange(legend_, next) == next&& next ? update_contents() : update();
}

const Frame* HeatmapPlot::frame() const {
  const FramePointer& frame = bench_.solver.frame();
  return frame && frame->layer ? frame.get() : nullptr;
}

ByRole<double> HeatmapPlot::position_under(const QPointF& pixel) const {
  const Area area = shown();
  const QRectF inner = inner_area();
  return {area.x.from + area.x.size() * (pixel.y() + 0.5 - inner.top()) / inner.height(),
          area.y.from + area.y.size() * (pixel.x() + 0.5 - inner.left()) / inner.width()};
}

void HeatmapPlot::fit_margins() {
  const Path& x = bench_.document.state().path(Role::kX);
  const bool is_long = x.length() > 10'000;
  set_margins(bench_.view.state().axes_in_time && !x.times.empty() ? 14 : 8 + 2 * static_cast<int>(is_long),
              11.5);
  // Never more bins than pixels, or peaks would drop out between them.
  const QSize pixels = (QSizeF(axisRect()->size()) * devicePixelRatioF()).toSize() - QSize(2, 2);
  bench_.solver.set_pixels(pixels.expandedTo({16, 16}));
}

void HeatmapPlot::label_axis(Role role) {
  QCPAxis* axis = axis_of(role);
  const Span span = shown()[role];
  const Path& path = *frame()->transformed[role];
  const int pixels = role == Role::kX ? axisRect()->height() : axisRect()->width();
  const Span times{time_at(path, span.from), time_at(path, span.to)};
  const bool in_time = bench_.view.state().axes_in_time && times.size() > 0;
  const int label_pixels = role == Role::kX ? 20 : 80;
  axis->setRange(span.from, span.to);
  axis->setLabelColor(colour_of(role));
  axis->setLabel(
      (in_time ? QObject::tr("time along %1") : QObject::tr("points along %1")).arg(letter_of(role)));
  axis->setTicker(in_time
                      ? time_ticker(*ticker_for(times, path.times_are_dates, pixels, 90), path, times,
                                    (path.times_are_dates ? 1 : 0.5) * label_pixels * span.size() / pixels)
                      : ticker_for(span, false, pixels, 70));
}

void HeatmapPlot::prepare() {
  for (const Role role : kRoles) {
    axis_of(role)->setVisible(frame() != nullptr);
    if (frame() != nullptr) {
      label_axis(role);
    }
  }
}

void HeatmapPlot::paint_contents(QPainter& painter) {
  if (frame() == nullptr) {
    return;
  }
  const ViewState& view = bench_.view.state();
  const Inspector& inspector = bench_.inspector;
  const std::optional<Reading> reading = inspector.reading();
  const GridPainter grid(painter, *frame(), shown(), inner_area());
  painter.setFont(small_font());
  grid.paint_pictures();
  if (view.shows_knots) {
    grid.paint_knots();
  }
  if (const std::optional<Trace>& trace = inspector.traced()) {
    grid.paint_line(trace->role, trace->position);
  }
  if (reading) {
    grid.paint_crosshair(*reading, view.crosshair && !inspector.is_playing());
  }
  grid.paint_numbers();
  if (reading && inspector.is_playing()) {
    grid.paint_veil(reading->position);
  }
  if (const std::optional<Area>& selection = draft_selection_ ? draft_selection_ : view.selection) {
    grid.paint_selection(frame()->window_over(*selection));
  }
  if (is_stale_) {
    painter.fillRect(inner_area(), with_alpha(theme().paper, 0.6F));
  }
  if (const QString caveat =
          is_stale_ ? QObject::tr("Out of date; solving…") : caveat_for(*frame(), shown(), view);
      !caveat.isEmpty()) {
    paint_caveat(painter, caveat, inner_area());
  }
}

void HeatmapPlot::paint_margins(QPainter& painter) {
  if (frame() == nullptr) {
    paint_notice(painter, notice_for(bench_.solver.frame().get()));
    return;
  }
  const QRectF inner = inner_area();
  painter.setFont(small_font());
  paint_colour_bar(painter, frame()->scale, text_of(frame()->layer->kind()).symbol,
                   frame()->shown().is_all_finite, {inner.right() + 10, inner.top(), 12, inner.height()});
}

void HeatmapPlot::resizeEvent(QResizeEvent* event) {
  Plot::resizeEvent(event);
  fit_margins();
}

}  // namespace sigscope::ui
