#include "ui/collection/common.hpp"
#include "ui/collection/gram_plot.hpp"
#include "ui/collection/panels.hpp"

namespace sigscope::ui {
namespace {

class GramPanel : public Panel {
 public:
  explicit GramPanel(Workbench& bench)
      : Panel(QStringLiteral("gram_panel"), tr("Gram")),
        bench_(bench),
        blocks_(choice_box(QStringLiteral("block"), tr("The sets along the rows and the columns"),
                           {tr("X × Y"), tr("X × X"), tr("Y × Y"), tr("Both")})),
        orders_(choice_box(QStringLiteral("gram_order"), tr("The order of the paths"),
                           {tr("By label"), tr("As in the file")})),
        fit_(icon_button(QStringLiteral("fit"), tr("Show the whole matrix"))) {
    fit_->setObjectName(QStringLiteral("fit_gram"));
    for (QWidget* control : std::initializer_list<QWidget*>{blocks_, orders_, fit_}) {
      add_control(control);
    }
    add_below(new GramPlot(bench));
    const auto lay_out = [this] {
      change_view(bench_, [this](CollectionView& view) {
        view.block = static_cast<Block>(blocks_->currentIndex());
        view.is_by_label = orders_->currentIndex() == 0;
        view.zoom.reset();
      });
    };
    connect(blocks_, &QComboBox::activated, this, lay_out);
    connect(orders_, &QComboBox::activated, this, lay_out);
    connect(fit_, &QToolButton::clicked, this, lay_out);
    connect(&bench.sets, &SetSolver::changed, this, &GramPanel::refresh);
  }

  [[nodiscard]] bool is_behind() const override { return !bench_.sets.is_picture_final(); }

 private:
  void refresh() {
    const CollectionView& view = bench_.view.state().collection;
    blocks_->setCurrentIndex(static_cast<int>(view.block));
    orders_->setCurrentIndex(view.is_by_label ? 0 : 1);
    fit_->setEnabled(view.zoom.has_value());
    if (const PoolPointer& pool = bench_.sets.pool()) {
      blocks_->setVisible(pool->has_y());
      orders_->setVisible(!pool->classes.empty());
    }
  }

  Workbench& bench_;
  QComboBox* blocks_;
  QComboBox* orders_;
  QToolButton* fit_;
};

}  // namespace

Panel* make_gram_panel(Workbench& bench) {
  return new GramPanel(bench);
}

}  // namespace sigscope::ui
