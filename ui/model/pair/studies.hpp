#pragma once

#include <QObject>
#include <optional>
#include <vector>

#include "sigscope/studies.hpp"
#include "ui/model/pair/live_solver.hpp"

namespace sigscope::ui {

using SolverRuns = std::vector<SolverRun>;

/// What is worked out about a result once the user leaves it alone. Each part is empty until it is ready, and
/// again as soon as it is out of date.
class Studies : public QObject {
  Q_OBJECT

 public:
  Studies(Jobs& jobs, const Document& document, const LiveSolver& solver);

  /// The study takes seconds, and so runs only while it is on show.
  void want_convergence(bool wanted);
  void compare_devices();

  [[nodiscard]] const std::optional<Outcome<PairErrors>>& errors() const { return errors_; }
  [[nodiscard]] const std::optional<Outcome<SolverRuns>>& convergence() const { return convergence_; }
  [[nodiscard]] const std::optional<Outcome<SolverRuns>>& comparison() const { return comparison_; }
  [[nodiscard]] bool is_comparing() const { return comparison_task_.is_running(); }

 signals:
  void changed();

 private:
  void follow_frame();
  void start_next();

  const Document& document_;
  const LiveSolver& solver_;
  FramePointer frame_;  ///< The latest with another result.
  bool wants_convergence_ = false;
  std::optional<Outcome<PairErrors>> errors_;
  std::optional<Outcome<SolverRuns>> convergence_;
  std::optional<Outcome<SolverRuns>> comparison_;
  Task error_task_;
  Task convergence_task_;
  Task comparison_task_;
};

}  // namespace sigscope::ui
