#pragma once

#include "ui/model/workbench.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

class LevelView;
struct LevelFigures;

/// The result level by level. It works only while it is on show.
class LevelsPanel : public Panel {
  Q_OBJECT

 public:
  explicit LevelsPanel(Workbench& bench);

  [[nodiscard]] bool is_behind() const override { return task_.is_running(); }

 protected:
  void on_show_changed() override { follow_frame(); }

 private:
  void follow_frame();
  void show_figures(LevelFigures figures);

  const LiveSolver& solver_;
  LevelView* view_;
  QLabel* hint_;
  /// The result whose levels are on show, or on their way.
  std::shared_ptr<const PairResult> result_;
  QTimer patience_;
  Task task_;
};

}  // namespace sigscope::ui
