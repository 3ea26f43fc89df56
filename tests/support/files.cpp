#include "support/files.hpp"

#include <QCoreApplication>
#include <QDir>
#include <QFile>
#include <QProcess>
#include <stdexcept>

#include "sigscope/write.hpp"

namespace sigscope::test {

QString Folder::write(const QString& name, const QByteArray& contents) const {
  QFile file(filePath(name));
  if (!file.open(QIODevice::WriteOnly) || file.write(contents) != contents.size()) {
    throw std::runtime_error("cannot write a test file");
  }
  return file.fileName();
}

QStringList Folder::entries() const {
  return QDir(path()).entryList(QDir::Files | QDir::Hidden);
}

QByteArray contents_of(const QString& file) {
  QFile source(file);
  return source.open(QIODevice::ReadOnly) ? source.readAll() : QByteArray();
}

QByteArray written(const std::function<void(Output&)>& write) {
  const Folder folder;
  Output output(folder.filePath("out").toStdString());
  write(output);
  output.commit();
  return contents_of(folder.filePath("out"));
}

QByteArray csv_of(std::span<const Path> paths) {
  return written([&](Output& output) { write_paths(output, paths); });
}

QString notes_of(const ReadResult& result) {
  QString all;
  for (const std::string& note : result.notes) {
    all += QString::fromStdString(note) + '\n';
  }
  return all;
}

Csv::Csv(const QByteArray& text) {
  for (const QByteArray& line : text.split('\n')) {
    if (!line.isEmpty()) {
      rows.append(line.split(','));
    }
  }
}

QByteArray Csv::cell(int row, const QByteArray& column) const {
  return rows.value(row + 1).value(rows.value(0).indexOf(column), "(no such cell)");
}

QString data_file(const QString& name) {
  const QString file =
      QDir(qEnvironmentVariable("SIGSCOPE_DATA_DIR", SIGSCOPE_DATA_DIR)).absoluteFilePath(name);
  return QFile::exists(file) ? file : QString();
}

QString cli_program() {
  return QCoreApplication::applicationDirPath() + "/sigscope-cli";
}

ProgramRun run_cli(const QStringList& arguments, const std::function<void()>& prepare) {
  QProcess process;
  process.setChildProcessModifier(prepare);
  process.start(cli_program(), arguments);
  const bool exited = process.waitForFinished(-1) && process.exitStatus() == QProcess::NormalExit;
  return {exited ? process.exitCode() : -1, process.readAllStandardOutput(), process.readAllStandardError()};
}

}  // namespace sigscope::test
