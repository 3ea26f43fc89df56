#include "ui/timing/timing_panel.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QStackedWidget>
#include <QToolButton>
#include <algorithm>
#include <cmath>

#include "sigscope/text.hpp"
#include "ui/style/widgets.hpp"
#include "ui/timing/count_text.hpp"
#include "ui/timing/device_table.hpp"
#include "ui/timing/run_chart.hpp"

namespace sigscope::ui {
namespace {

QLabel* add_entry(QGridLayout* grid, int row, int column, const QString& title) {
  QLabel* value = plain_label();
  value->setObjectName("timing_" + title.toLower());
  value->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  value->setFixedWidth(value->fontMetrics().horizontalAdvance(QStringLiteral("8888.8 ms")));
  grid->addWidget(plain_label(title, TextStyle::kFaint), row, column);
  grid->addWidget(value, row, column + 1);
  return value;
}

QWidget* swatch(const QColor& colour) {
  auto* square = new QWidget;
  square->setFixedSize(9, 9);
  square->setPalette(QPalette(colour, colour));
  square->setAutoFillBackground(true);
  return square;
}

/// By nearest rank.
double quantile(const std::vector<double>& sorted, double share) {
  return sorted[static_cast<std::size_t>(std::ceil(share * static_cast<double>(sorted.size()))) - 1];
}

}  // namespace

TimingPanel::TimingPanel(Workbench& bench)
    : Panel(QStringLiteral("timing_panel"), tr("Timing")),
      device_(plain_label({}, TextStyle::kFaint)),
      chart_(new RunChart(bench.solver.runs())) {
  device_->setObjectName(QStringLiteral("timing_device"));
  auto* compare = new QToolButton;
  compare->setObjectName(QStringLiteral("compare_devices"));
  compare->setText(tr("Compare Devices"));
  compare->setToolTip(tr("Solves for this kernel and its gradient on each device, in each precision"));
  compare->setCheckable(true);
  compare->setAutoRaise(true);
  add_control(device_);
  add_control(compare);
  auto* pages = new QStackedWidget;
  pages->addWidget(latest_page());
  pages->addWidget(new DeviceTable(bench.studies));
  add_below(pages);

  connect(compare, &QToolButton::toggled, pages, &QStackedWidget::setCurrentIndex);
  connect(compare, &QToolButton::clicked, this, [&bench](bool compares) {
    if (compares) {
      bench.studies.compare_devices();
    }
  });
  // A comparison of another problem would mislead.
  connect(&bench.studies, &Studies::changed, this, [compare, &bench] {
    compare->setChecked(compare->isChecked() && (bench.studies.is_comparing() || bench.studies.comparison()));
  });
  connect(&bench.solver, &LiveSolver::details_due, this, [this, &bench] { show_runs(bench.solver.runs()); });
}

QWidget* TimingPanel::latest_page() {
  auto* grid = new QGridLayout(new QWidget);
  grid->setContentsMargins(12, 6, 12, 8);
  grid->setVerticalSpacing(3);
  for (std::size_t index = 0; index < kPhases.size(); ++index) {
    const int row = static_cast<int>(index) + 1;
    const QString name = QString::fromStdString(std::string(name_of(kPhases[index])));

    grid->addWidget(swatch(colour_of(kPhases[index])), row, 0);
    phases_[index] = add_entry(grid, row, 1, capitalised(name));
  }
  total_ = add_entry(grid, 1, 4, tr("Total"));
  median_ = add_entry(grid, 2, 4, tr("Median"));
  slow_ = add_entry(grid, 3, 4, tr("p95"));
  rate_ = add_entry(grid, 4, 4, tr("Cells/s"));
  memory_ = add_entry(grid, 5, 4, tr("Memory"));
  total_->setToolTip(tr("The grid and its gradient, and each path's kernel with itself"));
  memory_->setToolTip(tr("Scratch memory on the device"));
  grid->setColumnMinimumWidth(3, 6);
  grid->setColumnMinimumWidth(6, 4);
  grid->addWidget(chart_, 1, 7, 6, 1);
  grid->setRowStretch(6, 1);
  grid->setColumnStretch(7, 1);

  return grid->parentWidget();
}

void TimingPanel::show_runs(const std::vector<Summary>& runs) {
  if (runs.empty()) {
    return;
  }
  const Summary& latest = runs.back();
  std::vector<double> totals;
  for (const Summary& run : runs) {
    if (run.device == latest.device && run.cells <= 2 * latest.cells && latest.cells <= 2 * run.cells) {
      totals.push_back(run.total_milliseconds);
    }
  }
  std::ranges::sort(totals);

  device_->setText(QString::fromStdString(latest.device_name));
  for (std::size_t index = 0; index < kPhases.size(); ++index) {
    phases_[index]->setText(duration_text(latest.phase_milliseconds[kPhases[index]]));
  }
  total_->setText(duration_text(latest.total_milliseconds));
  median_->setText(duration_text(quantile(totals, 0.5)));
  slow_->setText(duration_text(quantile(totals, 0.95)));
  rate_->setText(count_text(latest.cells_per_second()));
  memory_->setText(QString::fromStdString(format_bytes(static_cast<double>(latest.peak_bytes))));
  chart_->update();
}

}  // namespace sigscope::ui
