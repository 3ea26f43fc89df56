#include "ui/paths/points_panel.hpp"

#include <QAction>
#include <QApplication>
#include <QClipboard>
#include <QHeaderView>
#include <QKeyEvent>
#include <QLabel>
#include <QTableView>

#include "ui/paths/point_model.hpp"
#include "ui/style/dialogs.hpp"

namespace sigscope::ui {
namespace {

/// The usual one asks of each section whether all its cells are selected, which is slow on a long path.
class PlainHeader : public QHeaderView {
 public:
  using QHeaderView::QHeaderView;

  void setSelectionModel(QItemSelectionModel* /*selection*/) override {}
};

/// Keeps the keys of paste from the window, which would add the clipboard as new paths.
class PointTable : public QTableView {
 protected:
  bool event(QEvent* event) override {
    const bool is_key = event->type() == QEvent::ShortcutOverride || event->type() == QEvent::KeyPress;
    if (!is_key || !static_cast<QKeyEvent*>(event)->matches(QKeySequence::Paste)) {
      return QTableView::event(event);
    }
    if (event->type() == QEvent::KeyPress) {
      findChild<QAction*>("paste_points")->trigger();
    }
    event->accept();
    return true;
  }
};

}  // namespace

PointsPanel::PointsPanel(Workbench& bench)
    : Panel(QStringLiteral("points_panel"), tr("Points")),
      model_(new PointModel(bench, this)),
      table_(new PointTable),
      name_(steady_label(QStringLiteral("points_name"), TextStyle::kFaint)) {
  table_->setObjectName(QStringLiteral("points"));
  table_->setAccessibleName(tr("Points of the current path"));
  table_->setHorizontalHeader(new PlainHeader(Qt::Horizontal, table_));
  table_->setModel(model_);
  table_->setWordWrap(false);
  table_->setFrameShape(QFrame::NoFrame);
  table_->setShowGrid(false);
  table_->setCornerButtonEnabled(false);
  table_->setTabKeyNavigation(false);
  table_->setHorizontalScrollMode(QAbstractItemView::ScrollPerPixel);
  table_->setContextMenuPolicy(Qt::ActionsContextMenu);
  table_->horizontalHeader()->setSectionsClickable(true);
  table_->verticalHeader()->setSectionResizeMode(QHeaderView::Fixed);
  table_->verticalHeader()->setMinimumSectionSize(0);
  table_->verticalHeader()->setDefaultSectionSize(fontMetrics().height() + 5);
  name_->setIndent(4);
  add_control(name_, 1);
  add_below(table_);
  add_commands();
  connect(model_, &QAbstractItemModel::modelReset, this, &PointsPanel::show_path);
  connect(model_, &QAbstractItemModel::dataChanged, this, &PointsPanel::make_room_for_times);
  connect(model_, &PointModel::refused, this,
          [this](const QString& reason) { report(*this, tr("The points are unchanged"), reason); });
  show_path();
}

void PointsPanel::add_commands() {
  const auto add = [this](const char* name, const QString& text, const QKeySequence& shortcut,
                          const auto& command) {
    QAction* action = make_action(table_, name, text, shortcut);
    action->setShortcutContext(Qt::WidgetShortcut);
    table_->addAction(action);
    connect(action, &QAction::triggered, this, [this, command] {
      if (const QRect cells = selected_cells(); cells.isValid()) {
        command(cells);
      }
    });
  };
  add("copy_points", tr("&Copy"), Qt::CTRL | Qt::Key_C, [this](const QRect& cells) { model_->copy(cells); });
  add("paste_points", tr("&Paste"), Qt::CTRL | Qt::Key_V, [this](const QRect& cells) {
    model_->paste(QApplication::clipboard()->text(), cells.topLeft(),
                  cells.size() == QSize(model_->columnCount(), model_->rowCount()));
  });
  add("insert_point", tr("&Insert Point Below"), Qt::Key_Insert, [this](const QRect& cells) {
    model_->insert_point_after(cells.bottom());
    table_->setCurrentIndex(model_->index(cells.bottom() + 1, cells.left()));
  });
  add("delete_points", tr("&Delete Points"), Qt::Key_Delete, [this](const QRect& cells) {
    delete_selected();
    table_->setCurrentIndex(model_->index(std::min(cells.top(), model_->rowCount() - 1), cells.left()));
  });
}

void PointsPanel::show_path() {
  const Path& path = model_->path();
  name_->setText(QString::fromStdString(path.name).simplified());
  const int digit = fontMetrics().horizontalAdvance('0');
  table_->horizontalHeader()->setDefaultSectionSize((PointModel::kLongestNumber + 1) * digit + 4);
  table_->setColumnWidth(0,
                         path.times.empty() ? table_->horizontalHeader()->defaultSectionSize() : 8 * digit);
  make_room_for_times();
}

/// Any one row may be shorter than the rest, as a time at midnight is. It never narrows the column, which the
/// user may have widened.
void PointsPanel::make_room_for_times() {
  constexpr int kRowsAtEachEnd = 20;
  const int rows = model_->path().times.empty() ? 0 : model_->rowCount();
  int width = table_->columnWidth(0);
  for (int offset = 0; offset < std::min(rows, kRowsAtEachEnd); ++offset) {
    for (const int row : {offset, rows - 1 - offset}) {
      width =
          std::max(width, fontMetrics().horizontalAdvance(model_->index(row, 0).data().toString() + "00"));
    }
  }
  table_->setColumnWidth(0, width);
}

QRect PointsPanel::selected_cells() const {
  QRect cells;
  for (const QItemSelectionRange& range : table_->selectionModel()->selection()) {
    cells |= QRect(range.left(), range.top(), range.width(), range.height());
  }
  return cells;
}

void PointsPanel::delete_selected() {
  std::vector<bool> is_dropped(static_cast<std::size_t>(model_->rowCount()));
  for (const QItemSelectionRange& range : table_->selectionModel()->selection()) {
    std::fill_n(is_dropped.begin() + range.top(), range.height(), true);
  }
  model_->delete_points(is_dropped);
}

}  // namespace sigscope::ui
