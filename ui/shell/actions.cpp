#include "ui/shell/actions.hpp"

#include <QActionGroup>
#include <QLabel>
#include <QMainWindow>
#include <QMenuBar>
#include <QToolBar>
#include <QToolButton>

#include "ui/settings/device_box.hpp"
#include "ui/style/role_colour.hpp"

namespace sigscope::ui {
namespace {

QAction* add(QMenu* menu, const QString& name, const QString& text, const QKeySequence& shortcut = {}) {
  QAction* action = menu->addAction(text);
  action->setObjectName(name);
  action->setShortcut(shortcut);
  if (!shortcut.isEmpty()) {
    action->setToolTip(
        QStringLiteral("%1 (%2)").arg(action->iconText(), shortcut.toString(QKeySequence::NativeText)));
  }
  return action;
}

}  // namespace

Actions::Actions(QMainWindow& window, Document& document, FileCommands& files)
    : window_(window), document_(document), files_(files), bar_(window.addToolBar(tr("Tools"))) {
  bar_->setMovable(false);
  bar_->setIconSize({18, 18});
  bar_->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  bar_->toggleViewAction()->setVisible(false);

  QMenu* exports = add_file_menu();
  QMenu* edit = window.menuBar()->addMenu(tr("&Edit"));
  add_examples_menu();
  bar_->addSeparator();
  add_tools(edit);
  edit->addSeparator();
  bar_->addSeparator();
  add_edit_menu(edit);
  bar_->addSeparator();
  add_menu_button(exports, QStringLiteral("export"));

  auto* spacer = new QWidget;
  spacer->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Preferred);
  bar_->addWidget(spacer);
  bar_->addWidget(plain_label(tr("Device  "), "faint"));
  bar_->addWidget(new DeviceBox(document));
}

void Actions::add_menu_button(QMenu* menu, const QString& icon) {
  auto* button = new QToolButton;
  button->setObjectName(icon);
  button->setText(menu->title().remove('&'));
  button->setIcon(icon_named(icon));
  button->setMenu(menu);
  button->setPopupMode(QToolButton::InstantPopup);
  button->setToolButtonStyle(Qt::ToolButtonTextBesideIcon);
  bar_->addWidget(button);
}

QMenu* Actions::add_file_menu() {
  QMenu* menu = window_.menuBar()->addMenu(tr("&File"));
  QAction* open = add(menu, "open", tr("&Open…"), Qt::CTRL | Qt::Key_O);
  open->setIcon(icon_named(QStringLiteral("open")));
  open->setIconText(tr("Open"));
  bar_->addAction(open);
  connect(open, &QAction::triggered, this, [this] { files_.ask_to_open({}); });
  for (const Role role : kRoles) {
    connect(add(menu, "open_" + letter_of(role).toLower(), tr("Open as &%1…").arg(letter_of(role))),
            &QAction::triggered, this, [this, role] { files_.ask_to_open(role); });
  }
  menu->addSeparator();
  QMenu* exports = menu->addMenu(tr("&Export"));
  for (const ExportKind& kind : kExportKinds) {
    const QKeySequence shortcut =
        kind.what == Export::kResults ? QKeySequence(Qt::CTRL | Qt::Key_E) : QKeySequence();
    connect(add(exports, QStringLiteral("export_") + kind.name, tr(kind.title), shortcut),
            &QAction::triggered, this, [this, kind] { files_.ask_to_export(kind); });
  }
  menu->addSeparator();
  connect(add(menu, "quit", tr("&Quit"), Qt::CTRL | Qt::Key_Q), &QAction::triggered, &window_,
          &QWidget::close);
  return exports;
}

void Actions::add_examples_menu() {
  QMenu* menu = window_.menuBar()->addMenu(tr("E&xamples"));
  menu->setToolTipsVisible(true);
  for (const Example& example : examples()) {
    QAction* action = add(menu, QStringLiteral("example_%1").arg(menu->actions().size() + 1),
                          QString::fromStdString(example.title));
    action->setToolTip(QString::fromStdString(example.lesson));
    connect(action, &QAction::triggered, this, [this, example] {
      document_.edit(tr("Open Example"), with_example(document_.state(), example));
    });
  }
  add_menu_button(menu, QStringLiteral("examples"));
}

void Actions::add_tools(QMenu* menu) {
  auto* group = new QActionGroup(this);
  const auto add_tool = [&](Tool tool, QAction* action, const QIcon& icon, const QString& hint) {
    action->setIcon(icon);
    action->setCheckable(true);
    group->addAction(action);
    bar_->addAction(action);
    connect(action, &QAction::triggered, this, [=, this] { emit tool_chosen(tool, hint); });
  };
  for (const Role role : kRoles) {
    const QString letter = letter_of(role);
    add_tool(
        role == Role::kX ? Tool::kDrawX : Tool::kDrawY,
        add(menu, "draw_" + letter.toLower(), tr("Draw &%1").arg(letter), QKeySequence(letter)),
        icon_named(QStringLiteral("draw"), colour_of(role)),
        tr("Drag to draw a new %1 in one stroke, or click point by point. Press Esc when done.").arg(letter));
  }
  QAction* edit = add(menu, "edit_points", tr("&Edit Points"), Qt::Key_Escape);
  edit->setIconText(tr("Edit"));
  add_tool(Tool::kEdit, edit, icon_named(QStringLiteral("edit")),
           tr("Drag a point to move it, double-click a path to insert one, right-click one to delete it. "
              "Scroll to zoom."));
  QMetaObject::invokeMethod(edit, &QAction::trigger, Qt::QueuedConnection);
}

void Actions::add_edit_menu(QMenu* menu) {
  QAction* undo = document_.history().createUndoAction(this, tr("&Undo"));
  QAction* redo = document_.history().createRedoAction(this, tr("&Redo"));
  undo->setObjectName("undo");
  redo->setObjectName("redo");
  // Spelled out, as the standard keys differ between platforms.
  undo->setShortcut(Qt::CTRL | Qt::Key_Z);
  redo->setShortcuts({Qt::CTRL | Qt::SHIFT | Qt::Key_Z, Qt::CTRL | Qt::Key_Y});
  for (QAction* action : {undo, redo}) {
    action->setIcon(icon_named(action->objectName()));
    menu->addAction(action);
    bar_->addAction(action);
    qobject_cast<QToolButton*>(bar_->widgetForAction(action))->setToolButtonStyle(Qt::ToolButtonIconOnly);
  }
}

}  // namespace sigscope::ui
