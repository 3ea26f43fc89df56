#pragma once

#include <QObject>

#include "ui/model/collection/set_exports.hpp"
#include "ui/model/pair/exports.hpp"
#include "ui/model/workbench.hpp"

class QMenu;

namespace sigscope::ui {

class Panel;

/// Fills the Export menu, and does its work off the GUI thread.
class ExportCommands : public QObject {
  Q_OBJECT

 public:
  ExportCommands(QWidget& window, Workbench& bench, QMenu& menu);

  /// Offers a figure of the plots in a panel.
  void add_figure(Panel& panel, Tab tab);
  [[nodiscard]] QAction* selection_action() const;
  [[nodiscard]] QAction* command_line_action() const;

 signals:
  void finished(const QString& news);

 private:
  void ask_to_export(const ExportKind& kind);
  void add_set_actions();
  void ask_to_export(const SetExportKind& kind);
  void add_scan_action(const char* name, const char* title, bool per_series);
  void ask_to_export_figure(Panel& panel);
  void copy_command_line();
  void write_file(const QString& file, const std::function<void(const Progress&)>& write);

  QWidget& window_;
  const Workbench& bench_;
  QMenu& menu_;
  QMenu* figures_;
  Task task_;
  Task copying_;
};

}  // namespace sigscope::ui
