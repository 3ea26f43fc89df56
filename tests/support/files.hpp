#pragma once

#include <QByteArray>
#include <QList>
#include <QStringList>
#include <QTemporaryDir>

namespace sigscope::test {

/// A temporary folder.
class Folder : public QTemporaryDir {
 public:
  /// Returns the file's path.
  [[nodiscard]] QString write(const QString& name, const QByteArray& contents) const;
  [[nodiscard]] QStringList entries() const;
};

QByteArray contents_of(const QString& file);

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

ProgramRun run_cli(const QStringList& arguments);

}  // namespace sigscope::test
