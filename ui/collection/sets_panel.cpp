#include <QCheckBox>
#include <QComboBox>
#include <QGridLayout>
#include <QLabel>
#include <QSpinBox>
#include <QToolButton>
#include <algorithm>

#include "sigscope/limits.hpp"
#include "ui/collection/common.hpp"
#include "ui/collection/panels.hpp"
#include "ui/data/data_menu.hpp"
#include "ui/model/collection/collection_edits.hpp"
#include "ui/style/icons.hpp"

namespace sigscope::ui {
namespace {

/// Of about the root of the shortest path's length, side by side.
Windows windows_for(const Contents& contents) {
  Eigen::Index shortest = std::ranges::min_element(first_set(contents).paths, {}, &Path::length)->length();
  if (contents.sets.y) {
    shortest =
        std::min(shortest, std::ranges::min_element(contents.sets.y->paths, {}, &Path::length)->length());
  }
  const int length = std::max(2, static_cast<int>(std::sqrt(shortest)));
  return {length, length};
}

class SetsPanel : public Panel {
 public:
  SetsPanel(Workbench& bench, const std::function<void(Role)>& open)
      : Panel(QStringLiteral("sets_panel"), tr("Sets")),
        bench_(bench),
        grid_(new QGridLayout(new QWidget)),
        cuts_(new QCheckBox(tr("Cut into windows"))),
        length_(count_box(QStringLiteral("window"), tr("Points in a window"), 2, kMaxPoints)),
        stride_(count_box(QStringLiteral("stride"), tr("Points from one window's start to the next"), 1,
                          kMaxPoints)) {
    grid_->setContentsMargins(12, 6, 4, 6);
    grid_->setVerticalSpacing(1);
    grid_->setHorizontalSpacing(4);
    grid_->setColumnStretch(1, 1);
    for (const Role role : kRoles) {
      add_set(role, open);
    }
    add_control(make_data_button(bench, QStringLiteral("set_data")));
    add_windows();
    grid_->setRowStretch(grid_->rowCount(), 1);
    add_below(grid_->parentWidget());
    connect(&bench.sets, &SetSolver::changed, this, &SetsPanel::refresh);
  }

 private:
  [[nodiscard]] const Contents& contents() const { return bench_.document.state().collection.contents; }

  void cut(const std::optional<Windows>& windows) {
    Contents next = contents();
    next.windows = windows;
    bench_.document.edit(tr("Change Windows"), with_contents(bench_.document.state(), next));
  }

  void add_set(Role role, const std::function<void(Role)>& open) {
    const int row = role == Role::kX ? 0 : 2;
    const QString letter = letter_of(role);
    QComboBox* chooser = make_data_chooser(bench_, "set_name_" + letter.toLower(), {Tab::kCollection, role},
                                           role == Role::kX ? first_set({}).name : tr("None"));
    sizes_[role] = steady_label("set_size_" + letter.toLower(), TextStyle::kFaint);
    QToolButton* button =
        icon_button("open_set_" + letter.toLower(), tr("Open a file as set %1").arg(letter));
    button->setIcon(icon_named(QStringLiteral("open"), ink_of(role)));
    connect(button, &QToolButton::clicked, this, [open, role] { open(role); });
    grid_->addWidget(plain_label(letter, TextStyle::kHeading), row, 0);
    grid_->addWidget(chooser, row, 1);
    grid_->addWidget(button, row, 2);
    grid_->addWidget(sizes_[role], row + 1, 1, 1, 2);
  }

  void add_windows() {
    cuts_->setObjectName(QStringLiteral("cut_windows"));
    cuts_->setToolTip(tr("Make a set of each long series"));
    auto* row = new QHBoxLayout(new QWidget);
    row->setContentsMargins(0, 2, 8, 0);
    row->addWidget(length_, 1);
    row->addWidget(plain_label(tr("points, every")));
    row->addWidget(stride_, 1);
    grid_->setRowMinimumHeight(4, 4);
    grid_->addWidget(cuts_, 5, 0, 1, 3);
    grid_->addWidget(row->parentWidget(), 6, 0, 1, 3);
    connect(cuts_, &QCheckBox::clicked, this,
            [this](bool cuts) { cut(cuts ? std::optional(windows_for(contents())) : std::nullopt); });
    connect(length_, &QSpinBox::valueChanged, this, [this](int length) {
      // Windows that lie side by side stay so.
      const Windows before = contents().windows.value_or(Windows());
      cut(Windows{length, before.stride == before.length ? length : before.stride});
    });
    connect(stride_, &QSpinBox::valueChanged, this,
            [this](int stride) { cut(Windows{length_->value(), stride}); });
  }

  [[nodiscard]] QString size_of(Role role) const {
    const PoolPointer& pool = bench_.sets.pool();
    if (role == Role::kY && !contents().sets.y) {
      return tr("to compare or predict");
    }
    if (!pool) {
      return {};
    }
    const std::span<const Path> paths = pool->set(role);
    const auto [shortest, longest] = std::ranges::minmax_element(paths, {}, &Path::length);
    const QString lengths =
        QString::number(shortest->length()) +
        (longest->length() > shortest->length() ? "–" + QString::number(longest->length()) : QString());
    return (paths.size() == 1 ? tr("%1 path of %2 × %3") : tr("%1 paths of %2 × %3"))
        .arg(paths.size())
        .arg(lengths)
        .arg(paths.front().channels());
  }

  void refresh() {
    for (const Role role : kRoles) {
      sizes_[role]->setText(size_of(role));
    }
    const std::optional<Windows>& windows = contents().windows;
    cuts_->setChecked(windows.has_value());
    length_->parentWidget()->setVisible(windows.has_value());
    if (windows) {
      show_count(*length_, windows->length);
      show_count(*stride_, windows->stride);
    }
  }

  Workbench& bench_;
  QGridLayout* grid_;
  ByRole<QLabel*> sizes_;
  QCheckBox* cuts_;
  QSpinBox* length_;
  QSpinBox* stride_;
};

}  // namespace

Panel* make_sets_panel(Workbench& bench, const std::function<void(Role)>& open) {
  return new SetsPanel(bench, open);
}

}  // namespace sigscope::ui
