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

}  // namespace sigscope::ui
