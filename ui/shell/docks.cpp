#include "ui/shell/docks.hpp"

#include <QDockWidget>
#include <QLayout>
#include <QMainWindow>
#include <QMenu>
#include <QScreen>
#include <QSplitter>
#include <QToolButton>

#include "ui/model/preferences.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

/// To be raised when the set of docks changes, which retires the arrangements that were kept.
constexpr int kLayoutVersion = 1;

QDockWidget* dock_of(const QWidget* panel) {
  return qobject_cast<QDockWidget*>(panel->parentWidget());
}

}  // namespace

Docks::Docks(QMainWindow& window, const Panels& panels, QMenu& menu)
    : QObject(&window), window_(window), panels_(panels), views_(new QSplitter) {
  views_->setChildrenCollapsible(false);
  views_->setHandleWidth(1);
  views_->addWidget(panels.canvas);
  views_->addWidget(panels.heatmap);
  window.setCentralWidget(views_);
  window.setDockOptions(QMainWindow::AllowNestedDocks | QMainWindow::AllowTabbedDocks);
  window.setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  for (Panel* panel : {panels.paths, panels.points, panels.settings, panels.display, panels.result,
                       panels.convergence, panels.timing, panels.profiles, panels.channels}) {
    add_dock(panel, menu);
  }
  menu.addSeparator();
  menu.addAction(make_action(&menu, "reset_layout", tr("&Reset Layout")));
  connect(menu.actions().last(), &QAction::triggered, this, &Docks::reset);

  const QSettings kept = preferences();
  if (!window.restoreGeometry(kept.value("window/geometry").toByteArray())) {
    window.resize(QSize(1600, 1000).boundedTo(0.95 * window.screen()->availableSize()));
  }
  reset();
  window.restoreState(kept.value("window/docks").toByteArray(), kLayoutVersion);
  views_->restoreState(kept.value("window/views").toByteArray());
}

void Docks::add_dock(Panel* panel, QMenu& menu) {
  auto* dock = new QDockWidget(panel->windowTitle(), &window_);
  dock->setObjectName(panel->objectName().replace("_panel", "_dock"));
  QToolButton* close =
      icon_button(QStringLiteral("close"), tr("Hide this panel; the Window menu brings it back"));
  close->setFocusPolicy(Qt::NoFocus);
  connect(close, &QToolButton::clicked, dock, &QWidget::close);
  panel->add_control(close);
  dock->setTitleBarWidget(panel->title_bar());
  dock->setWidget(panel);
  // A dock behind another's tab counts as shown, but its panel should not work for nobody.
  connect(dock, &QDockWidget::visibilityChanged, panel, &Panel::set_on_show);
  dock->toggleViewAction()->setObjectName("show_" + dock->objectName());
  menu.addAction(dock->toggleViewAction());
}

void Docks::reset() {
  const QList<QDockWidget*> docks = window_.findChildren<QDockWidget*>();
  for (QDockWidget* dock : docks) {
    dock->hide();
    dock->setFloating(false);
    window_.removeDockWidget(dock);
  }
  const auto place = [this](Qt::DockWidgetArea area, std::initializer_list<Panel*> panels) {
    for (const Panel* panel : panels) {
      window_.addDockWidget(area, dock_of(panel));
    }
  };
  place(Qt::LeftDockWidgetArea, {panels_.paths, panels_.points});
  place(Qt::RightDockWidgetArea, {panels_.settings, panels_.display});
  place(Qt::BottomDockWidgetArea, {panels_.result, panels_.convergence});
  for (const Panel* panel : {panels_.timing, panels_.profiles, panels_.channels}) {
    window_.tabifyDockWidget(dock_of(panels_.convergence), dock_of(panel));
  }
  // Only now, or the window would grow to hold them all side by side.
  for (QDockWidget* dock : docks) {
    dock->show();
  }
  dock_of(panels_.convergence)->raise();

  const auto resize = [this](Qt::Orientation orientation, const Panel* first, int first_size,
                             const Panel* second, int second_size) {
    window_.resizeDocks({dock_of(first), dock_of(second)}, {first_size, second_size}, orientation);
  };
  const int digit = window_.fontMetrics().horizontalAdvance('0');
  const int bottom = std::max(14 * window_.fontMetrics().height(), window_.height() / 4);
  resize(Qt::Horizontal, panels_.paths, 26 * digit, panels_.settings, 32 * digit);
  resize(Qt::Horizontal, panels_.result, window_.width() * 35 / 100, panels_.convergence,
         window_.width() * 47 / 100);
  resize(Qt::Vertical, panels_.paths, window_.height() / 4, panels_.points, window_.height() / 3);
  resize(Qt::Vertical, panels_.settings, window_.height(), panels_.display, 1);
  resize(Qt::Vertical, panels_.result, bottom, panels_.convergence, bottom);
  views_->setSizes({4500, 5500});
}

void Docks::remember() const {
  QSettings kept = preferences();
  kept.setValue("window/geometry", window_.saveGeometry());
  kept.setValue("window/docks", window_.saveState(kLayoutVersion));
  kept.setValue("window/views", views_->saveState());
}

void Docks::reveal(QWidget& panel) {
  if (QDockWidget* dock = dock_of(&panel)) {
    dock->show();
    dock->raise();
  }
}

}  // namespace sigscope::ui
