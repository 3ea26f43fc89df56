#include "ui/plot/figure.hpp"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "sigscope/error.hpp"
#include "sigscope/output.hpp"
#include "ui/model/document_file.hpp"
#include "ui/plot/plot.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {
namespace {

/// A line for each role, in its colour.
void paint_key(QPainter& painter, const ByRole<QString>& names, QRect line) {
  painter.setFont(QApplication::font());
  for (const Role role : kRoles) {
    painter.setPen(colour_of(role));
    painter.drawText(line, Qt::AlignVCenter,
                     painter.fontMetrics().elidedText(letter_of(role) + ": " + names[role], Qt::ElideMiddle,
                                                      line.width()));
    line.translate(0, line.height());
  }
}

}  // namespace

Figure::Figure(QWidget& holder, const std::optional<ByRole<QString>>& names)
    : title_(holder.windowTitle()), resolution_(holder.logicalDpiY()) {
  QList<QCustomPlot*> plots = holder.findChildren<QCustomPlot*>();
  plots.removeIf([&](const QCustomPlot* plot) { return !plot->isVisibleTo(&holder); });
  QRect bounds;
  for (const QCustomPlot* plot : plots) {
    bounds |= QRect(plot->mapTo(&holder, QPoint()), plot->size());
  }
  constexpr int kKeyMargin = 8;
  const int line = holder.fontMetrics().height();
  size_ = bounds.size() + QSize(0, names ? 2 * line + kKeyMargin : 0);
  const auto paint_plots = [&](QPaintDevice& device) {
    QCPPainter painter(&device);
    painter.setModes(QCPPainter::pmNonCosmetic | QCPPainter::pmNoCaching | QCPPainter::pmVectorized);
    for (QCustomPlot* plot : plots) {
      painter.save();
      painter.translate(plot->mapTo(&holder, QPoint()) - bounds.topLeft());
      static_cast<Plot*>(plot)->paint_onto(painter);
      painter.restore();
    }
    if (names) {
      paint_key(painter, *names, {kKeyMargin, bounds.height(), bounds.width() - 2 * kKeyMargin, line});
    }
  };
  paint_in_light_theme([&] { recording_ = record(holder, paint_plots); });
}

void Figure::paint(QPaintDevice& device) const {
  QPainter painter(&device);
  painter.setRenderHint(QPainter::LosslessImageRendering);
  painter.fillRect(QRect({}, size_), Qt::white);
  for (const auto& step : recording_) {
    step(painter);
  }
}

QByteArray Figure::encoded(const QString& suffix) const {
  constexpr int kPngScale = 3;
  QBuffer buffer;
  buffer.open(QIODevice::WriteOnly);
  if (suffix == "png") {
    QImage image(kPngScale * size_, QImage::Format_RGB32);
    image.setDevicePixelRatio(kPngScale);
    paint(image);
    image.save(&buffer, "PNG");
  } else if (suffix == "svg") {
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(resolution_);
    generator.setSize(size_);
    generator.setViewBox(QRect({}, size_));
    generator.setTitle(title_);
    paint(generator);
  } else if (suffix == "pdf") {
    QPdfWriter writer(&buffer);
    writer.setResolution(resolution_);
    writer.setPageSize(QPageSize(QSizeF(size_) / resolution_, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    writer.setTitle(title_);
    paint(writer);
  } else {
    throw Error(ErrorKind::kInvalidOption, "the name of a figure must end in .png, .svg or .pdf");
  }
  return buffer.data();
}

void Figure::write(const QString& file) const {
  const QByteArray bytes = encoded(QFileInfo(file).suffix().toLower());
  Output output(native_path(file));
  output.write({bytes.constData(), static_cast<std::size_t>(bytes.size())});
  output.commit();
}

}  // namespace sigscope::ui
