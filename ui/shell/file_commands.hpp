#pragma once

#include <QObject>
#include <QStringList>
#include <functional>

#include "ui/model/exports.hpp"
#include "ui/model/live_solver.hpp"
#include "ui/model/opening.hpp"

class QFileDialog;
class QWidget;

namespace sigscope::ui {

/// Opening and exporting: the dialogs, and the work behind them, off the GUI thread.
class FileCommands : public QObject {
  Q_OBJECT

 public:
  using Reader = std::function<std::vector<ReadResult>()>;

  FileCommands(QWidget& window, Document& document, const LiveSolver& solver);

  void ask_to_open(const std::optional<Role>& role);
  void ask_to_export(const ExportKind& kind);
  void open_files(const QStringList& files, const std::optional<Role>& role = {});
  /// If any file cannot be read, the document stays as it is.
  void open(const Reader& reader, const Placement& placement);
  [[nodiscard]] bool is_busy() const { return task_.is_running(); }

 signals:
  void exported(const QString& file);

 private:
  QFileDialog* make_dialog(const QString& title, const QString& filter);
  void run(const QString& activity, Task::Work work, const std::function<void()>& on_success);
  void report(const QString& title, const QString& text);

  QWidget& window_;
  Document& document_;
  const LiveSolver& solver_;
  QString folder_;
  Task task_;
};

}  // namespace sigscope::ui
