#include "ui/heatmap/selection_bar.hpp"

#include <QGridLayout>
#include <QLabel>
#include <QToolButton>

#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

QString figures_of(const LayerStatistics& statistics) {
  const auto entry_text = [](const LayerEntry& entry) {
    return SelectionBar::tr("%1 at [%2, %3]").arg(number_text(entry.value)).arg(entry.row).arg(entry.column);
  };
  if (statistics.finite == 0) {
    return SelectionBar::tr("No entry is finite.\n");
  }
  return SelectionBar::tr("mean %1   deviation %2   sum %3\nmin %4   max %5")
      .arg(number_text(statistics.mean), number_text(statistics.deviation), number_text(statistics.sum),
           entry_text(statistics.lowest), entry_text(statistics.highest));
}

}  // namespace

SelectionBar::SelectionBar(Workbench& bench, QAction* export_selection)
    : bench_(bench),
      extent_(steady_label(QStringLiteral("selection_extent"), TextStyle::kFaint)),
      figures_(steady_label(QStringLiteral("selection_figures"))) {
  figures_->setTextInteractionFlags(Qt::TextSelectableByMouse);
  figures_->setAccessibleName(tr("Statistics of the selection"));
  QToolButton* close = icon_button(QStringLiteral("close"), tr("Clear the selection (Esc)"));
  connect(close, &QToolButton::clicked, this,
          [&bench] { bench.view.set(&ViewState::selection, std::nullopt); });
  auto* grid = new QGridLayout(this);
  grid->setContentsMargins(12, 2, 4, 6);
  grid->setSpacing(0);
  grid->addWidget(extent_, 0, 0);
  grid->addWidget(icon_button(export_selection), 0, 1);
  grid->addWidget(close, 0, 2);
  grid->addWidget(figures_, 1, 0, 1, 3);
  grid->setColumnStretch(0, 1);
  hide();
  connect(&bench.inspector, &Inspector::changed, this, &SelectionBar::refresh);
}

void SelectionBar::refresh() {
  const FramePointer& frame = bench_.solver.frame();
  const std::optional<Area>& selection = bench_.view.state().selection;
  setVisible(selection && frame && frame->layer);
  if (!selection || isHidden()) {
    return;
  }
  const GridWindow window = frame->window_over(*selection);
  const std::optional<Outcome<LayerStatistics>>& outcome = bench_.inspector.statistics();
  const std::int64_t not_finite = outcome ? outcome->value.not_finite : 0;
  extent_->setText(tr("Rows %1 to %2, columns %3 to %4")
                       .arg(window.rows.begin)
                       .arg(window.rows.end - 1)
                       .arg(window.columns.begin)
                       .arg(window.columns.end - 1) +
                   (not_finite > 0 ? tr("; %1 not finite").arg(not_finite) : QString()));
  if (!outcome) {
    figures_->setText(QStringLiteral("…\n"));
  } else {
    figures_->setText(outcome->failure ? as_sentence(outcome->failure->what()) + '\n'
                                       : figures_of(outcome->value));
  }
}

}  // namespace sigscope::ui
