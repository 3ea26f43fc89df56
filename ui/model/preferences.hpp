// What is kept for the user between runs, under $XDG_CONFIG_HOME and $XDG_DATA_HOME.
#pragma once

#include <QDir>
#include <QSettings>
#include <QStandardPaths>

namespace sigscope::ui {

inline QSettings preferences() {
  return {QStandardPaths::writableLocation(QStandardPaths::GenericConfigLocation) + "/sigscope/sigscope.ini",
          QSettings::IniFormat};
}

/// Made if it is missing.
inline QDir data_folder(const QString& name) {
  const QDir folder(QStandardPaths::writableLocation(QStandardPaths::GenericDataLocation) + "/sigscope/" +
                    name);
  folder.mkpath(QStringLiteral("."));
  return folder;
}

inline void add_recent_files(const QStringList& files) {
  constexpr qsizetype kMostRecent = 10;
  QStringList recent = files + preferences().value("recent").toStringList();
  recent.removeDuplicates();
  preferences().setValue("recent", QStringList(recent.mid(0, kMostRecent)));
}

}  // namespace sigscope::ui
