#include "cli/console.hpp"

#include <fmt/format.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>
#include <utility>

#include "arguments/arguments.hpp"
#include "sigscope/text.hpp"

namespace sigscope::cli {
namespace {

constexpr std::chrono::milliseconds kProgressInterval(300);
constexpr int kProgressWidth = 24;

volatile std::sig_atomic_t interrupted = 0;

}  // namespace

Console::Console() : next_progress_(std::chrono::steady_clock::now() + kProgressInterval) {
  struct sigaction action{};
  action.sa_handler = [](int /*signal*/) { interrupted = 1; };
  action.sa_flags = static_cast<int>(SA_RESETHAND);  // A second Ctrl-C does not wait.
  sigaction(SIGINT, &action, nullptr);
}

Console::~Console() {
  clear_progress();
}

void Console::note(const std::string& text) {
  clear_progress();
  fmt::print(stderr, "note: {}\n", text);
}

void Console::warn(const std::vector<Warning>& warnings) {
  for (const Warning& warning : warnings) {
    if (warned_.insert(warning.kind).second) {
      clear_progress();
      fmt::print(stderr, "warning: {}\n", app::with_remedy(warning.message, warning.remedy));
    }
  }
}

Progress Console::progress(std::size_t step, std::size_t steps) {
  return [this, step, steps](double fraction) {
    show_progress((static_cast<double>(step) + fraction) / static_cast<double>(steps));
    return interrupted == 0;
  };
}

void Console::show_progress(double share) {
  constexpr double kLongWaitSeconds = 60;
  const auto now = std::chrono::steady_clock::now();
  const std::optional<double> left = time_left_.at(share, now);
  if (left && *left > kLongWaitSeconds && !std::exchange(has_announced_wait_, true)) {
    note(fmt::format("this will take about {}", format_duration(*left)));
  }
  if (now >= next_progress_ && isatty(STDERR_FILENO) != 0) {
    fmt::print(stderr, "\r{:<{}}",
               fmt::format("{:3.0f}%{}", 100 * share, left ? ", " + format_duration(*left) + " left" : ""),
               kProgressWidth);
    shows_progress_ = true;
    next_progress_ = now + kProgressInterval;
  }
}

void Console::clear_progress() {
  if (shows_progress_) {
    fmt::print(stderr, "\r{:{}}\r", "", kProgressWidth);
  }
  shows_progress_ = false;
}

}  // namespace sigscope::cli
