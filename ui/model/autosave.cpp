#include "ui/model/autosave.hpp"

#include <QDir>
#include <QUuid>

#include "ui/model/document_file.hpp"
#include "ui/model/preferences.hpp"

namespace sigscope::ui {
namespace {

constexpr int kDelayMilliseconds = 2000;

QDir recovery_folder() {
  return data_folder(QStringLiteral("recovery"));
}

}  // namespace

Autosave::Autosave(Workbench& bench)
    : bench_(bench),
      own_(locked(
          recovery_folder().filePath(QUuid::createUuid().toString(QUuid::Id128) + '.' + kDocumentSuffix))),
      task_(std::make_unique<Task>(bench.jobs)) {
  timer_.setSingleShot(true);
  timer_.setInterval(kDelayMilliseconds);
  connect(&timer_, &QTimer::timeout, this, &Autosave::update_copy);
  connect(&bench.document, &Document::changed, this, &Autosave::schedule);
  connect(&bench.document, &Document::saved, this, &Autosave::update_copy);
}

Autosave::~Autosave() {
  task_.reset();  // Or a write under way would bring the file back.
  QFile::remove(own_.file);
}

Autosave::Copy Autosave::locked(const QString& file) {
  auto lock = std::make_unique<QLockFile>(file + ".lock");
  lock->setStaleLockTime(0);  // A window may be open for weeks; only its death frees the lock.
  return {file, lock->tryLock() ? std::move(lock) : nullptr};
}

/// Further edits do not put it off, so steady work is saved too.
void Autosave::schedule() {
  if (!timer_.isActive()) {
    timer_.start();
  }
}

void Autosave::update_copy() {
  if (task_->is_running() || bench_.document.in_drag()) {
    schedule();
    return;
  }
  const auto update = [file = own_.file, is_needed = bench_.document.is_modified(),
                       document = SavedDocument{bench_.document.state(), bench_.view.state(),
                                                original_file_}](const Progress&) {
    if (is_needed) {
      write_document(file, document);
    }
    return is_needed || QFile::remove(file);
  };
  task_->submit(update, [this](const Outcome<bool>& outcome) {
    if (outcome.failure) {
      emit failed(QString::fromStdString(outcome.failure->what()));
    }
  });
}

QString Autosave::claim_orphan() {
  const QDir folder = recovery_folder();
  // Taking a dead window's lock and letting it go clears it away.
  for (const QFileInfo& lock : folder.entryInfoList({"*.lock"}, QDir::Files)) {
    locked(folder.filePath(lock.completeBaseName()));
  }
  for (const QFileInfo& found :
       folder.entryInfoList({QStringLiteral("*.") + kDocumentSuffix}, QDir::Files, QDir::Time)) {
    orphan_ = locked(found.filePath());
    if (orphan_.lock) {
      return orphan_.file;
    }
  }
  orphan_ = {};
  return {};
}

void Autosave::adopt_orphan() {
  std::swap(own_, orphan_);
  release_orphan(true);
}

void Autosave::release_orphan(bool removes) {
  if (removes) {
    QFile::remove(orphan_.file);
  }
  orphan_ = {};
}

}  // namespace sigscope::ui
