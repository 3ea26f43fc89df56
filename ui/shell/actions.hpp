#pragma once

#include <QObject>

#include "ui/canvas/tool.hpp"
#include "ui/shell/file_commands.hpp"

class QMainWindow;
class QMenu;
class QToolBar;

namespace sigscope::ui {

/// Defines each action once, under a stable object name, and puts it in the menus and on the tool bar.
class Actions : public QObject {
  Q_OBJECT

 public:
  Actions(QMainWindow& window, Document& document, FileCommands& files);

 signals:
  /// `hint` says how the tool is used.
  void tool_chosen(sigscope::ui::Tool tool, const QString& hint);

 private:
  void add_menu_button(QMenu* menu, const QString& icon);
  QMenu* add_file_menu();
  void add_examples_menu();
  void add_edit_menu(QMenu* menu);
  void add_tools(QMenu* menu);

  QMainWindow& window_;
  Document& document_;
  FileCommands& files_;
  QToolBar* bar_;
};

}  // namespace sigscope::ui
