#include "ui/shell/file_commands.hpp"

#include <QDateTime>
#include <QMenu>
#include <QPushButton>
#include <algorithm>

#include "sigscope/predictor.hpp"
#include "ui/data/data_menu.hpp"
#include "ui/model/pair/blank.hpp"
#include "ui/model/preferences.hpp"
#include "ui/shell/import_commands.hpp"
#include "ui/style/file_work.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

FileCommands::FileCommands(QWidget& window, Workbench& bench, ImportCommands& imports, QMenu& menu)
    : QObject(&window),
      window_(window),
      bench_(bench),
      imports_(imports),
      autosave_(bench),
      opening_(bench.jobs, tr("Opening")),
      saving_(bench.jobs, tr("Saving")) {
  add_actions(menu);
  set_file({});
  const auto show_whether_modified = [this] { window_.setWindowModified(bench_.document.is_modified()); };
  connect(&bench.document, &Document::changed, this, show_whether_modified);
  connect(&bench.document, &Document::saved, this, show_whether_modified);
  connect(&autosave_, &Autosave::failed, this,
          [this](const QString& cause) { emit finished(tr("Autosave failed: %1").arg(cause)); });
}

void FileCommands::add_actions(QMenu& menu) {
  const auto add = [&](QAction* action, const auto& command) {
    menu.addAction(action);
    connect(action, &QAction::triggered, this, command);
  };
  add(make_action(&menu, "new", tr("&New"), Qt::CTRL | Qt::Key_N), [this] {
    settle_changes([this] {
      show_document({blank_state(bench_.document.state().options)}, {});
      emit started_blank();
    });
  });
  add(make_action(&menu, "open", tr("&Open…"), Qt::CTRL | Qt::Key_O, "open",
                  tr("A document, or files of paths")),
      [this] { ask_to_open({}); });
  for (const Role role : kRoles) {
    add(make_action(&menu, "open_" + letter_of(role).toLower(), tr("Open as &%1…").arg(letter_of(role))),
        [this, role] { ask_to_open(role); });
  }
  add(make_action(&menu, "open_folder", tr("Open &Folder…")), [this] { ask_to_open_folder({}); });
  add(make_action(&menu, "open_folder_y", tr("Open Fol&der as Y…")),
      [this] { ask_to_open_folder(Role::kY); });
  bench_.view.tie_to_tab(*menu.actions().last(), Tab::kCollection);
  QMenu* recent = menu.addMenu(tr("Open &Recent"));
  recent->setObjectName(QStringLiteral("recent"));
  connect(recent, &QMenu::aboutToShow, this, [this, recent] { list_recent_files(*recent); });
  imports_.add_file_actions(menu);
  menu.addMenu(make_data_menu(bench_, &menu));
  menu.addSeparator();
  add(make_action(&menu, "save", tr("&Save"), Qt::CTRL | Qt::Key_S, "save",
                  tr("The paths, the settings and the view")),
      [this] { save({}); });
  add(make_action(&menu, "save_as", tr("Save &As…"), Qt::CTRL | Qt::SHIFT | Qt::Key_S),
      [this] { ask_to_save({}); });
}

void FileCommands::list_recent_files(QMenu& menu) {
  menu.clear();
  for (const QString& file : preferences().value("recent").toStringList()) {
    const QString text =
        menu.fontMetrics().elidedText(file, Qt::ElideMiddle, 600).replace('&', "&&").replace('\t', ' ');
    connect(menu.addAction(text), &QAction::triggered, this, [this, file] { open_files({file}); });
  }
  const bool has_any = !menu.isEmpty();
  menu.addSeparator();
  QAction* clear = menu.addAction(has_any ? tr("Clear This List") : tr("No Recent Files"));
  clear->setEnabled(has_any);
  connect(clear, &QAction::triggered, this, [] { preferences().remove("recent"); });
}

void FileCommands::ask_to_open(const std::optional<Role>& role) {
  ask_for_files(window_, role ? tr("Open as %1").arg(letter_of(*role)) : tr("Open"),
                {(role ? tr("Paths (%1)") : tr("Documents and paths (*.sigscope %1)"))
                     .arg(readable_patterns().join(' ')),
                 tr("All files (*)")},
                !role || bench_.view.state().tab == Tab::kCollection,
                [this, role](const QStringList& files) { open_files(files, role); });
}

void FileCommands::ask_to_open_folder(const std::optional<Role>& role) {
  ask_for_folder(window_, tr("Open Folder"),
                 [this, role](const QString& folder) { open_files({folder}, role); });
}

void FileCommands::open_files(const QStringList& files, const std::optional<Role>& role) {
  if (files.size() == 1 && !role && files.first().endsWith(kModelSuffix, Qt::CaseInsensitive)) {
    open_model(files.first());
  } else if (std::ranges::none_of(files, is_document_file)) {
    imports_.open(sources_for(files), {.role = role});
  } else if (files.size() == 1 && !role) {
    open_document(QFileInfo(files.first()).absoluteFilePath());
  } else {
    report(window_, tr("Opening failed"), tr("A document holds both X and Y, and is opened on its own."));
  }
}

void FileCommands::ask_to_open_model() {
  ask_for_files(window_, tr("Predict with a Model"), {tr("Model (*.sigmodel)"), tr("All files (*)")}, false,
                [this](const QStringList& files) { open_model(files.first()); });
}

void FileCommands::open_model(const QString& file) {
  const auto read = [file](const Progress&) {
    return std::make_shared<const Predictor>(read_model(native_path(file)));
  };
  run_file_work(window_, opening_, read, [this](const std::shared_ptr<const Predictor>& predictor) {
    bench_.view.set(&ViewState::tab, Tab::kCollection);
    bench_.sets.predict_with(predictor);
  });
}

void FileCommands::open_document(const QString& file) {
  const auto read = [file](const Progress& progress) {
    SavedDocument document = read_document(file);
    throw_if_cancelled(progress, 1);
    return document;
  };
  // The question comes after the reading, so that none is asked for the sake of a damaged file.
  run_file_work(window_, opening_, read, [this, file](const SavedDocument& document) {
    commit_typing();
    settle_changes([=, this, had_changes = bench_.document.is_modified()] {
      // Unless the changes were saved to this very file just now.
      if (file != file_ || !had_changes || bench_.document.is_modified()) {
        show_document(document, file);
      }
      add_recent_files({file});
    });
  });
}

void FileCommands::show_document(const SavedDocument& document, const QString& file) {
  ++documents_shown_;
  set_file(file);
  bench_.inspector.play(false);
  bench_.document.reset(document.state);
  bench_.view.change([&](ViewState& view) { view = document.view; });
}

void FileCommands::offer_recovery() {
  const QString copy = autosave_.claim_orphan();
  if (copy.isEmpty()) {
    return;
  }
  const auto recover = [this, copy] {
    run_file_work(
        window_, opening_, [copy](const Progress&) { return read_document(copy); },
        [this](const SavedDocument& document) {
          show_document(document, document.original_file);
          autosave_.adopt_orphan();
          bench_.document.mark_saved({});
        });
  };
  const QString when = QFileInfo(copy).lastModified().toString("yyyy-MM-dd hh:mm");
  QMessageBox* box =
      ask(window_, tr("Recover Unsaved Work"),
          tr("SigScope was stopped with unsaved changes. There is a copy of them from %1.").arg(when),
          QMessageBox::Yes | QMessageBox::Discard | QMessageBox::Cancel,
          [this, recover](QMessageBox::StandardButton answer) {
            answer == QMessageBox::Yes ? settle_changes(recover)
                                       : autosave_.release_orphan(answer == QMessageBox::Discard);
          });
  box->button(QMessageBox::Yes)->setText(tr("Recover"));
  box->button(QMessageBox::Discard)->setText(tr("Discard"));
  box->button(QMessageBox::Cancel)->setText(tr("Ask Next Time"));
  box->setDefaultButton(QMessageBox::Yes);
}

void FileCommands::settle_changes(const Next& next) {
  commit_typing();
  if (!bench_.document.is_modified()) {
    next();
    return;
  }
  QMessageBox* box = ask(window_, tr("Unsaved Changes"), tr("Save the changes to %1?").arg(document_name()),
                         QMessageBox::Save | QMessageBox::Discard | QMessageBox::Cancel,
                         [this, next](QMessageBox::StandardButton answer) {
                           if (answer == QMessageBox::Save) {
                             save(next);
                           } else if (answer == QMessageBox::Discard) {
                             next();
                           }
                         });
  box->button(QMessageBox::Discard)->setText(tr("Discard"));
  box->setDefaultButton(QMessageBox::Save);
}

void FileCommands::save(const Next& next) {
  file_.isEmpty() ? ask_to_save(next) : save_to(file_, next);
}

void FileCommands::ask_to_save(const Next& next) {
  const QString name = file_.isEmpty() ? document_name() : QFileInfo(file_).dir().filePath(document_name());
  ask_where_to_save(
      window_, tr("Save Document"), {tr("SigScope document (*.sigscope)")}, name,
      [this, next](const QString& file) { save_to(file, next); }, OtherSuffix::kExtended);
}

void FileCommands::save_to(const QString& file, const Next& next) {
  commit_typing();
  const auto write =
      [file, document = SavedDocument{bench_.document.state(), bench_.view.state()}](const Progress&) {
        write_document(file, document);
        return document.state;
      };
  run_file_work(window_, saving_, write, [this, file, next, shown = documents_shown_](DocumentState written) {
    const bool is_on_show = shown == documents_shown_;
    if (is_on_show) {
      set_file(file);
      bench_.document.mark_saved(std::move(written));
    }
    add_recent_files({file});
    emit finished(tr("Saved %1").arg(file));
    if (is_on_show && next) {
      settle_changes(next);  // There may be new ones by now.
    }
  });
}

void FileCommands::set_file(const QString& file) {
  file_ = file;
  autosave_.set_original_file(file);
  window_.setWindowTitle(document_name().replace("[*]", "[*][*]") + "[*] – SigScope");
}

QString FileCommands::document_name() const {
  return file_.isEmpty() ? tr("Untitled") : QFileInfo(file_).completeBaseName();
}

}  // namespace sigscope::ui
