#pragma once

#include <QAbstractTableModel>

#include "ui/model/workbench.hpp"

namespace sigscope::ui {

/// The current path as a table: a row per point, with its time first if it has one. Each change is one edit
/// of the document. One that cannot be made changes nothing, and sends `refused`.
class PointModel : public QAbstractTableModel {
  Q_OBJECT

 public:
  static constexpr int kLongestNumber = 8;  ///< In characters, as shown.

  explicit PointModel(Workbench& bench, QObject* parent);

  [[nodiscard]] const Path& path() const { return *path_; }
  [[nodiscard]] int rowCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] int columnCount(const QModelIndex& parent = {}) const override;
  [[nodiscard]] QVariant data(const QModelIndex& index, int role) const override;
  [[nodiscard]] QVariant headerData(int section, Qt::Orientation orientation, int role) const override;
  [[nodiscard]] Qt::ItemFlags flags(const QModelIndex& index) const override;
  bool setData(const QModelIndex& index, const QVariant& value, int role) override;

  /// With tabs between the columns, in numbers that read back exactly. `cells` has columns across.
  void copy(const QRect& cells);
  /// Writes any table that a file could hold over the cells from `corner` on, adding points as needed. With
  /// `replaces`, it becomes the whole path.
  void paste(const QString& text, const QPoint& corner, bool replaces);
  void insert_point_after(int row);
  /// `is_dropped` has an entry per point.
  void delete_points(const std::vector<bool>& is_dropped);

 signals:
  void refused(const QString& reason);

 private:
  void follow();
  void edit(const QString& description, const std::function<Path()>& changed,
            const std::vector<std::string>& notes = {});

  Workbench& bench_;
  PathPointer path_;
  Task copying_;
  Task pasting_;
};

}  // namespace sigscope::ui
