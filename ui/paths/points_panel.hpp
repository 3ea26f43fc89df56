#pragma once

#include "ui/model/workbench.hpp"
#include "ui/style/widgets.hpp"

class QTableView;

namespace sigscope::ui {

class PointModel;

/// The current path's points, to edit, copy and paste.
class PointsPanel : public Panel {
  Q_OBJECT

 public:
  explicit PointsPanel(Workbench& bench);

 private:
  void add_commands();
  void show_path();
  void make_room_for_times();
  /// Around all that are selected, with columns across.
  [[nodiscard]] QRect selected_cells() const;
  void delete_selected();

  PointModel* model_;
  QTableView* table_;
  QLabel* name_;
};

}  // namespace sigscope::ui
