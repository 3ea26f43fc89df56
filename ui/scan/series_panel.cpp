#include <QToolButton>

#include "ui/model/scan/scan_edits.hpp"
#include "ui/scan/common.hpp"
#include "ui/scan/panels.hpp"
#include "ui/scan/row_list.hpp"
#include "ui/trend/trend_dialog.hpp"

namespace sigscope::ui {
namespace {

/// Null if it has no score.
const ScoredWindow* best_of(const ScanOutcome* outcome, int series) {
  if (outcome == nullptr) {
    return nullptr;
  }
  const auto found = std::ranges::equal_range(outcome->best_per_series, series, {}, [&](std::size_t window) {
    return outcome->scan.windows[window].place.series;
  });
  return found.empty() ? nullptr : &outcome->scan.windows[found.front()];
}

class SeriesPanel : public Panel {
 public:
  explicit SeriesPanel(Workbench& bench)
      : Panel(QStringLiteral("series_panel"), tr("Series")),
        bench_(bench),
        list_(new RowList(QStringLiteral("series_list"), tr("The series"),
                          {tr("Name"), tr("Points"), tr("Top score")})) {
    add_below(list_);
    auto* trend = new QToolButton;
    trend->setObjectName(QStringLiteral("series_trend"));
    trend->setText(tr("Trend…"));
    add_control(trend);
    connect(trend, &QToolButton::clicked, this,
            [this] { ask_for_trend(*this, bench_, bench_.scans.shown_series()); });
    connect(list_, &RowList::row_chosen, this, [&bench](int row) {
      bench.view.change([&](ViewState& view) { view.scan = {view.scan.threshold, row}; });
      bench.scans.point_at(best_of(bench.scans.outcome().get(), row));
    });
    connect(&bench.scans, &ScanSolver::changed, this, &SeriesPanel::refresh);
  }

 private:
  void refresh() {
    const ScanSetup& scan = bench_.document.state().scan;
    list_->show_rows(
        static_cast<int>(series_of(scan).paths.size()),
        [setup = scan, outcome = bench_.scans.outcome(),
         threshold = bench_.view.state().scan.threshold](int row) -> RowList::Row {
          const PathSet& series = series_of(setup).paths;
          const ScoredWindow* best = best_of(outcome.get(), row);
          return {{series_text(series, row), QString::number(series[static_cast<std::size_t>(row)].length()),
                   best != nullptr ? score_text(best->score) : QString()},
                  best != nullptr && best->score >= threshold};
        });
    list_->show_current(bench_.scans.shown_number());
  }

  Workbench& bench_;
  RowList* list_;
};

}  // namespace

Panel* make_series_panel(Workbench& bench) {
  return new SeriesPanel(bench);
}

}  // namespace sigscope::ui
