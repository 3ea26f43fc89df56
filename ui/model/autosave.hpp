#pragma once

#include <QLockFile>
#include <QObject>
#include <QTimer>
#include <memory>

#include "ui/model/workbench.hpp"

namespace sigscope::ui {

/// Keeps a copy of unsaved changes for as long as there are any. Each window has its own, beside a lock, so a
/// copy whose lock has no living owner is from a window that was killed.
class Autosave : public QObject {
  Q_OBJECT

 public:
  explicit Autosave(Workbench& bench);
  /// Removes the copy: a window that closes in order has saved its changes, or was told not to.
  ~Autosave() override;

  void set_original_file(const QString& file) { original_file_ = file; }

  /// Reserves the newest copy that a killed window left, and returns its file; empty if there is none.
  QString claim_orphan();
  /// Makes the reserved copy this window's own, once the document holds its contents.
  void adopt_orphan();
  /// Removes the reserved copy, or leaves it for the next start.
  void release_orphan(bool removes);

 signals:
  void failed(const QString& cause);

 private:
  struct Copy {
    QString file;
    std::unique_ptr<QLockFile> lock;  ///< Null if another window holds it.
  };

  static Copy locked(const QString& file);
  void schedule();
  void update_copy();

  const Workbench& bench_;
  QString original_file_;
  Copy own_;
  Copy orphan_;
  QTimer timer_;
  std::unique_ptr<Task> task_;
};

}  // namespace sigscope::ui
