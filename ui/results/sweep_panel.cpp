#include "ui/results/sweep_panel.hpp"

#include <QAction>
#include <QHBoxLayout>
#include <QLabel>
#include <QToolButton>
#include <utility>

#include "ui/model/document_file.hpp"
#include "ui/model/pair/blank.hpp"
#include "ui/model/pair/swept_setting.hpp"
#include "ui/model/settings.hpp"
#include "ui/plot/chart.hpp"
#include "ui/results/estimate_text.hpp"
#include "ui/results/sweep_charts.hpp"
#include "ui/results/sweep_controls.hpp"
#include "ui/style/file_work.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

SweepPanel::SweepPanel(Workbench& bench)
    : Panel(QStringLiteral("sweep_panel"), tr("Sweep")),
      bench_(bench),
      controls_(new SweepControls(bench)),
      resume_(new QToolButton),
      export_(
          make_action(this, "export_sweep", tr("S&weep…"), {}, "export", tr("Exports its figures as CSV"))),
      read_out_(steady_label(QStringLiteral("sweep_read_out"), TextStyle::kFaint)),
      sweeper_(bench.jobs, [this] { show_points(); }),
      exporting_(bench.jobs, tr("Exporting")) {
  resume_->setObjectName(QStringLiteral("resume_sweep"));
  resume_->setText(tr("Resume"));
  resume_->setToolTip(tr("Solves for the values that are left, with twice the time"));
  export_->setIconVisibleInMenu(false);
  add_control(resume_);
  add_control(controls_);
  add_control(icon_button(export_));
  resume_->hide();
  add_below(make_charts());

  connect(resume_, &QToolButton::clicked, this, [this] {
    sweeper_.resume();
    show_points();
  });
  connect(export_, &QAction::triggered, this, &SweepPanel::ask_to_export);
  connect(controls_, &SweepControls::changed, this, &SweepPanel::follow);
  connect(&bench.document, &Document::changed, this, &SweepPanel::follow);
  connect(&bench.document, &Document::gesture_ended, this, &SweepPanel::follow);
  connect(&bench.solver, &LiveSolver::details_due, this, &SweepPanel::follow);
}

QWidget* SweepPanel::make_charts() {
  auto* row = new QHBoxLayout;
  for (std::size_t which = 0; which < charts_.size(); ++which) {
    const QString name = kEstimateNames[which];
    charts_[which] = new Chart("sweep_" + name, tr("The %1 at each value of the setting").arg(name));
    charts_[which]->show_data({.notice = which == 1 ? tr("Working…") : " "});
    row->addWidget(charts_[which], 1);
    connect(charts_[which], &Chart::point_hovered, this, [this](int point) { hover(point); });
    connect(charts_[which], &Chart::point_clicked, this, [this](int /*series*/, int point) { adopt(point); });
  }
  read_out_->setIndent(12);
  auto* page = new QWidget;
  page->setBackgroundRole(QPalette::Base);
  page->setAutoFillBackground(true);
  auto* column = new QVBoxLayout(page);
  column->setContentsMargins(0, 0, 0, 2);
  column->setSpacing(0);
  column->addLayout(row, 1);
  column->addWidget(held_still(read_out_));
  return page;
}

void SweepPanel::follow() {
  if (!is_on_show()) {
    sweeper_.pause();
    is_stale_ = true;
    return;
  }
  const DocumentState& state = bench_.document.state();
  const bool is_at_rest = bench_.solver.is_current() && !bench_.document.in_gesture();
  if (is_at_rest) {
    controls_->follow_document();
  }
  const SweepProblem problem = sweep_problem(state, controls_->setting(), controls_->range());
  if (is_at_rest && !blank_role(state)) {
    const std::optional<double> in_use =
        value_of_setting(problem.setting, shown_settings(bench_, Tab::kPair));
    if (sweeper_.want(problem) || is_stale_ || in_use != in_use_) {
      in_use_ = in_use;
      is_stale_ = false;
      show_points();
    }
  } else if (problem != sweeper_.problem()) {
    sweeper_.pause();
    is_stale_ = true;
    fade();
  }
}

void SweepPanel::show_points() {
  std::vector<SweepPoint> ended = sweeper_.points();
  std::erase_if(ended, [](const SweepPoint& point) { return point.status == SweepPoint::Status::kWaiting; });
  if (ended.empty() && sweeper_.is_running()) {
    fade();  // Which flickers less than empty axes.
    return;
  }
  shown_ = std::move(ended);
  hovered_ = -1;
  for (std::size_t which = 0; which < charts_.size(); ++which) {
    charts_[which]->show_data(sweep_chart(sweeper_.problem(), sweeper_.points(), which, in_use_));
  }
  read_out_->setText(status());
  resume_->setVisible(sweeper_.has_stopped_short());
}

void SweepPanel::fade() {
  const bool is_blank = blank_role(bench_.document.state()).has_value();
  read_out_->setText(is_blank ? tr("Draw or open both X and Y to sweep a setting.") : tr("Working…"));
  resume_->hide();
  if (shown_.empty() && !is_blank) {
    return;
  }
  shown_.clear();
  hovered_ = -1;
  for (Chart* chart : charts_) {
    ChartData next = is_blank ? ChartData{.notice = " "} : chart->data();
    for (Series& series : next.series) {
      series = {&Theme::rule, series.x, series.y};
    }
    next.ring.reset();
    chart->show_data(std::move(next));
  }
}

QString SweepPanel::status() const {
  const std::vector<SweepPoint>& points = sweeper_.points();
  if (sweeper_.is_running()) {
    return tr("Working… %1 of %2 values").arg(shown_.size()).arg(points.size());
  }
  if (shown_.size() < points.size()) {
    return tr("Stopped after %1 of %2 values.").arg(shown_.size()).arg(points.size());
  }
  const auto has_gap = [](const SweepPoint& point) { return !point.gap.empty(); };
  return tr("Click a point to use it.") +
         (charts_[0]->data().cursor ? tr(" The dashed line is the value in use.") : "") +
         (std::ranges::any_of(points, has_gap) ? tr(" Point at a × for why it has no result.") : "");
}

void SweepPanel::hover(int point) {
  if (shown_.empty() || std::exchange(hovered_, point) == point) {
    return;
  }
  const auto place = static_cast<std::size_t>(point);
  read_out_->setText(point < 0 ? status() : sweep_read_out(sweeper_.problem().setting, shown_.at(place)));
  for (Chart* chart : charts_) {
    ChartData next = chart->data();
    const Series& series = next.series.front();
    next.ring = point < 0 ? std::nullopt : std::optional(QPointF(series.x.at(place), series.y.at(place)));
    chart->show_data(std::move(next));
  }
}

void SweepPanel::adopt(int point) {
  const SweepPoint chosen = shown_.at(static_cast<std::size_t>(point));
  const std::string setting = sweeper_.problem().setting;
  if (chosen.status == SweepPoint::Status::kSolved) {
    edit_settings(bench_, Tab::kPair, tr("Change %1").arg(capitalised(words_for_setting(setting))),
                  [&](Options& options) { set_setting(setting, chosen.value, options); });
  }
}

void SweepPanel::ask_to_export() {
  reveal();
  ask_where_to_save(*window(), tr("Export Sweep"), {tr("CSV (*.csv)")}, "sweep", [this](const QString& file) {
    if (is_behind()) {
      report(*window(), tr("Export"), tr("The sweep has no result yet. Export it once the work is done."));
      return;
    }
    const auto write = [file, table = sweep_table(sweeper_.problem(), sweeper_.points())](const Progress&) {
      require_suffix(native_path(file), {".csv"});
      Output output(native_path(file));
      table.write(output);
      output.commit();
      return tr("Exported %1").arg(file);
    };
    run_file_work(*window(), exporting_, write, [this](const QString& news) { emit exported(news); });
  });
}

}  // namespace sigscope::ui
