#pragma once

#include "ui/model/workbench.hpp"
#include "ui/style/theme.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

class Chart;

/// The layer along the crosshair's row, column and diagonal, or a figure of every row and column.
class ProfilePanel : public Panel {
  Q_OBJECT

 public:
  explicit ProfilePanel(Workbench& bench);

  [[nodiscard]] bool is_behind() const override { return bench_.inspector.reduced().is_running(); }

 protected:
  void on_show_changed() override { refresh(); }

 private:
  void refresh();
  void show_lines();
  void show_reduced(const QString& title);
  void show_profile(Chart& chart, const Profile& profile, Ink ink, const QString& title, Role along);

  const Workbench& bench_;
  QComboBox* kind_;
  Chart* row_;
  Chart* column_;
  Chart* diagonal_;
};

}  // namespace sigscope::ui
