#pragma once

#include <QObject>
#include <array>

#include "ui/model/pair/frame.hpp"

namespace sigscope::ui {

struct LayerText {
  QString title;
  QString symbol;  ///< Names an entry, as in k[3, 4].
  QString help;
};

inline LayerText text_of(LayerKind layer) {
  const std::array texts{
      LayerText{"k_grid", "k", QObject::tr("The kernel of X up to each row and Y up to each column")},
      LayerText{QObject::tr("Gram"), "gram",
                QObject::tr("How alike each segment of X is to each segment of Y")},
      LayerText{QObject::tr("Sensitivity"), "dk/dgram",
                QObject::tr("How much the kernel changes with each entry of the gram")},
      LayerText{QObject::tr("Similarity"), "similarity",
                QObject::tr("The similarity of X up to each row and Y up to each column")},
      LayerText{QObject::tr("Error"), "error",
                QObject::tr("k_grid less a far more accurate solution by the series")},
      LayerText{QObject::tr("Difference"), "k - pinned",
                QObject::tr("k_grid less that of the pinned result")},
      LayerText{QObject::tr("Formula"), "formula", QObject::tr("Your own expression over the other layers")}};
  return texts.at(static_cast<std::size_t>(layer));
}

inline LayerText text_of_level(int level) {
  QString subscript = QString::number(level);
  for (QChar& digit : subscript) {
    digit = QChar(u'₀' + digit.digitValue());
  }
  return {QObject::tr("Level %1").arg(level), 'k' + subscript,
          QObject::tr("Level %1 alone, of X up to each row and Y up to each column").arg(level)};
}

inline LayerText text_of(const Sight& sight) {
  return sight.level ? text_of_level(*sight.level) : text_of(sight.layer);
}

}  // namespace sigscope::ui
