#include "ui/paths/path_list.hpp"

#include <QHBoxLayout>
#include <QListWidget>
#include <QPainter>
#include <QPushButton>
#include <QStyledItemDelegate>

#include "ui/model/opening.hpp"
#include "ui/style/role_colour.hpp"

namespace sigscope::ui {
namespace {

constexpr int kDetailData = Qt::UserRole;
constexpr int kLettersData = Qt::UserRole + 1;

/// A name over its size, with a badge for each role.
class EntryDelegate : public QStyledItemDelegate {
 public:
  using QStyledItemDelegate::QStyledItemDelegate;

  [[nodiscard]] QSize sizeHint(const QStyleOptionViewItem& option,
                               const QModelIndex& /*index*/) const override {
    return {0, 2 * option.fontMetrics.height() + 10};
  }

  void paint(QPainter* painter, const QStyleOptionViewItem& option, const QModelIndex& index) const override {
    option.widget->style()->drawPrimitive(QStyle::PE_PanelItemViewItem, &option, painter, option.widget);
    painter->save();
    painter->setRenderHint(QPainter::Antialiasing);
    const int line = option.fontMetrics.height();
    const QRect area = option.rect.adjusted(4, 4, -4, -4);
    const QString letters = index.data(kLettersData).toString();
    for (qsizetype place = 0; place < letters.size(); ++place) {
      const QRect badge(area.left(), area.top() + static_cast<int>(place) * (line + 1), line + 2, line);
      painter->setPen(Qt::NoPen);
      painter->setBrush(colour_of(letters[place] == 'X' ? Role::kX : Role::kY));
      painter->drawRoundedRect(badge, 3, 3);
      painter->setPen(Qt::white);
      painter->drawText(badge, Qt::AlignCenter, letters[place]);
    }
    const QRect text = area.adjusted(line + 8, 0, 0, 0);
    painter->setPen(kInk);
    painter->drawText(text, Qt::AlignTop | Qt::TextSingleLine,
                      option.fontMetrics.elidedText(index.data().toString(), Qt::ElideRight, text.width()));
    painter->setPen(kFaintInk);
    painter->drawText(
        text, Qt::AlignBottom | Qt::TextSingleLine,
        option.fontMetrics.elidedText(index.data(kDetailData).toString(), Qt::ElideRight, text.width()));
    painter->restore();
  }
};

}  // namespace

PathList::PathList(Document& document) : document_(document), list_(new QListWidget) {
  list_->setObjectName(QStringLiteral("paths"));
  list_->setAccessibleName(tr("Paths"));
  list_->setUniformItemSizes(true);
  list_->setItemDelegate(new EntryDelegate(list_));
  list_->setHorizontalScrollBarPolicy(Qt::ScrollBarAlwaysOff);

  auto* buttons = new QHBoxLayout;
  for (const Role role : kRoles) {
    auto* button = new QPushButton(tr("Use as %1").arg(letter_of(role)));
    button->setObjectName("use_as_" + letter_of(role).toLower());
    button->setEnabled(false);
    buttons->addWidget(button);
    connect(list_, &QListWidget::itemSelectionChanged, button,
            [this, button] { button->setEnabled(!list_->selectedItems().isEmpty()); });
    connect(button, &QPushButton::clicked, this, [this, role, button] {
      document_.edit(button->text(),
                     with_chosen(document_.state(), role, static_cast<std::size_t>(list_->currentRow())));
    });
  }
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins(8, 6, 8, 8);
  QHBoxLayout* heading = heading_row(tr("Paths"));
  heading->setContentsMargins(4, 0, 0, 0);
  column->addLayout(heading);
  column->addWidget(list_);
  column->addLayout(buttons);

  connect(&document, &Document::changed, this, &PathList::follow_document);
  follow_document();
}

/// Touches only the entries that changed: a drag must stay quick beside thousands of paths.
void PathList::follow_document() {
  const DocumentState& state = document_.state();
  while (list_->count() > std::ssize(state.paths)) {
    delete list_->item(list_->count() - 1);
  }
  listed_.resize(state.paths.size());
  for (std::size_t entry = 0; entry < state.paths.size(); ++entry) {
    const bool has_badge =
        entry == badged_.x || entry == badged_.y || entry == state.chosen.x || entry == state.chosen.y;
    if (listed_[entry] != state.paths[entry] || has_badge) {
      listed_[entry] = state.paths[entry];
      describe(entry);
    }
  }
  badged_ = state.chosen;
}

void PathList::describe(std::size_t entry) {
  const DocumentState& state = document_.state();
  const Path& path = *state.paths[entry].path;
  QListWidgetItem* item = list_->item(static_cast<int>(entry));
  item = item != nullptr ? item : new QListWidgetItem(list_);
  const QString label = path.label.empty() ? QString() : QString::fromStdString(path.label) + " · ";
  item->setText(QString::fromStdString(path.name));
  item->setToolTip("<p style='white-space:pre'>" + item->text().toHtmlEscaped() + "</p>");
  item->setData(kDetailData, label + tr("%1 points × %2").arg(path.length()).arg(path.channels()));
  item->setData(kLettersData,
                QString(entry == state.chosen.x ? "X" : "") + (entry == state.chosen.y ? "Y" : ""));
}

}  // namespace sigscope::ui
