#include "ui/shell/export_commands.hpp"

#include <QClipboard>
#include <QGuiApplication>
#include <QMenu>

#include "ui/model/document_file.hpp"
#include "ui/model/pair/command_line.hpp"
#include "ui/plot/figure.hpp"
#include "ui/style/file_work.hpp"
#include "ui/style/icons.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

QString dialog_title(const char* menu_text) {
  return QObject::tr("Export %1").arg(QObject::tr(menu_text).remove('&').remove(u'…'));
}

/// Why what a panel shows is not a figure of the document; empty if it is.
QString obstacle_to_figure(const Workbench& bench, const Panel& panel) {
  if (bench.view.state().tab != Tab::kPair) {
    return panel.is_behind() ? QObject::tr("That panel has no result yet.") : QString();
  }
  const FramePointer& frame = bench.solver.frame();
  const ViewState& view = bench.view.state();
  Sight wanted;
  wanted.show_layer_of(view);
  const bool shows_layer = panel.objectName() == "heatmap_panel" || panel.objectName() == "profiles_panel";
  if (!frame || frame->request.state != bench.document.state() ||
      (shows_layer &&
       (!frame->request.sight.has_layer_of(wanted) || frame->request.sight.zoom != view.zoom)) ||
      panel.is_behind()) {
    return QObject::tr("What is on show is out of date. Export it once the work is done.");
  }
  return shows_layer && !frame->layer ? QObject::tr("The heatmap has no grid.") : QString();
}

void report_obstacle(QWidget& window, const QString& obstacle) {
  report(window, QObject::tr("Export"), obstacle);
}

SetSnapshot snapshot_of_sets(const Workbench& bench) {
  const SetSolver& sets = bench.sets;
  return {bench.document.state().collection,
          bench.view.state().collection.block,
          sets.pool(),
          sets.selection(),
          sets.gram(),
          sets.neighbours()};
}

/// Away from the window, nothing else tells which path is which.
std::optional<ByRole<QString>> names_for_key(const Workbench& bench) {
  if (bench.view.state().tab != Tab::kPair) {
    return std::nullopt;
  }
  const DocumentState& state = bench.document.state();
  return ByRole<QString>{line_of(state.path(Role::kX).name), line_of(state.path(Role::kY).name)};
}

}  // namespace

ExportCommands::ExportCommands(QWidget& window, Workbench& bench, QMenu& menu)
    : QObject(&window),
      window_(window),
      bench_(bench),
      menu_(menu),
      figures_(menu.addMenu(tr("&Figure"))),
      task_(bench.jobs, tr("Exporting")),
      copying_(bench.jobs, tr("Copying")) {
  menu.addSeparator();
  for (const ExportKind& kind : kExportKinds) {
    QAction* action =
        make_action(&menu, QStringLiteral("export_") + kind.name, tr(kind.title),
                    kind.what == Export::kResults ? QKeySequence(Qt::CTRL | Qt::Key_E) : QKeySequence());
    menu.addAction(action);
    connect(action, &QAction::triggered, this, [this, kind] { ask_to_export(kind); });
  }
  menu.addSeparator();
  menu.addAction(make_action(&menu, "copy_command", tr("C&opy Command Line"),
                             Qt::CTRL | Qt::SHIFT | Qt::Key_C, "terminal",
                             tr("A shell command that gives this kernel, to the last bit")));
  connect(command_line_action(), &QAction::triggered, this, &ExportCommands::copy_command_line);

  for (QAction* action : menu.actions().mid(2)) {
    bench.view.tie_to_tab(*action, Tab::kPair);
  }
  add_set_actions();
  add_scan_action("scores", "&Scores of All Windows…", false);
  add_scan_action("top_scores", "&Top Score of Each Series…", true);

  QAction* selection = selection_action();
  selection->setIcon(icon_named(QStringLiteral("export")));
  selection->setToolTip(tr("Export the selected part of the layer"));
  selection->setEnabled(false);
  connect(&bench.view, &View::changed, this,
          [this, selection] { selection->setEnabled(bench_.view.state().selection.has_value()); });
}

void ExportCommands::add_set_actions() {
  for (const SetExportKind& kind : kSetExportKinds) {
    if (kind.what == SetExport::kTest || kind.what == SetExport::kClassifier) {
      bench_.view.tie_to_tab(*menu_.addSeparator(), Tab::kCollection);
    }
    QAction* action = make_action(&menu_, QStringLiteral("export_") + kind.name, tr(kind.title));
    menu_.addAction(action);
    bench_.view.tie_to_tab(*action, Tab::kCollection);
    connect(action, &QAction::triggered, this, [this, kind] { ask_to_export(kind); });
  }
}

void ExportCommands::ask_to_export(const SetExportKind& kind) {
  if (const QString step = step_missing_for(kind.what, snapshot_of_sets(bench_)); !step.isEmpty()) {
    report_obstacle(window_, step);
    return;
  }
  const auto write_to = [this, kind](const QString& file) {
    write_file(file, [kind, file, snapshot = snapshot_of_sets(bench_)](const Progress& progress) {
      write_set_export(kind.what, snapshot, native_path(file), progress);
    });
  };
  ask_where_to_save(window_, dialog_title(kind.title), {tr("CSV (*.csv)"), tr("NumPy array (*.npy)")},
                    kind.name, write_to);
}

void ExportCommands::add_scan_action(const char* name, const char* title, bool per_series) {
  const auto write_to = [this, per_series](const QString& file) {
    const std::shared_ptr<const ScanOutcome> outcome = bench_.scans.outcome();
    if (!outcome) {
      report_obstacle(window_, tr("The scan has no result yet."));
      return;
    }
    write_file(file, [=, threshold = bench_.view.state().scan.threshold](const Progress& progress) {
      Output output(native_path(file));
      write_scan(output, *outcome->series, outcome->scan, {threshold, per_series, true},
                 format_of(native_path(file)));
      throw_if_cancelled(progress, 1);
      output.commit();
    });
  };
  QAction* action = make_action(&menu_, QStringLiteral("export_") + name, tr(title));
  menu_.addAction(action);
  bench_.view.tie_to_tab(*action, Tab::kScan);
  connect(action, &QAction::triggered, this, [=, this] {
    ask_where_to_save(window_, dialog_title(title), {tr("CSV (*.csv)"), tr("NumPy array (*.npy)")}, name,
                      write_to);
  });
}

void ExportCommands::write_file(const QString& file, const std::function<void(const Progress&)>& write) {
  const auto work = [=](const Progress& progress) {
    write(progress);
    return tr("Exported %1").arg(file);
  };
  run_file_work(window_, task_, work, [this](const QString& news) { emit finished(news); });
}

QAction* ExportCommands::selection_action() const {
  return menu_.findChild<QAction*>("export_selection");
}

QAction* ExportCommands::command_line_action() const {
  return menu_.findChild<QAction*>("copy_command");
}

void ExportCommands::add_figure(Panel& panel, Tab tab) {
  QAction* action = make_action(
      figures_, "export_" + panel.objectName().replace("_panel", "_figure"), panel.windowTitle() + "…",
      figures_->isEmpty() ? QKeySequence(Qt::CTRL | Qt::SHIFT | Qt::Key_E) : QKeySequence());
  figures_->addAction(action);
  bench_.view.tie_to_tab(*action, tab);
  connect(action, &QAction::triggered, this, [this, &panel] { ask_to_export_figure(panel); });
}

void ExportCommands::ask_to_export(const ExportKind& kind) {
  QStringList filters{tr("CSV (*.csv)")};
  if (kind.is_array) {
    filters.append(tr("NumPy array (*.npy)"));
  }
  const QString name =
      kind.what == Export::kLayer ? QString::fromUtf8(name_of(bench_.view.state().layer)) : kind.name;
  ask_where_to_save(window_, dialog_title(kind.title), filters, name, [this, kind](const QString& file) {
    const std::optional<Outcome<SolverRuns>>& study = bench_.studies.convergence();
    const Snapshot snapshot{bench_.document.state(),
                            bench_.view.state(),
                            bench_.solver.frame(),
                            bench_.solver.runs(),
                            study ? study->value : SolverRuns(),
                            bench_.studies.errors()};
    write_file(file,
               [=](const Progress& progress) { write_export(kind, snapshot, native_path(file), progress); });
  });
}

void ExportCommands::ask_to_export_figure(Panel& panel) {
  panel.reveal();
  if (panel.is_unused()) {
    report_obstacle(window_,
                    tr("The %1 panel has not been run, so it has no figure.").arg(panel.windowTitle()));
    return;
  }
  ask_where_to_save(window_, tr("Export Figure"), {tr("PNG (*.png)"), tr("SVG (*.svg)"), tr("PDF (*.pdf)")},
                    panel.windowTitle().toLower(), [this, &panel](const QString& file) {
                      if (const QString obstacle = obstacle_to_figure(bench_, panel); !obstacle.isEmpty()) {
                        report_obstacle(window_, obstacle);
                        return;
                      }
                      write_file(file, [file, figure = Figure(panel, names_for_key(bench_))](
                                           const Progress&) { figure.write(file); });
                    });
}

void ExportCommands::copy_command_line() {
  commit_typing();
  const auto compose = [state = bench_.document.state(),
                        shown = bench_.solver.frame()](const Progress& progress) {
    return command_line_for(
        complete_frame({state, shown ? shown->request.sight : Sight()}, shown.get(), progress));
  };
  run_file_work(window_, copying_, compose, [this](const QString& command) {
    QGuiApplication::clipboard()->setText(command);
    emit finished(tr("Copied the command line"));
  });
}

}  // namespace sigscope::ui
