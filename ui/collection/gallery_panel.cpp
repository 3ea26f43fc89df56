#include <QCheckBox>
#include <QComboBox>
#include <QHBoxLayout>
#include <algorithm>

#include "ui/collection/common.hpp"
#include "ui/collection/panels.hpp"
#include "ui/collection/path_tiles.hpp"
#include "ui/collection/sprites.hpp"

namespace sigscope::ui {
namespace {

class GalleryPanel : public Panel {
 public:
  explicit GalleryPanel(Workbench& bench)
      : Panel(QStringLiteral("gallery_panel"), tr("Gallery")),
        bench_(bench),
        tiles_(new PathTiles(bench, QStringLiteral("gallery"), tr("The collection's paths"))),
        channels_(choice_box(QStringLiteral("gallery_channel"), tr("What the pictures show"), {})),
        only_selected_(new QCheckBox) {
    channels_->setSizeAdjustPolicy(QComboBox::AdjustToMinimumContentsLengthWithIcon);
    channels_->setMinimumContentsLength(9);
    add_control(channels_);
    add_below(tiles_);
    only_selected_->setObjectName(QStringLiteral("only_selected"));
    auto* foot = new QHBoxLayout(new QWidget);
    foot->setContentsMargins(12, 3, 4, 3);
    foot->addWidget(only_selected_);
    add_below(foot->parentWidget(), 0);

    connect(tiles_, &PathTiles::opened, this, [&bench](int path) { open_with_nearest(bench, path); });
    connect(only_selected_, &QCheckBox::clicked, this, [&bench](bool only) {
      change_view(bench, [&](CollectionView& view) { view.lists_selection = only; });
    });
    connect(channels_, &QComboBox::activated, this, [this] {
      change_view(bench_, [&](CollectionView& view) {
        view.channel = channels_->currentData().toInt();
        view.sketch.reset();
      });
    });
    connect(&bench.sets, &SetSolver::changed, this, &GalleryPanel::refresh);
  }

 private:
  void list_channels(const Pool& pool) {
    channels_->clear();
    const auto name_of_channel = [&](int channel) { return line_of(pool[0].channel_name(channel)); };
    if (pool.ranges.size() > 1) {
      channels_->addItem(tr("%1 vs %2").arg(name_of_channel(1), name_of_channel(0)), kPlane);
    }
    for (int channel = 0; channel < std::ssize(pool.ranges); ++channel) {
      channels_->addItem(tr("%1 vs time").arg(name_of_channel(channel)), channel);
    }
  }

  void refresh() {
    const SetSolver& sets = bench_.sets;
    const CollectionView& view = bench_.view.state().collection;
    const Members& selection = sets.selection();
    only_selected_->setChecked(view.lists_selection);
    only_selected_->setEnabled(!selection.empty());
    if (std::exchange(pool_, sets.pool()) != pool_ && pool_) {
      list_channels(*pool_);
    }
    if (!pool_) {
      tiles_->show_paths({});
      count_paths();
      return;
    }
    channels_->setCurrentIndex(channels_->findData(sets.channel()));
    const bool is_new_selection =
        std::exchange(selection_, selection) != selection && !tiles_->is_selecting();
    const bool is_new_order = std::exchange(layout_, sets.sight().layout) != layout_;
    // Neither a click among the selected paths nor a new order may take the others away.
    const bool is_new_list =
        std::exchange(lists_selection_, view.lists_selection) != lists_selection_ || is_new_selection;
    if (is_new_list) {
      listed_ = view.lists_selection ? selection : Members();
      std::ranges::sort(listed_);
    }
    if (is_new_list || is_new_order) {
      list_paths(view);
    }
    count_paths();
    tiles_->viewport()->update();
  }

  /// A click among the listed paths selects fewer than are listed.
  void count_paths() {
    const qsizetype selected = std::ssize(bench_.sets.selection());
    const qsizetype listed = only_selected_->isChecked() ? tiles_->model()->rowCount() : selected;
    const QString text = listed == selected ? tr("Only the %1 selected") : tr("Only these %1");
    only_selected_->setText(selected == 0 ? tr("Only those selected") : text.arg(listed));
  }

  void list_paths(const CollectionView& view) {
    Members paths = pool_->layout_of(Block::kWhole, view.is_by_label).x;
    const auto is_selected = [this](int path) { return bench_.sets.is_selected(path); };
    if (!listed_.empty()) {
      std::erase_if(paths, [this](int path) { return !std::ranges::binary_search(listed_, path); });
    }
    tiles_->show_paths(paths);
    if (const auto first = std::ranges::find_if(paths, is_selected); first != paths.end()) {
      tiles_->scrollTo(tiles_->model()->index(static_cast<int>(first - paths.begin()), 0));
    }
  }

  Workbench& bench_;
  PathTiles* tiles_;
  QComboBox* channels_;
  QCheckBox* only_selected_;
  // What the list was made from.
  PoolPointer pool_;
  LayoutPointer layout_;
  Members selection_;
  Members listed_;  ///< Empty for all.
  bool lists_selection_ = false;
};

}  // namespace

Panel* make_gallery_panel(Workbench& bench) {
  return new GalleryPanel(bench);
}

}  // namespace sigscope::ui
