#include "ui/model/pair/command_line.hpp"

#include <QCoreApplication>
#include <QCryptographicHash>
#include <QRegularExpression>
#include <algorithm>

#include "sigscope/read.hpp"
#include "sigscope/write.hpp"
#include "ui/model/document_file.hpp"
#include "ui/model/importing.hpp"
#include "ui/model/preferences.hpp"

namespace sigscope::ui {
namespace {

QString shell_word(QString word) {
  const bool is_plain = QRegularExpression(R"(\A[A-Za-z0-9_./,:=+-]+\z)").match(word).hasMatch();
  return is_plain ? word : '\'' + word.replace('\'', R"('\'')") + '\'';
}

bool reads_back(const PathEntry& entry, const ReadOptions& reading) {
  if (!entry.source || entry.source->contents) {
    return false;
  }
  try {
    const PathSet found = read_paths(native_path(entry.source->file), reading).paths;
    return found.size() == 1 && have_same_numbers(found.front(), *entry.path);
  } catch (const Error&) {
    return false;  // It has moved, or needs other options.
  }
}

/// Named after its numbers, so that an older command still finds its own. Names and dates are left out, as
/// they could change how it is read.
QString written_copy(const Path& path) {
  QCryptographicHash hash(QCryptographicHash::Sha256);
  hash.addData(QByteArray::number(static_cast<qlonglong>(path.channels())) + ',' +
               QByteArray::number(static_cast<qlonglong>(path.length())));
  for (const std::span values :
       {std::span(path.points.data(), static_cast<std::size_t>(path.points.size())), std::span(path.times)}) {
    hash.addData(QByteArray::fromRawData(reinterpret_cast<const char*>(values.data()),
                                         static_cast<qsizetype>(values.size_bytes())));
  }
  const QString name = QString::fromLatin1(hash.result().toHex().left(16));
  QString file = data_folder(QStringLiteral("paths")).filePath(name + ".csv");
  Output output(native_path(file));
  write_paths(output,
              std::array{Path{.points = path.points, .times = path.times, .name = name.toStdString()}});
  output.commit();
  return file;
}

QStringList input_words(const DocumentState& state) {
  const PathEntry& x = state.entry(Role::kX);
  const PathEntry& y = state.entry(Role::kY);
  const auto both_read_back = [&](const ReadOptions& reading) {
    return reads_back(x, reading) && reads_back(y, reading);
  };
  QStringList columns;
  for (const std::string& name : x.path->channel_names) {
    columns.append(QString::fromStdString(name));
  }
  if (both_read_back({})) {
    return {x.source->file, y.source->file};
  }
  if (!columns.join("").contains(',') && both_read_back({.columns = x.path->channel_names})) {
    return {x.source->file, y.source->file, "--columns=" + columns.join(',')};
  }
  return {written_copy(*x.path), written_copy(*y.path)};
}

QStringList words_for(Options options) {
  if (method_of(options).is_automatic()) {
    // The orders are only the heatmap's.
    copy_fields({"solver", "order_x", "order_y"}, {}, options);
  } else if (options.solver == Solver::kFiniteDifference) {
    options.solver.reset();  // The order says so.
  }
  // The result is the kernel, on the device that it came from.
  copy_fields({"normalize", "device", "threads"}, {}, options);
  QStringList words;
  for (const std::string& word : option_words(options)) {
    words.append(QString::fromStdString(word).simplified());
  }
  return words;
}

/// By its bare name if the shell would find it.
QString program_word() {
  const QString name = QStringLiteral("sigscope-cli");
  const QString beside = QStandardPaths::findExecutable(name, {QCoreApplication::applicationDirPath()});
  return beside.isEmpty() || !QStandardPaths::findExecutable(name).isEmpty() ? name : beside;
}

}  // namespace

QString command_line_for(const Frame& frame) {
  QStringList words = QStringList{program_word(), "kernel"} + input_words(frame.request.state) +
                      words_for(frame.model.options) +
                      QStringList{"--device", QString::fromUtf8(name_of(frame.result->summary.device))};
  std::ranges::transform(words, words.begin(), shell_word);
  return words.join(' ');
}

}  // namespace sigscope::ui
