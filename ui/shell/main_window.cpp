#include "ui/shell/main_window.hpp"

#include <QDragEnterEvent>
#include <QLabel>
#include <QMimeData>
#include <QProgressBar>
#include <QScreen>
#include <QSplitter>
#include <QStatusBar>

#include "ui/canvas/canvas_panel.hpp"
#include "ui/heatmap/heatmap_panel.hpp"
#include "ui/paths/path_list.hpp"
#include "ui/results/result_panel.hpp"
#include "ui/settings/settings_panel.hpp"
#include "ui/shell/actions.hpp"
#include "ui/style/theme.hpp"
#include "ui/timing/timing_panel.hpp"

namespace sigscope::ui {
namespace {

struct Pane {
  QWidget* widget;
  int size;
  bool stretches;
};

QSplitter* split(Qt::Orientation orientation, std::initializer_list<Pane> panes) {
  auto* splitter = new QSplitter(orientation);
  splitter->setChildrenCollapsible(false);
  splitter->setHandleWidth(1);
  QList<int> sizes;
  for (const Pane& pane : panes) {
    splitter->addWidget(pane.widget);
    splitter->setStretchFactor(splitter->count() - 1, pane.stretches ? 1 : 0);
    sizes.append(pane.size);
  }
  splitter->setSizes(sizes);
  return splitter;
}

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

DocumentState opening_state() {
  return with_example({}, examples().front());
}

MainWindow::MainWindow(DocumentState initial)
    : document_(std::move(initial)), solver_(document_), files_(*this, document_, solver_) {
  setWindowTitle(QStringLiteral("SigScope"));
  setAcceptDrops(true);
  auto* actions = new Actions(*this, document_, files_);
  actions->setParent(this);
  auto* canvas = new CanvasPanel(document_, solver_);
  connect(actions, &Actions::tool_chosen, canvas, &CanvasPanel::set_tool);
  place_panels(canvas);
  fill_status_bar(*actions);
  resize(QSize(1500, 860).boundedTo(0.95 * screen()->availableSize()));
}

MainWindow::~MainWindow() {
  // The panels refer to the members, which would otherwise go first.
  delete takeCentralWidget();
}

void MainWindow::place_panels(CanvasPanel* canvas) {
  auto* heatmap = new HeatmapPanel(solver_);
  connect(heatmap, &HeatmapPanel::pointed_at, canvas, &CanvasPanel::mark);
  QSplitter* views = split(
      Qt::Horizontal, {{new PathList(document_), 180, false}, {canvas, 450, true}, {heatmap, 500, true}});
  QSplitter* figures = split(Qt::Horizontal, {{new ResultPanel(document_, solver_), 630, true},
                                              {new TimingPanel(solver_), 500, true}});
  QSplitter* work = split(Qt::Vertical, {{views, 500, true}, {figures, 155, false}});
  setCentralWidget(
      split(Qt::Horizontal, {{work, 1100, true}, {new SettingsPanel(document_, solver_), 240, false}}));
}

void MainWindow::fill_status_bar(const Actions& actions) {
  constexpr int kMessageMilliseconds = 6000;
  QLabel* hint = plain_label({}, "faint");
  hint->setIndent(8);
  hint->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Preferred);
  auto* progress = new QProgressBar;
  progress->setFormat(tr("Solving… %p%"));
  progress->setFixedSize(200, fontMetrics().height() + 2);
  statusBar()->addWidget(hint, 1);
  statusBar()->addPermanentWidget(progress);
  progress->hide();

  connect(&actions, &Actions::tool_chosen, hint, [hint](Tool, const QString& text) { hint->setText(text); });
  connect(&solver_, &LiveSolver::frame_ready, progress, &QWidget::hide);
  connect(&solver_, &LiveSolver::still_working, progress, [this, progress] {
    progress->setValue(static_cast<int>(100 * solver_.fraction_done()));
    progress->show();
  });
  connect(&files_, &FileCommands::exported, this, [this](const QString& file) {
    statusBar()->showMessage(tr("Exported %1").arg(file), kMessageMilliseconds);
  });
}

void MainWindow::dragEnterEvent(QDragEnterEvent* event) {
  event->setAccepted(!local_files(*event->mimeData()).isEmpty());
}

void MainWindow::dropEvent(QDropEvent* event) {
  files_.open_files(local_files(*event->mimeData()));
  event->setDropAction(Qt::CopyAction);  // A file manager would delete the original after a move.
  event->accept();
}

}  // namespace sigscope::ui
