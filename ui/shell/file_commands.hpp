#pragma once

#include <QObject>
#include <QStringList>
#include <functional>

#include "ui/model/autosave.hpp"
#include "ui/model/document_file.hpp"
#include "ui/model/opening.hpp"

class QMenu;

namespace sigscope::ui {

class ImportCommands;

/// Opens and saves documents, off the GUI thread, and passes other files on. A file that cannot be read
/// changes nothing, and unsaved changes are never dropped without a question.
class FileCommands : public QObject {
  Q_OBJECT

 public:
  using Next = std::function<void()>;

  /// Adds its commands to `menu`.
  FileCommands(QWidget& window, Workbench& bench, ImportCommands& imports, QMenu& menu);

  /// Files or folders of paths, one document, or one model to predict the collection with.
  void open_files(const QStringList& files, const std::optional<Role>& role = {});
  void ask_to_open(const std::optional<Role>& role);
  void ask_to_open_model();
  /// Offers what a window that was killed had not saved.
  void offer_recovery();
  /// Calls `next` once the changes are saved, or the user has let them go.
  void settle_changes(const Next& next);

 signals:
  void finished(const QString& news);
  void started_blank();

 private:
  void add_actions(QMenu& menu);
  void list_recent_files(QMenu& menu);

  void ask_to_open_folder(const std::optional<Role>& role);
  void open_document(const QString& file);
  void open_model(const QString& file);
  void show_document(const SavedDocument& document, const QString& file);
  void save(const Next& next);
  void ask_to_save(const Next& next);
  void save_to(const QString& file, const Next& next);
  void set_file(const QString& file);
  [[nodiscard]] QString document_name() const;

  QWidget& window_;
  Workbench& bench_;
  ImportCommands& imports_;
  QString file_;             ///< Empty until it is saved.
  int documents_shown_ = 0;  ///< Tells a save that ends whether its document is still the one on show.
  Autosave autosave_;
  Task opening_;
  Task saving_;
};

}  // namespace sigscope::ui
