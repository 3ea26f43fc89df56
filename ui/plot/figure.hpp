#pragma once

#include <QSize>
#include <QString>
#include <optional>

#include "ui/model/role.hpp"
#include "ui/plot/recording.hpp"

class QWidget;

namespace sigscope::ui {

/// The plots inside a widget, as they are laid out there but on white. A PNG has three pixels to each on the
/// screen; SVG and PDF keep lines and text as such, and a heatmap as a lossless image.
class Figure {
 public:
  /// `names` are those of X and Y, for a key under the plots.
  explicit Figure(QWidget& holder, const std::optional<ByRole<QString>>& names = {});

  /// In the format that the suffix names; whole or not at all, and on any thread. Throws `Error`.
  void write(const QString& file) const;

 private:
  void paint(QPaintDevice& device) const;
  [[nodiscard]] QByteArray encoded(const QString& suffix) const;

  QString title_;
  int resolution_;  ///< The screen's, so that text takes the room that was left for it.
  QSize size_;
  Recording recording_;
};

}  // namespace sigscope::ui
