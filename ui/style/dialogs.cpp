#include "ui/style/dialogs.hpp"

#include <QApplication>
#include <QFileDialog>

#include "ui/model/preferences.hpp"

namespace sigscope::ui {
namespace {

QFileDialog* file_dialog(QWidget& parent, const QString& title, const QStringList& filters) {
  auto* dialog =
      new QFileDialog(&parent, title, preferences().value("folder").toString(), filters.join(";;"));
  dialog->setAttribute(Qt::WA_DeleteOnClose);
  QObject::connect(dialog, &QFileDialog::filesSelected, dialog, [](const QStringList& files) {
    preferences().setValue("folder", QFileInfo(files.value(0)).absolutePath());
  });
  return dialog;
}

QString suffix_of(const QString& filter) {
  return filter.section("*.", 1).chopped(1);
}

}  // namespace

QMessageBox* ask(QWidget& parent, const QString& title, const QString& text,
                 QMessageBox::StandardButtons buttons,
                 const std::function<void(QMessageBox::StandardButton)>& answer) {
  auto* box = new QMessageBox(buttons == QMessageBox::Ok ? QMessageBox::Warning : QMessageBox::Question,
                              title, {}, buttons, parent.window());
  box->setAttribute(Qt::WA_DeleteOnClose);
  box->setTextFormat(Qt::PlainText);
  box->setText(text);
  // Queued, so that the box has gone before the answer opens another or closes the window.
  QObject::connect(
      box, &QMessageBox::finished, &parent,
      [answer](int button) { answer(static_cast<QMessageBox::StandardButton>(button)); },
      Qt::QueuedConnection);
  box->open();
  return box;
}

void commit_typing() {
  QWidget* field = QApplication::focusWidget();
  if (field != nullptr && (field->inherits("QLineEdit") || field->inherits("QPlainTextEdit") ||
                           field->inherits("QAbstractSpinBox"))) {
    field->clearFocus();
  }
}

void report(QWidget& parent, const QString& title, const QString& text) {
  ask(parent, title, text, QMessageBox::Ok, [](QMessageBox::StandardButton) {});
}

void ask_for_files(QWidget& parent, const QString& title, const QStringList& filters, bool takes_many,
                   const std::function<void(const QStringList&)>& chosen) {
  QFileDialog* dialog = file_dialog(parent, title, filters);
  dialog->setFileMode(takes_many ? QFileDialog::ExistingFiles : QFileDialog::ExistingFile);
  QObject::connect(dialog, &QFileDialog::filesSelected, &parent, chosen, Qt::QueuedConnection);
  dialog->open();
}

void ask_where_to_save(QWidget& parent, const QString& title, const QStringList& filters, const QString& name,
                       const std::function<void(const QString&)>& chosen) {
  QFileDialog* dialog = file_dialog(parent, title, filters);
  dialog->setAcceptMode(QFileDialog::AcceptSave);
  dialog->setDefaultSuffix(suffix_of(filters.first()));
  dialog->selectFile(name + '.' + dialog->defaultSuffix());
  QObject::connect(dialog, &QFileDialog::filterSelected, dialog,
                   [dialog](const QString& filter) { dialog->setDefaultSuffix(suffix_of(filter)); });
  QObject::connect(dialog, &QFileDialog::fileSelected, &parent, chosen, Qt::QueuedConnection);
  dialog->open();
}

}  // namespace sigscope::ui
