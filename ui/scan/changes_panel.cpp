#include <QLabel>

#include "ui/model/dates.hpp"
#include "ui/scan/common.hpp"
#include "ui/scan/panels.hpp"
#include "ui/scan/row_list.hpp"

namespace sigscope::ui {
namespace {

RowList::Row row_of(const Regimes& regimes, std::size_t number) {
  const Change& change = regimes.found.changes.at(number);
  return {{point_text(regimes.series, change.point), number_text(change.p_value, 2),
           QString::number(regimes.span_of(number).size(), 'f', 0),
           QString::number(regimes.span_of(number + 1).size(), 'f', 0)}};
}

class ChangesPanel : public Panel {
 public:
  explicit ChangesPanel(Workbench& bench)
      : Panel(QStringLiteral("changes_panel"), tr("Changes")),
        bench_(bench),
        reading_(steady_label(QStringLiteral("changes_reading"), TextStyle::kFaint)),
        list_(new RowList(QStringLiteral("changes"), tr("The changes of regime"),
                          {tr("New regime from"), tr("p-value"), tr("Points before"), tr("Points after")})) {
    reading_->setIndent(6);
    add_control(reading_, 20);
    add_below(list_);
    connect(list_, &RowList::row_opened, this,
            [&bench](int row) { open_change(bench, static_cast<std::size_t>(row)); });
    connect(&bench.scans, &ScanSolver::changed, this, &ChangesPanel::refresh);
  }

 protected:
  void on_show_changed() override { bench_.scans.want_regimes(is_on_show()); }

 private:
  void refresh() {
    const std::shared_ptr<const Regimes> regimes = bench_.scans.regimes();
    const int count = regimes ? static_cast<int>(regimes->found.changes.size()) : 0;
    list_->show_rows(count, [regimes](int row) { return row_of(*regimes, static_cast<std::size_t>(row)); });
    const QString reading =
        count > 0 ? tr("Click one to compare its two sides, level by level.")
                  : tr("No change has a p-value of %1 or less.").arg(ChangeRequest().significance);
    reading_->setText(regimes ? reading : QString());
  }

  Workbench& bench_;
  QLabel* reading_;
  RowList* list_;
};

}  // namespace

Panel* make_changes_panel(Workbench& bench) {
  return new ChangesPanel(bench);
}

}  // namespace sigscope::ui
