#include "ui/scan/row_list.hpp"

#include <QHeaderView>
#include <QKeyEvent>

namespace sigscope::ui {

class RowList::Rows : public QAbstractTableModel {
 public:
  Rows(QObject* parent, QStringList titles) : QAbstractTableModel(parent), titles_(std::move(titles)) {}

  void reset(int count, Source source) {
    // The same count keeps the scroll and the current row.
    const bool resets = count != count_;
    if (resets) {
      beginResetModel();
    }
    count_ = count;
    source_ = std::move(source);
    if (resets) {
      endResetModel();
    } else if (count > 0) {
      emit dataChanged(index(0, 0), index(count - 1, columnCount({}) - 1));
    }
  }

  [[nodiscard]] int rowCount(const QModelIndex& parent) const override {
    return parent.isValid() ? 0 : count_;
  }
  [[nodiscard]] int columnCount(const QModelIndex& /*parent*/) const override {
    return static_cast<int>(titles_.size());
  }
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation /*orientation*/, int role) const override {
    return role == Qt::DisplayRole ? titles_.value(section) : QVariant();
  }
  [[nodiscard]] QVariant data(const QModelIndex& cell, int role) const override {
    if (role == Qt::FontRole) {
      QFont font;
      font.setBold(source_(cell.row()).is_bold);
      return font;
    }
    return role == Qt::DisplayRole ? source_(cell.row()).texts.value(cell.column()) : QVariant();
  }

 private:
  QStringList titles_;
  int count_ = 0;
  Source source_;
};

RowList::RowList(const QString& name, const QString& description, const QStringList& titles)
    : rows_(new Rows(this, titles)) {
  setObjectName(name);
  setAccessibleName(description);
  setFrameShape(QFrame::NoFrame);
  setRootIsDecorated(false);
  setUniformRowHeights(true);
  setAllColumnsShowFocus(true);
  QTreeView::setModel(rows_);
  header()->setStretchLastSection(false);
  header()->setResizeContentsPrecision(20);
  header()->setSectionResizeMode(QHeaderView::ResizeToContents);
  header()->setSectionResizeMode(0, QHeaderView::Stretch);
  connect(this, &QTreeView::clicked, this, [this](const QModelIndex& cell) { emit row_opened(cell.row()); });
}

void RowList::show_rows(int count, Source source) {
  const QSignalBlocker blocker(this);
  rows_->reset(count, std::move(source));
}

void RowList::show_current(int row) {
  if (currentIndex().row() != row) {
    const QSignalBlocker blocker(this);
    setCurrentIndex(rows_->index(row, 0));
  }
}

void RowList::currentChanged(const QModelIndex& current, const QModelIndex& previous) {
  QTreeView::currentChanged(current, previous);
  if (current.isValid()) {
    emit row_chosen(current.row());
  }
}

void RowList::keyPressEvent(QKeyEvent* event) {
  if ((event->key() == Qt::Key_Return || event->key() == Qt::Key_Enter) && currentIndex().isValid()) {
    emit row_opened(currentIndex().row());
  } else {
    QTreeView::keyPressEvent(event);
  }
}

}  // namespace sigscope::ui
