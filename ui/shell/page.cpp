#include "ui/shell/page.hpp"

#include <QAction>
#include <QDockWidget>
#include <QHideEvent>
#include <QLayout>
#include <QSplitter>
#include <QToolButton>
#include <span>

#include "ui/model/preferences.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

/// To be raised when the set of docks changes, which retires the arrangements that were kept.
constexpr int kLayoutVersion = 2;

QDockWidget* dock_of(const QWidget* panel) {
  return qobject_cast<QDockWidget*>(panel->parentWidget());
}

}  // namespace

Page::Page(const QString& name, Arrangement arrangement)
    : arrangement_(std::move(arrangement)), views_(new QSplitter) {
  setObjectName(name);
  setWindowFlags(Qt::Widget);
  setContextMenuPolicy(Qt::NoContextMenu);
  views_->setChildrenCollapsible(false);
  views_->setHandleWidth(1);
  for (Panel* panel : arrangement_.centre) {
    views_->addWidget(panel);
  }
  setCentralWidget(views_);
  setDockOptions(AllowNestedDocks | AllowTabbedDocks);
  setCorner(Qt::BottomRightCorner, Qt::RightDockWidgetArea);
  for (const auto* side : {&arrangement_.left, &arrangement_.right, &arrangement_.bottom}) {
    for (Panel* panel : *side) {
      add_dock(panel);
    }
  }
  place_docks();
}

/// Only now does the page have its size.
void Page::showEvent(QShowEvent* event) {
  if (!std::exchange(has_been_shown_, true)) {
    size_docks();
    const QSettings kept = preferences();
    restoreState(kept.value(objectName() + "/docks").toByteArray(), kLayoutVersion);
    views_->restoreState(kept.value(objectName() + "/views").toByteArray());
  }
  show_floating_docks();
  QMainWindow::showEvent(event);
}

/// A floating dock is a window, and would stay behind to show what is no longer kept up to date.
void Page::hideEvent(QHideEvent* event) {
  for (QDockWidget* dock : findChildren<QDockWidget*>()) {
    if (!event->spontaneous() && dock->isFloating() && dock->isVisible()) {
      hidden_with_page_.append(dock);
      dock->hide();
    }
  }
}

void Page::show_floating_docks() {
  for (QWidget* dock : std::exchange(hidden_with_page_, {})) {
    dock->show();
  }
}

void Page::add_dock(Panel* panel) {
  auto* dock = new QDockWidget(panel->windowTitle(), this);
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
  dock_actions_.append(dock->toggleViewAction());
}

void Page::reset() {
  place_docks();
  size_docks();
}

void Page::place_docks() {
  const QList<QDockWidget*> docks = findChildren<QDockWidget*>();
  for (QDockWidget* dock : docks) {
    dock->hide();
    dock->setFloating(false);
    removeDockWidget(dock);
  }
  const std::span<Panel* const> bottom = arrangement_.bottom;
  const auto place = [this](Qt::DockWidgetArea area, std::span<Panel* const> panels) {
    for (const Panel* panel : panels) {
      addDockWidget(area, dock_of(panel));
    }
  };
  place(Qt::LeftDockWidgetArea, arrangement_.left);
  place(Qt::RightDockWidgetArea, arrangement_.right);
  place(Qt::BottomDockWidgetArea, bottom.first(2));
  for (const Panel* panel : bottom.subspan(2)) {
    tabifyDockWidget(dock_of(bottom[1]), dock_of(panel));
  }
  // Only now, or the window would grow to hold them all side by side.
  for (QDockWidget* dock : docks) {
    dock->show();
  }
}

void Page::size_docks() {
  const auto resize = [this](Qt::Orientation orientation, const Panel* first, int first_size,
                             const Panel* second, int second_size) {
    resizeDocks({dock_of(first), dock_of(second)}, {first_size, second_size}, orientation);
  };
  const Arrangement& panels = arrangement_;
  const int digit = fontMetrics().horizontalAdvance('0');
  const int bottom = std::max(panels.bottom_lines * fontMetrics().height(), height() * 28 / 100);
  const int first_left = height() * panels.first_left_percent / 100;
  dock_of(panels.bottom[1])->raise();
  resize(Qt::Horizontal, panels.left[0], panels.left_digits * digit, panels.right[0], 32 * digit);
  resize(Qt::Horizontal, panels.bottom[0], width() * panels.first_bottom_percent / 100, panels.bottom[1],
         width() * (82 - panels.first_bottom_percent) / 100);
  resize(Qt::Vertical, panels.left[0], first_left, panels.left[1], height() - bottom - first_left);
  resize(Qt::Vertical, panels.right.back(), 1, panels.right.front(), height());
  resize(Qt::Vertical, panels.bottom[0], bottom, panels.bottom[1], bottom);
  views_->setSizes({100 * panels.first_centre_percent, 100 * (100 - panels.first_centre_percent)});
}

void Page::remember() {
  if (has_been_shown_) {
    const QList<QWidget*> floating = hidden_with_page_;
    show_floating_docks();  // Or they would be kept as closed.
    QSettings kept = preferences();
    kept.setValue(objectName() + "/docks", saveState(kLayoutVersion));
    kept.setValue(objectName() + "/views", views_->saveState());
    hidden_with_page_ = floating;
    std::ranges::for_each(floating, &QWidget::hide);
  }
}

}  // namespace sigscope::ui
