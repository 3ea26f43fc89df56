#include "ui/heatmap/profile_panel.hpp"

#include <QHBoxLayout>

#include "ui/heatmap/clock.hpp"
#include "ui/plot/chart.hpp"

namespace sigscope::ui {
namespace {

ChartData chart_of(const Profile& profile, Ink ink, const QString& title, Role along,
                   const std::optional<Reading>& reading) {
  return {.series = {{ink, profile.positions, profile.values, profile.lowest, profile.highest}},
          .x_label = ProfilePanel::tr("%1, along %2").arg(title, letter_of(along)),
          .x_ink = ink,
          .cursor = reading ? std::optional(reading->position[along]) : std::nullopt};
}

ChartData in_time(ChartData data, const Path& path) {
  for (double& position : data.series.front().x) {
    position = time_at(path, position);
  }
  data.cursor = data.cursor ? std::optional(time_at(path, *data.cursor)) : std::nullopt;
  data.x_is_date = path.times_are_dates;
  return data;
}

}  // namespace

ProfilePanel::ProfilePanel(const Workbench& bench)
    : Panel(QStringLiteral("profiles_panel"), tr("Profiles")),
      bench_(bench),
      row_(new Chart(QStringLiteral("row_profile"), tr("Profile of the row"))),
      column_(new Chart(QStringLiteral("column_profile"), tr("Profile of the column"))),
      diagonal_(new Chart(QStringLiteral("diagonal_profile"), tr("Profile of the diagonal"))) {
  auto* row = new QHBoxLayout(new QWidget);
  row->setContentsMargins({});
  row->setSpacing(0);
  for (Chart* chart : {row_, column_, diagonal_}) {
    row->addWidget(chart, 1);
  }
  add_below(row->parentWidget());
  connect(&bench.inspector, &Inspector::changed, this, [this] {
    if (!bench_.document.in_drag()) {
      refresh();
    }
  });
  connect(&bench.solver, &LiveSolver::details_due, this, &ProfilePanel::refresh);
}

void ProfilePanel::refresh() {
  const FramePointer& frame = bench_.solver.frame();
  if (!is_on_show()) {
    return;
  }
  if (!frame || !frame->layer) {
    row_->show_data({.notice = " "});
    column_->show_data({.notice = tr("There is no grid.")});
    diagonal_->show_data({.notice = " "});
    return;
  }
  const std::optional<Reading> reading = bench_.inspector.reading();
  const Profiles profiles = bench_.inspector.profiles();
  const auto show = [&](Chart* chart, const Profile& profile, Ink ink, const QString& title, Role along) {
    const ChartData in_points = chart_of(profile, ink, title, along, reading);
    chart->show_data(bench_.view.state().axes_in_time ? in_time(in_points, *frame->transformed[along])
                                                      : in_points);
  };
  // Each has the colour of its line in the crosshair.
  show(row_, profiles.along.y, &Theme::x, reading ? tr("row %1").arg(reading->entry.x) : tr("last row"),
       Role::kY);
  show(column_, profiles.along.x, &Theme::y,
       reading ? tr("column %1").arg(reading->entry.y) : tr("last column"), Role::kX);
  show(diagonal_, profiles.diagonal, &Theme::first, tr("diagonal"), Role::kX);
}

}  // namespace sigscope::ui
