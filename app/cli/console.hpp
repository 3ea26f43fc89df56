#pragma once

#include <chrono>
#include <set>
#include <string>

#include "sigscope/summary.hpp"
#include "sigscope/time_left.hpp"

namespace sigscope::cli {

/// Standard error: notes, warnings, word of a long wait, and progress if it is a terminal.
class Console {
 public:
  /// From here on Ctrl-C cancels the work through `progress`, so that no output is put in place.
  Console();
  Console(const Console&) = delete;
  Console& operator=(const Console&) = delete;
  ~Console();

  void note(const std::string& text);
  /// Each kind of warning is given once, however many pairs it holds for.
  void warn(const std::vector<Warning>& warnings);
  void warn(const Summary& summary) { warn(summary.warnings); }
  /// For step `step` of `steps`.
  Progress progress(std::size_t step = 0, std::size_t steps = 1);

 private:
  void show_progress(double share);
  void clear_progress();

  std::set<WarningKind> warned_;
  std::chrono::steady_clock::time_point next_progress_;
  TimeLeft time_left_;
  bool shows_progress_ = false;
  bool has_announced_wait_ = false;
};

}  // namespace sigscope::cli
