#include "ui/shell/main_window.hpp"

#include <QApplication>
#include <QDragEnterEvent>
#include <QLabel>
#include <QMenu>
#include <QMimeData>
#include <QStatusBar>

#include "ui/canvas/canvas_panel.hpp"
#include "ui/heatmap/display_panel.hpp"
#include "ui/heatmap/heatmap_panel.hpp"
#include "ui/heatmap/profile_panel.hpp"
#include "ui/model/preferences.hpp"
#include "ui/paths/channels_panel.hpp"
#include "ui/paths/path_list.hpp"
#include "ui/paths/points_panel.hpp"
#include "ui/results/convergence_panel.hpp"
#include "ui/results/result_panel.hpp"
#include "ui/settings/settings_panel.hpp"
#include "ui/shell/activity_bar.hpp"
#include "ui/shell/docks.hpp"
#include "ui/shell/export_commands.hpp"
#include "ui/shell/file_commands.hpp"
#include "ui/shell/import_commands.hpp"
#include "ui/shell/menus.hpp"
#include "ui/style/dialogs.hpp"
#include "ui/style/theme.hpp"
#include "ui/timing/timing_panel.hpp"

namespace sigscope::ui {
namespace {

QStringList local_files(const QMimeData& dropped) {
  QStringList files;
  for (const QUrl& url : dropped.urls()) {
    if (url.isLocalFile()) {
      files.append(url.toLocalFile());
    }
  }
  return files;
}

}  // namespace

MainWindow::MainWindow(DocumentState initial) : bench_(std::move(initial)) {
  static const bool desktop_is_dark = QApplication::palette().window().color().lightness() < 128;
  apply_theme(preferences().value("dark", desktop_is_dark).toBool());
  setAcceptDrops(true);
  auto* menus = new Menus(*this, bench_);
  imports_ = new ImportCommands(*this, bench_);
  files_ = new FileCommands(*this, bench_, *imports_, *menus->file);
  auto* exports = new ExportCommands(*this, bench_, *menus->exports);
  add_panels(*menus, *exports);
  menus->complete();
  imports_->add_paste_action(*menus->edit);
  fill_status_bar(*menus, *exports);
}

MainWindow::~MainWindow() {
  // All at once, so that the waits for them overlap.
  for (Task* task : bench_.jobs.tasks()) {
    task->abandon();
  }
  // The children refer to the workbench, which would otherwise go first.
  hide();
  while (auto* child = findChild<QWidget*>(QString(), Qt::FindDirectChildrenOnly)) {
    delete child;
  }
  delete files_;
  delete imports_;
  delete findChild<ExportCommands*>();
}

void MainWindow::add_panels(Menus& menus, ExportCommands& exports) {
  auto* heatmap = new HeatmapPanel(bench_, *menus.view, exports.selection_action());
  menus.view->addSeparator();
  auto* canvas = new CanvasPanel(bench_, *menus.view);
  connect(&menus, &Menus::tool_chosen, canvas, &CanvasPanel::set_tool);
  const Panels panels{.canvas = canvas,
                      .heatmap = heatmap,
                      .paths = new PathList(bench_, *menus.path),
                      .points = new PointsPanel(bench_),
                      .settings = new SettingsPanel(bench_.document, bench_.solver),
                      .display = new DisplayPanel(bench_),
                      .result = new ResultPanel(bench_, exports.command_line_action()),
                      .convergence = new ConvergencePanel(bench_),
                      .timing = new TimingPanel(bench_),
                      .profiles = new ProfilePanel(bench_),
                      .channels = new ChannelsPanel(bench_, canvas->transformed_action())};
  docks_ = new Docks(*this, panels, *menus.panels);
  for (Panel* panel : {panels.heatmap, panels.canvas, panels.profiles, panels.convergence, panels.channels}) {
    exports.add_figure(*panel);
  }
}

void MainWindow::fill_status_bar(const Menus& menus, const ExportCommands& exports) {
  constexpr int kNewsMilliseconds = 6000;
  QLabel* hint = steady_label(QStringLiteral("hint"), TextStyle::kFaint);
  hint->setIndent(8);
  hint->setMinimumHeight(fontMetrics().height() + 4);
  statusBar()->addWidget(hint, 1);
  auto* activity = new ActivityBar(bench_.jobs);
  statusBar()->addPermanentWidget(activity);
  activity->hide();
  const auto show_news = [this](const QString& news) { statusBar()->showMessage(news, kNewsMilliseconds); };
  connect(&menus, &Menus::tool_chosen, hint, [hint](Tool, const QString& text) { hint->setText(text); });
  connect(&exports, &ExportCommands::finished, this, show_news);
  connect(files_, &FileCommands::finished, this, show_news);
}

void MainWindow::closeEvent(QCloseEvent* event) {
  commit_typing();
  if (may_close_ || !bench_.document.is_modified()) {
    docks_->remember();
    return;
  }
  event->ignore();
  files_->settle_changes([this] {
    may_close_ = true;
    close();
  });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(!local_files(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
  files_->open_files(local_files(*event->mimeData()));
  event->setDropAction(Qt::CopyAction);  // A file manager would delete the original after a move.
  event->accept();
}

}  // namespace sigscope::ui
