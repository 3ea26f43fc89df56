#pragma once

#include <QStringList>
#include <QTreeView>
#include <functional>

namespace sigscope::ui {

/// A table of any length, whose texts are asked for as they come into view. The first column takes the spare
/// room.
class RowList : public QTreeView {
  Q_OBJECT

 public:
  struct Row {
    QStringList texts;
    bool is_bold = false;
  };
  using Source = std::function<Row(int row)>;

  RowList(const QString& name, const QString& description, const QStringList& titles);

  /// These two send no signal.
  void show_rows(int count, Source source);
  void show_current(int row);

 signals:
  void row_chosen(int row);
  /// By a click, or with Return.
  void row_opened(int row);

 protected:
  void currentChanged(const QModelIndex& current, const QModelIndex& previous) override;
  void keyPressEvent(QKeyEvent* event) override;

 private:
  class Rows;
  Rows* rows_;
};

}  // namespace sigscope::ui
