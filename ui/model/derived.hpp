#pragma once

#include <tuple>

#include "ui/model/task.hpp"

namespace sigscope::ui {

/// A value that is worked out off the GUI thread, and again only when its inputs differ.
template <class Value, class... Inputs>
class Derived {
 public:
  using Pointer = std::shared_ptr<const Value>;

  Derived(Jobs& jobs, QString activity, std::function<void()> on_done)
      : on_done_(std::move(on_done)), task_(jobs, std::move(activity)) {}

  /// Drops whatever came of other inputs. `work` is given the inputs and a `Progress`.
  template <class Work>
  void want(Work work, const Inputs&... inputs) {
    if (inputs_ != std::tuple(inputs...)) {
      clear();
      follow(std::move(work), inputs...);
    }
  }

  /// For inputs that move with the mouse: work under way is finished, and the old value stays meanwhile.
  template <class Work>
  void follow(Work work, const Inputs&... inputs) {
    if (task_.is_running() || inputs_ == std::tuple(inputs...)) {
      return;
    }
    inputs_.emplace(inputs...);
    task_.submit(
        [work = std::move(work), inputs...](const Progress& progress) {
          return std::make_shared<const Value>(work(inputs..., progress));
        },
        [this](Outcome<Pointer> outcome) {
          outcome_ = std::move(outcome);
          on_done_();
        });
  }

  void clear() {
    task_.abandon();
    inputs_.reset();
    outcome_ = {};
  }

  /// Null until it is done, and after a failure.
  [[nodiscard]] const Pointer& value() const { return outcome_.value; }
  [[nodiscard]] const std::optional<Error>& failure() const { return outcome_.failure; }
  [[nodiscard]] bool is_running() const { return task_.is_running(); }

 private:
  std::function<void()> on_done_;
  std::optional<std::tuple<Inputs...>> inputs_;
  Outcome<Pointer> outcome_;
  Task task_;
};

}  // namespace sigscope::ui
