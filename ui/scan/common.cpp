#include "ui/scan/common.hpp"

#include "sigscope/text.hpp"
#include "ui/model/dates.hpp"
#include "ui/model/presets.hpp"
#include "ui/model/scan/scan_edits.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

void edit_scan(Workbench& bench, const QString& description, const std::function<void(ScanSetup&)>& apply) {
  DocumentState next = bench.document.state();
  apply(next.scan);
  resume_logarithm(next, Tab::kScan);
  bench.document.edit(description, std::move(next));
}

void set_query(Workbench& bench, PathPointer query) {
  const QString description = query ? QObject::tr("Change Query") : QObject::tr("Clear Query");
  edit_scan(bench, description, [&](ScanSetup& setup) { setup = with_query(setup, std::move(query)); });
}

void open_window(Workbench& bench, const ScoredWindow& window) {
  const std::shared_ptr<const ScanOutcome> outcome = bench.scans.outcome();
  const ByRole<Path> pair = outcome->pair_of(window);
  bench.scans.point_at(&window);
  bench.open_pair(pair.x, pair.y, outcome->scan.model);
}

void open_change(Workbench& bench, std::size_t change) {
  bench.document.edit(QObject::tr("Open Pair"),
                      with_example(bench.document.state(), bench.scans.regimes()->sides_of(change)));
  bench.view.set(&ViewState::tab, Tab::kPair);
  emit bench.scans.change_opened();
}

void reveal_window(Workbench& bench, const ScoredWindow& window) {
  const double middle =
      static_cast<double>(window.place.start) + static_cast<double>(bench.scans.outcome()->scan.window) / 2;
  bench.scans.point_at(&window);
  bench.view.change([&](ViewState& view) {
    view.scan.series = static_cast<int>(window.place.series);
    if (std::optional<Span>& zoom = view.scan.zoom; zoom && !zoom->contains(middle)) {
      zoom = zoom->shifted(middle - zoom->from - zoom->size() / 2);
    }
  });
}

Eigen::Index drawn_channel(const ScanSetup& setup, const Path& path) {
  return setup.channel.value_or(0) < path.channels() ? setup.channel.value_or(0) : 0;
}

QString start_text(const ScanOutcome& outcome, const ScanPlace& place) {
  return point_text((*outcome.series)[static_cast<std::size_t>(place.series)], place.start);
}

QString series_text(const PathSet& series, std::int64_t number) {
  const std::string& name = series[static_cast<std::size_t>(number)].name;
  return name.empty() ? QString::number(number) : line_of(name);
}

QString score_text(double score) {
  return std::isnan(score) ? QStringLiteral("–") : QString::number(score, 'f', 3);
}

QString similarity_text(double similarity) {
  const double nines = similarity < 1 ? -std::log10(1 - similarity) : 0;
  return std::isnan(similarity)
             ? QStringLiteral("–")
             : QString::number(similarity, 'f', std::clamp(static_cast<int>(nines) + 2, 3, 8));
}

QString notice_for(const ScanSolver& scans) {
  const std::optional<Error>& failure = scans.failure();
  if (!failure) {
    return scans.wants_regimes() ? QObject::tr("Looking for changes…") : QObject::tr("Scanning…");
  }
  return failure->kind() == ErrorKind::kCancelled ? QObject::tr("Cancelled. Press F5 to scan again.")
                                                  : as_sentence(failure->what());
}

}  // namespace sigscope::ui
