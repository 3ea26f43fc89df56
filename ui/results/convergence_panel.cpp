#include "ui/results/convergence_panel.hpp"

#include <QHBoxLayout>
#include <QLabel>
#include <algorithm>

#include "ui/model/settings.hpp"
#include "ui/plot/chart.hpp"

namespace sigscope::ui {
namespace {

bool is_series(const SolverRun& run) {
  return run.options.solver == Solver::kSeries;
}

bool is_in_use(const SolverRun& run, const Options& options) {
  return run.options.solver == options.solver && run.options.order_x == options.order_x &&
         run.options.order_y == options.order_y && (!is_series(run) || run.options.degree == options.degree);
}

QString hint_for(const SolverRun& run) {
  const QString setting = is_series(run) ? ConvergencePanel::tr("Series of degree %1").arg(run.options.degree)
                                         : ConvergencePanel::tr("Order %1").arg(run.options.order_x);
  return ConvergencePanel::tr("%1: kernel %2\nerror %3 in %4. Click to use it.")
      .arg(setting, number_text(run.kernel, 15), number_text(run.error, 2), duration_text(run.milliseconds));
}

/// The orders, and after a gap the degrees. Without `in_use`, the runs are out of date.
ChartData chart_of(const SolverRuns& runs, double SolverRun::* figure, const QString& label,
                   const Options* in_use) {
  ChartData data{.series = {{in_use != nullptr ? &Theme::first : &Theme::rule},
                            {in_use != nullptr ? &Theme::second : &Theme::rule}},
                 .x_label = ConvergencePanel::tr("dyadic order  |  series degree"),
                 .y_label = label,
                 .y_is_log = true,
                 .x_range = Span{-0.6, static_cast<double>(runs.size()) + 0.4}};
  for (std::size_t index = 0; index < runs.size(); ++index) {
    const SolverRun& run = runs[index];
    const QPointF place(static_cast<double>(index) + (is_series(run) ? 0.8 : 0), run.*figure);
    Series& series = data.series[is_series(run) ? 1 : 0];
    series.x.push_back(place.x());
    series.y.push_back(place.y());
    series.hints.append(hint_for(run));
    data.x_ticks.insert(place.x(),
                        QString::number(is_series(run) ? run.options.degree : run.options.order_x));
    if (in_use != nullptr && is_in_use(run, *in_use)) {
      data.ring = place;
    }
  }
  return data;
}

}  // namespace

ConvergencePanel::ConvergencePanel(Workbench& bench)
    : Panel(QStringLiteral("convergence_panel"), tr("Convergence")),
      bench_(bench),
      error_(new Chart(QStringLiteral("convergence_error"), tr("Error at each order and degree"))),
      time_(new Chart(QStringLiteral("convergence_time"), tr("Time at each order and degree"))) {
  add_control(plain_label(tr("Click a point to use it"), TextStyle::kFaint));
  auto* row = new QHBoxLayout(new QWidget);
  row->setContentsMargins({});
  row->setSpacing(0);
  for (Chart* chart : {error_, time_}) {
    row->addWidget(chart, 1);
    connect(chart, &Chart::point_clicked, this, &ConvergencePanel::adopt);
  }
  add_below(row->parentWidget());
  connect(&bench.solver, &LiveSolver::still_working, this, [this] { show_runs(nullptr); });
  connect(&bench.solver, &LiveSolver::details_due, this, &ConvergencePanel::refresh);
  connect(&bench.studies, &Studies::changed, this, &ConvergencePanel::refresh);
  refresh();
}

bool ConvergencePanel::is_behind() const {
  const FramePointer& frame = bench_.solver.frame();
  return frame && frame->result && !bench_.studies.convergence();
}

void ConvergencePanel::refresh() {
  const std::optional<Outcome<SolverRuns>>& study = bench_.studies.convergence();
  const FramePointer& frame = bench_.solver.frame();
  if (study || (frame && !frame->result)) {
    runs_ = study ? study->value : SolverRuns();
  }
  if (runs_.empty()) {
    const QString waiting = frame && !frame->result ? tr("There is no result to study.") : tr("Measuring…");
    error_->show_data({.notice = study && study->failure ? as_sentence(study->failure->what()) : waiting});
    time_->show_data({.notice = " "});
    return;
  }
  show_runs(study ? &frame->model.options : nullptr);
}

void ConvergencePanel::show_runs(const Options* in_use) {
  if (runs_.empty() || (in_use == nullptr && error_->data().notice.isEmpty() &&
                        error_->data().series.at(0).ink == &Theme::rule)) {
    return;
  }
  error_->show_data(chart_of(runs_, &SolverRun::error, tr("error"), in_use));
  time_->show_data(chart_of(runs_, &SolverRun::milliseconds, tr("time, ms"), in_use));
}

void ConvergencePanel::adopt(int series, int point) {
  const Options& chosen =
      (series == 0 ? runs_.begin() : std::ranges::find_if(runs_, is_series))[point].options;
  edit_settings(bench_, Tab::kPair, tr("Change Solver"), [&](Options& options) {
    copy_fields({"solver", "order_x", "order_y", "tolerance"}, chosen, options);
    options.degree = series == 0 ? options.degree : chosen.degree;
  });
}

}  // namespace sigscope::ui
