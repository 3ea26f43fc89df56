#include "ui/model/importing.hpp"

#include <QFileInfo>
#include <QRegularExpression>
#include <algorithm>

#include "ui/model/document_file.hpp"

namespace sigscope::ui {
namespace {

QString first_lines_of(std::string_view contents) {
  constexpr std::size_t kMostBytes = 1 << 20;
  constexpr qsizetype kMostLines = 200;
  constexpr qsizetype kLongestLine = 300;
  const std::string_view start = contents.substr(0, kMostBytes);
  if (start.find('\0') != std::string_view::npos) {
    return {};
  }
  QStringList lines = QString::fromUtf8(QByteArrayView(start)).split(QRegularExpression("\r\n|\r|\n"));
  lines.resize(std::min(lines.size() - (lines.last().isEmpty() ? 1 : 0), kMostLines));
  for (int number = 0; QString & line : lines) {
    line = QStringLiteral("%1 │ ").arg(++number, 3) + line.left(kLongestLine) +
           (line.size() > kLongestLine ? "…" : "");
  }
  return lines.join('\n');
}

std::vector<std::string> columns_with(const std::vector<ColumnRole>& roles, ColumnRole role) {
  std::vector<std::string> numbers;
  for (std::size_t column = 0; column < roles.size(); ++column) {
    if (roles[column] == role) {
      numbers.push_back('#' + std::to_string(column + 1));
    }
  }
  return numbers;
}

}  // namespace

QString Source::name() const {
  return file.isEmpty() ? QObject::tr("clipboard") : QFileInfo(file).fileName();
}

Import import_from(Source source, const Progress& progress) {
  std::string contents = source.contents ? *source.contents : read_file(native_path(source.file), progress);
  if (!source.contents && !QFileInfo(source.file).isFile()) {
    source.contents = std::make_shared<const std::string>(contents);
  }
  Import read{.source = std::make_shared<const Source>(source), .first_lines = first_lines_of(contents)};
  auto [result, failure] =
      inspect_paths(std::move(contents), source.name().toStdString(), source.options, progress);
  read.findings = std::move(result.findings);
  read.failure = std::move(failure);
  for (const std::string& note : result.notes) {
    read.notes.append(QString::fromStdString(note));
  }
  try {
    PathSet paths = source.cut ? source.cut(std::move(result.paths)) : std::move(result.paths);
    for (Path& path : paths) {
      read.paths.push_back(std::make_shared<const Path>(std::move(path)));
    }
  } catch (const Error& error) {
    read.failure = error;
  }
  return read;
}

ReadOptions with_column_role(ReadOptions options, const Findings& findings, std::size_t column,
                             ColumnRole role) {
  std::vector<ColumnRole> roles(findings.columns.size());
  std::ranges::transform(findings.columns, roles.begin(), &Findings::Column::role);
  const bool is_shared = role == ColumnRole::kChannel || role == ColumnRole::kUnused;
  if (!is_shared) {
    std::ranges::replace(roles, role, ColumnRole::kUnused);
  }
  roles.at(column) = role;
  const auto first_with = [&](ColumnRole wanted) {
    const std::vector<std::string> numbers = columns_with(roles, wanted);
    return numbers.empty() ? "0" : numbers.front();
  };
  const FileFormat format = findings.guesses.format.value_or(FileFormat::kTable);
  if (format == FileFormat::kTable || format == FileFormat::kNpz) {
    options.time_column = first_with(ColumnRole::kTime);
    options.label_column = first_with(ColumnRole::kLabel);
  }
  if (format == FileFormat::kTable) {
    options.id_column = first_with(ColumnRole::kPathName);
    options.wide = findings.guesses.wide;
  }
  std::vector<std::string>& kept = format == FileFormat::kNpz ? options.arrays : options.columns;
  if (is_shared || !kept.empty()) {
    kept = columns_with(roles, ColumnRole::kChannel);
  }
  return options;
}

ReadOptions without_column_roles(ReadOptions options) {
  options.columns = options.arrays = {};
  options.time_column = options.id_column = options.label_column = std::nullopt;
  return options;
}

}  // namespace sigscope::ui
