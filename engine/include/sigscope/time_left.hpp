#pragma once

#include <chrono>
#include <optional>

namespace sigscope {

/// How long some work will still take, from the shares that its `Progress` reports.
class TimeLeft {
 public:
  using Clock = std::chrono::steady_clock;

  /// In seconds; nothing until the work has moved for long enough to tell. A share that falls, or stays at 0,
  /// starts the measure afresh, as what went before was a stage of its own.
  std::optional<double> at(double share, Clock::time_point now = Clock::now()) {
    constexpr std::chrono::seconds kLeastTime(1);
    if (share < latest_share_ || share == 0 || latest_share_ < 0) {
      start_ = now;
      first_share_ = share;
    }
    latest_share_ = share;
    if (now - start_ < kLeastTime || share <= first_share_) {
      return std::nullopt;
    }
    return std::chrono::duration<double>(now - start_).count() * (1 - share) / (share - first_share_);
  }

 private:
  Clock::time_point start_;
  double first_share_ = 0;
  double latest_share_ = -1;
};

}  // namespace sigscope
