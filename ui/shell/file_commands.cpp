#include "ui/shell/file_commands.hpp"

#include <QFileDialog>
#include <QMessageBox>
#include <QProgressDialog>
#include <QTimer>

namespace sigscope::ui {
namespace {

std::filesystem::path path_of(const QString& file) {
  return QFile::encodeName(file).toStdString();
}

}  // namespace

FileCommands::FileCommands(QWidget& window, Document& document, const LiveSolver& solver)
    : window_(window), document_(document), solver_(solver) {}

QFileDialog* FileCommands::make_dialog(const QString& title, const QString& filter) {
  auto* dialog = new QFileDialog(&window_, title, folder_, filter);
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  connect(dialog, &QFileDialog::filesSelected, this,
          [this](const QStringList& files) { folder_ = QFileInfo(files.value(0)).absolutePath(); });
  return dialog;
}

void FileCommands::ask_to_open(const std::optional<Role>& role) {
  QFileDialog* dialog =
      make_dialog(role ? tr("Open as %1").arg(letter_of(*role)) : tr("Open One or Two Tables"),
                  tr("Tables (*.csv *.tsv *.txt *.dat);;All files (*)"));
  dialog->setFileMode(role ? QFileDialog::ExistingFile : QFileDialog::ExistingFiles);
  connect(dialog, &QFileDialog::filesSelected, this,
          [this, role](const QStringList& files) { open_files(files, role); });
  dialog->open();
}

void FileCommands::open_files(const QStringList& files, const std::optional<Role>& role) {
  const auto read_all = [files] {
    std::vector<ReadResult> results;
    for (const QString& file : files) {
      results.push_back(read_paths(path_of(file)));
    }
    return results;
  };
  open(read_all, {role});
}

void FileCommands::open(const Reader& reader, const Placement& placement) {
  const auto results = std::make_shared<std::vector<ReadResult>>();
  const auto read = [reader, results](const Progress& progress) {
    *results = reader();
    if (!progress(1)) {
      throw Error(ErrorKind::kCancelled, "cancelled");
    }
  };
  run(tr("Opening"), read, [this, results, placement] {
    document_.edit(tr("Open"), with_files(document_.state(), *results, placement));
  });
}

void FileCommands::ask_to_export(const ExportKind& kind) {
  QFileDialog* dialog =
      make_dialog(tr("Export %1").arg(tr(kind.title).remove('&').remove(u'…')), tr("CSV (*.csv)"));
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(QStringLiteral("csv"));
  dialog->selectFile(QStringLiteral("%1.csv").arg(kind.name));
  connect(dialog, &QFileDialog::fileSelected, this, [this, what = kind.what](const QString& file) {
    const Snapshot snapshot{document_.state(), solver_.frame(), solver_.runs()};
    run(
        tr("Exporting"),
        [=](const Progress& progress) { write_export(what, snapshot, path_of(file), progress); },
        [this, file] { emit exported(file); });
  });
  dialog->open();
}

void FileCommands::run(const QString& activity, Task::Work work, const std::function<void()>& on_success) {
  constexpr int kSteps = 1000;
  constexpr int kTickMilliseconds = 300;
  if (is_busy()) {
    report(tr("%1 must wait").arg(activity), tr("Another file is still being read or written."));
    return;
  }
  auto* dialog = new QProgressDialog(activity + "…", tr("Cancel"), 0, kSteps + 1, &window_);
  dialog->setMinimumDuration(kTickMilliseconds);
  auto* ticker = new QTimer(dialog);
  connect(ticker, &QTimer::timeout, dialog,
          [this, dialog] { dialog->setValue(static_cast<int>(kSteps * task_.fraction_done())); });
  connect(dialog, &QProgressDialog::canceled, ticker, &QTimer::stop);
  connect(dialog, &QProgressDialog::canceled, &task_, &Task::cancel);
  ticker->start(kTickMilliseconds);

  task_.start(std::move(work), [=, this](const std::optional<Error>& failure) {
    delete dialog;
    if (!failure) {
      on_success();
    } else if (failure->kind() != ErrorKind::kCancelled) {
      report(tr("%1 failed").arg(activity), QString::fromStdString(failure->what()));
    }
  });
}

void FileCommands::report(const QString& title, const QString& text) {
  auto* box = new QMessageBox(QMessageBox::Warning, title, {}, QMessageBox::Ok, &window_);
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::PlainText);
  box->setText(text);
  box->open();
}

}  // namespace sigscope::ui
