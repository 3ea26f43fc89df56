#include "ui/results/levels_panel.hpp"

#include <QLabel>

#include "ui/results/level_view.hpp"

namespace sigscope::ui {
namespace {

/// Work that is out of date is finished for this long, or a drag would never show anything.
constexpr std::chrono::milliseconds kPatience{250};
/// In a drag, it leaves the processors to the frames most of the time.
constexpr std::chrono::milliseconds kPauseInDrag{60};

}  // namespace

LevelsPanel::LevelsPanel(Workbench& bench)
    : Panel(QStringLiteral("levels_panel"), tr("Levels")),
      solver_(bench.solver),
      view_(new LevelView(bench.view)),
      hint_(steady_label(QStringLiteral("levels_hint"), TextStyle::kFaint)),
      task_(bench.jobs, tr("Finding the levels")) {
  hint_->setAlignment(Qt::AlignRight | Qt::AlignVCenter);
  add_control(hint_, 1);
  add_below(view_);
  view_->show_notice(tr("Working…"));
  patience_.setSingleShot(true);
  connect(&patience_, &QTimer::timeout, this, [this] {
    view_->fade();
    follow_frame();
  });
  connect(&solver_, &LiveSolver::frame_ready, this, &LevelsPanel::follow_frame);
  connect(&solver_, &LiveSolver::still_working, view_, &LevelView::fade);
}

void LevelsPanel::show_figures(LevelFigures figures) {
  hint_->setText(figures.areas.empty() ? tr("Click a level to see its grid.")
                                       : tr("Click a level to see its grid, or a signed area to shade it."));
  view_->show_figures(std::move(figures));
}

void LevelsPanel::follow_frame() {
  const FramePointer& frame = solver_.frame();
  if (!is_on_show() || !frame || !frame->result) {
    task_.abandon();
    patience_.stop();
    result_.reset();
    view_->show_notice(frame && !frame->result ? tr("There is no result to take apart.") : tr("Working…"));
    return;
  }
  if (frame->result == result_ && !task_.is_running() && !view_->figures().levels.empty()) {
    view_->show_figures(view_->figures());
  }
  if (frame->result == result_ || patience_.isActive()) {
    return;
  }
  result_ = frame->result;
  patience_.start(kPatience);
  task_.submit([frame](const Progress& progress) { return level_figures(*frame, progress); },
               [this](Outcome<LevelFigures> outcome) {
                 patience_.stop();
                 outcome.failure ? view_->show_notice(as_sentence(outcome.failure->what()))
                                 : show_figures(std::move(outcome.value));
                 follow_frame();
               },
               frame->request.in_drag ? kPauseInDrag : std::chrono::milliseconds());
}

}  // namespace sigscope::ui
