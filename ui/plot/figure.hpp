#pragma once

#include <QByteArray>
#include <QImage>
#include <QString>

class QWidget;

namespace sigscope::ui {

/// The plots inside a widget, as they are laid out there but on white. A PNG has three pixels to each on the
/// screen; SVG and PDF keep lines and text as such, and a heatmap as a lossless image.
class Figure {
 public:
  /// `file`'s suffix chooses the format.
  Figure(QWidget& holder, QString file);

  /// May be called on any thread. Whole or not at all; throws `Error`, also for a suffix that is none of
  /// these.
  void write() const;

 private:
  QString file_;
  QImage image_;
  QByteArray bytes_;
};

}  // namespace sigscope::ui
