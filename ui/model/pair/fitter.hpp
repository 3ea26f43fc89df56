#pragma once

#include <QTimer>

#include "sigscope/fit.hpp"
#include "ui/model/task.hpp"
#include "ui/model/view.hpp"

namespace sigscope::ui {

/// Fits X in the background, and plays the steps into the document as one undo step. Any other edit stops it
/// where it is.
class Fitter : public QObject {
  Q_OBJECT

 public:
  enum class State { kIdle, kPlaying, kPaused };
  struct Wish {
    bool is_to_collection = false;  ///< To the mean of its selection or else its set X, and not to Y.
    bool has_safe_settings = true;  ///< The engine's, which then replace the document's.
  };

  Fitter(Jobs& jobs, Document& document, const View& view);

  /// These two begin a fit if there is none.
  void play(const Wish& wish);
  void step(const Wish& wish);
  void pause();
  /// Keeps X as it is.
  void stop();
  /// Puts back all that the fit changed.
  void cancel();

  [[nodiscard]] State state() const { return state_; }
  /// Of the steps played so far, until the document is changed in another way.
  [[nodiscard]] const std::vector<double>& losses() const { return losses_; }
  /// Once all of it has been played.
  [[nodiscard]] const std::optional<Outcome<FitResult>>& outcome() const { return outcome_; }

  void show_pins(bool shows);
  [[nodiscard]] bool shows_pins() const { return shows_pins_; }

 signals:
  void changed();

 private:
  class Steps;

  void begin(const Wish& wish);
  void advance();
  void set_state(State state);

  Document& document_;
  const View& view_;
  State state_ = State::kIdle;
  bool shows_pins_ = false;
  bool adopts_settings_ = false;
  int steps_owed_ = 0;  ///< Asked for one by one, and not yet computed.
  int run_ = 0;
  DocumentState before_;
  DocumentState shown_;
  std::shared_ptr<Steps> steps_;
  std::vector<double> losses_;
  std::optional<Outcome<FitResult>> unplayed_outcome_;
  std::optional<Outcome<FitResult>> outcome_;
  QTimer ticker_;
  Task task_;
};

}  // namespace sigscope::ui
