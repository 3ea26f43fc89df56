#include "ui/model/scan/scan_solver.hpp"

#include <algorithm>

#include "sigscope/fields.hpp"
#include "ui/model/data_list.hpp"
#include "ui/model/scan/scan_edits.hpp"

namespace sigscope::ui {
namespace {

constexpr std::size_t kMostPeaks = 1000;

/// A path that lacks the channel is left for the scan to refuse.
Path narrowed(const Path& path, const std::optional<int>& channel) {
  return channel && *channel < path.channels() && path.channels() > 1 ? only_channel(path, *channel) : path;
}

ScanOutcome outcome_of(const ScanSetup& setup, const Progress& progress) {
  std::shared_ptr<const PathSet> series(setup.series, &series_of(setup).paths);
  if (setup.channel) {
    PathSet paths(series->size());
    std::ranges::transform(*series, paths.begin(),
                           [&](const Path& path) { return narrowed(path, setup.channel); });
    series = std::make_shared<const PathSet>(std::move(paths));
  }
  const std::optional<Path> query =
      setup.query ? std::optional(narrowed(*setup.query, setup.channel)) : std::nullopt;
  Scan result = scan(*series, {query, setup.window, setup.stride, setup.points, setup.options}, progress);
  std::vector<std::size_t> best = result.best_per_series();
  std::vector<std::size_t> peaks = result.peaks(kMostPeaks);
  return {series, std::move(result), std::move(best), std::move(peaks)};
}

Regimes regimes_in(const SetPointer& set, int number, const std::optional<int>& channel,
                   const Options& options, const Progress& progress) {
  const Path& series = series_of({.series = set}).paths.at(static_cast<std::size_t>(number));
  return regimes_of(narrowed(series, channel), options, progress);
}

}  // namespace

std::span<const ScoredWindow> ScanOutcome::windows_of(std::int64_t number) const {
  return std::ranges::equal_range(scan.windows, number, {},
                                  [](const ScoredWindow& window) { return window.place.series; });
}

ByRole<Path> ScanOutcome::pair_of(const ScoredWindow& window) const {
  return {scan.path_at(*series, window.place),
          scan.query ? *scan.query : scan.path_at(*series, window.match.value_or(window.place))};
}

ScanSolver::ScanSolver(Jobs& jobs, const Document& document, const View& view)
    : document_(document),
      view_(view),
      outcome_(jobs, tr("Scanning"), [this] { update(); }),
      regimes_(jobs, tr("Looking for changes"), [this] { update(); }) {
  connect(&document, &Document::changed, this, &ScanSolver::update);
  connect(&view, &View::changed, this, &ScanSolver::update);
}

void ScanSolver::solve_again() {
  outcome_.clear();
  regimes_.clear();
  update();
}

void ScanSolver::want_regimes(bool wanted) {
  wants_regimes_ = wanted;
  update();
}

int ScanSolver::shown_number() const {
  return std::clamp(view_.state().scan.series, 0,
                    static_cast<int>(series_of(document_.state().scan).paths.size()) - 1);
}

const Path& ScanSolver::shown_series() const {
  return series_of(document_.state().scan).paths[static_cast<std::size_t>(shown_number())];
}

void ScanSolver::point_at(const ScoredWindow* window) {
  pointed_in_ = outcome();
  if (std::exchange(pointed_, window) != window) {
    emit pointed_changed();
  }
}

const ScoredWindow* ScanSolver::pointed() const {
  if (!outcome() || outcome()->peaks.empty()) {
    return nullptr;
  }
  return pointed_ != nullptr ? pointed_ : &outcome()->scan.windows[outcome()->peaks.front()];
}

void ScanSolver::update() {
  if (view_.state().tab != Tab::kScan) {
    return;
  }
  ScanSetup setup = document_.state().scan;
  copy_fields({"device", "threads"}, document_.state().options, setup.options);
  outcome_.want(outcome_of, setup);
  wants_regimes_ ? regimes_.want(regimes_in, setup.series, shown_number(), setup.channel, setup.options)
                 : regimes_.clear();
  if (pointed_in_ != outcome()) {
    pointed_in_.reset();
    pointed_ = nullptr;
  }
  emit changed();
  emit pointed_changed();
}

}  // namespace sigscope::ui
