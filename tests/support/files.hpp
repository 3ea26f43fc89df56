#pragma once

#include <QByteArray>
#include <QList>
#include <QStringList>
#include <QTemporaryDir>
#include <functional>
#include <span>

#include "sigscope/output.hpp"
#include "sigscope/read.hpp"

namespace sigscope::test {

/// A temporary folder.
class Folder : public QTemporaryDir {
 public:
  /// Returns the file's path.
  [[nodiscard]] QString write(const QString& name, const QByteArray& contents) const;
  [[nodiscard]] QStringList entries() const;
};

QByteArray contents_of(const QString& file);

QByteArray written(const std::function<void(Output&)>& write);
QByteArray csv_of(std::span<const Path> paths);
/// A line each.
QString notes_of(const ReadResult& result);

/// CSV without quoted fields.
struct Csv {
  QList<QByteArrayList> rows;

  explicit Csv(const QByteArray& text);
  /// `row` 0 is the first below the header.
  [[nodiscard]] QByteArray cell(int row, const QByteArray& column) const;
  [[nodiscard]] double number(int row, const QByteArray& column) const {
    return cell(row, column).toDouble();
  }
};

/// A file of the public data sets, in $SIGSCOPE_DATA_DIR or the folder configured; empty if it is missing.
QString data_file(const QString& name);

struct ProgramRun {
  int status = -1;
  QByteArray output;
  QString errors;
};

QString cli_program();
/// `prepare` is called in the new process.
ProgramRun run_cli(const QStringList& arguments, const std::function<void()>& prepare = {});

}  // namespace sigscope::test
