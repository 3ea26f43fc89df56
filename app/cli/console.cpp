#include "cli/console.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <csignal>
#include <cstdio>

#include "arguments/arguments.hpp"

namespace sigscope::cli {
namespace {

constexpr std::chrono::milliseconds kProgressInterval(300);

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
      fmt::print(stderr, "warning: {}\n", with_remedy(warning.message, warning.remedy));
    }
  }
}

Progress Console::progress(std::size_t step, std::size_t steps) {
  return [this, step, steps](double fraction) {
    const auto now = std::chrono::steady_clock::now();
    if (now >= next_progress_ && isatty(STDERR_FILENO) != 0) {
      fmt::print(stderr, "\r{:3.0f}%",
                 100 * (static_cast<double>(step) + fraction) / static_cast<double>(steps));
      shows_progress_ = true;
      next_progress_ = now + kProgressInterval;
    }
    return interrupted == 0;
  };
}

void Console::clear_progress() {
  if (shows_progress_) {
    std::fputs("\r    \r", stderr);
  }
  shows_progress_ = false;
}

std::string with_remedy(const std::string& message, const Remedy& remedy) {
  return remedy.empty() ? message : fmt::format("{} (try {})", message, app::options_for(remedy));
}

}  // namespace sigscope::cli
