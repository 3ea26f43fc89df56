#include "ui/model/pair/fitter.hpp"

#include <deque>
#include <utility>

#include "sigscope/fields.hpp"
#include "ui/model/collection/pool.hpp"
#include "ui/model/pair/blank.hpp"
#include "ui/model/pair/path_list_edits.hpp"

namespace sigscope::ui {
namespace {

constexpr int kTickMilliseconds = 30;

PathSet targets_in(const Contents& contents, Members selection) {
  const Pool pool(contents);
  std::erase_if(selection, [&](int path) { return path < 0 || path >= pool.size(); });
  return pool.paths_of(selection.empty() ? pool.members(Role::kX) : selection);
}

}  // namespace

/// Those that have been computed and not yet played.
class Fitter::Steps {
 public:
  struct Step {
    double loss;
    Path path;
    Options options;
  };

  /// Waits while a paused fit is far ahead.
  void put(Step step, const Progress& progress) {
    constexpr Eigen::Index kMostNumbers = 1 << 23;
    while (size() > 1 && size() * step.path.points.size() > kMostNumbers) {
      throw_if_cancelled(progress, 0);
      std::this_thread::sleep_for(std::chrono::milliseconds(kTickMilliseconds));
    }
    const std::scoped_lock lock(mutex_);
    steps_.push_back(std::move(step));
  }
  std::optional<Step> take() {
    const std::scoped_lock lock(mutex_);
    if (steps_.empty()) {
      return std::nullopt;
    }
    Step step = std::move(steps_.front());
    steps_.pop_front();
    return step;
  }
  Eigen::Index size() {
    const std::scoped_lock lock(mutex_);
    return std::ssize(steps_);
  }

 private:
  std::mutex mutex_;
  std::deque<Step> steps_;
};

Fitter::Fitter(Jobs& jobs, Document& document, const View& view)
    : document_(document), view_(view), task_(jobs, tr("Fitting")) {
  ticker_.setInterval(kTickMilliseconds);
  connect(&ticker_, &QTimer::timeout, this, &Fitter::advance);
  connect(&document, &Document::changed, this, [this] {
    if (document_.state() != shown_ && (state_ != State::kIdle || outcome_ || !losses_.empty())) {
      losses_.clear();
      outcome_.reset();
      stop();
    }
  });
}

void Fitter::begin(const Wish& wish) {
  shown_ = before_ = document_.state();
  run_ = document_.new_run();
  adopts_settings_ = wish.has_safe_settings;
  steps_ = std::make_shared<Steps>();
  steps_owed_ = 1;  // The start itself.
  losses_.clear();
  outcome_.reset();
  unplayed_outcome_.reset();
  FitRequest request{wish.has_safe_settings ? fit_options() : before_.options, view_.state().pinned_points};
  request.adapts_time_weight = wish.has_safe_settings;
  copy_fields({"device", "threads"}, before_.options, request.options);
  const auto work = [wish, request, state = before_, selection = view_.state().collection.selection,
                     steps = steps_](const Progress& progress) {
    require_paths(state, std::span(kRoles).first(wish.is_to_collection ? 1 : 2));
    FitRequest watched = request;
    watched.on_step = [&](int, double loss, const Path& path, const Model& model) {
      steps->put({loss, path, frozen(model)}, progress);
    };
    return fit_path(state.path(Role::kX),
                    wish.is_to_collection ? targets_in(state.collection.contents, selection)
                                          : PathSet{state.path(Role::kY)},
                    watched, progress);
  };
  task_.submit(work, [this](Outcome<FitResult> outcome) {
    if (outcome.was_cancelled()) {
      cancel();
    } else {
      unplayed_outcome_ = std::move(outcome);
    }
  });
}

void Fitter::play(const Wish& wish) {
  if (state_ == State::kIdle) {
    begin(wish);
  }
  set_state(State::kPlaying);
}

void Fitter::step(const Wish& wish) {
  if (state_ == State::kIdle) {
    begin(wish);
  }
  ++steps_owed_;
  set_state(State::kPaused);
}

void Fitter::pause() {
  set_state(state_ == State::kPlaying ? State::kPaused : state_);
}

void Fitter::stop() {
  task_.abandon();
  steps_.reset();
  set_state(State::kIdle);
}

void Fitter::cancel() {
  if (state_ != State::kIdle) {
    losses_.clear();
    stop();
    document_.edit(tr("Fit"), before_, run_);
  }
}

void Fitter::show_pins(bool shows) {
  shows_pins_ = shows;
  emit changed();
}

void Fitter::set_state(State state) {
  state_ = state;
  state == State::kIdle ? ticker_.stop() : ticker_.start();
  emit changed();
}

void Fitter::advance() {
  // The later steps move the path ever less, and go by ever faster.
  constexpr std::size_t kStepsPerSpeed = 25;
  std::optional<Steps::Step> last;
  for (auto wanted = std::max<std::size_t>(
           steps_owed_, state_ == State::kPlaying ? 1 + losses_.size() / kStepsPerSpeed : 0);
       wanted > 0; --wanted) {
    if (std::optional<Steps::Step> next = steps_->take()) {
      losses_.push_back(next->loss);
      steps_owed_ = std::max(steps_owed_ - 1, 0);
      last = std::move(next);
    }
  }
  if (last) {
    shown_ = with_path(before_, before_.chosen.x, std::move(last->path));
    shown_.options = adopts_settings_ ? last->options : shown_.options;
    document_.edit(tr("Fit"), shown_, run_);
    emit changed();
  }
  if (state_ != State::kIdle && unplayed_outcome_ && steps_->size() == 0) {
    outcome_ = std::exchange(unplayed_outcome_, std::nullopt);
    stop();
  }
}

}  // namespace sigscope::ui
