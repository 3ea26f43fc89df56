#include "ui/plot/figure.hpp"

#include <QBuffer>
#include <QFileInfo>
#include <QPdfWriter>
#include <QSvgGenerator>

#include "sigscope/error.hpp"
#include "sigscope/output.hpp"
#include "ui/plot/plot.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::ui {
namespace {

constexpr int kPngScale = 3;

struct Sheet {
  QWidget& holder;
  std::vector<Plot*> plots{};
  QRect bounds{};

  explicit Sheet(QWidget& widget) : holder(widget) {
    for (QCustomPlot* plot : holder.findChildren<QCustomPlot*>()) {
      plots.push_back(static_cast<Plot*>(plot));
      bounds |= QRect(plot->mapTo(&holder, QPoint()), plot->size());
    }
  }

  void paint(QPaintDevice& device, bool is_vector) const {
    QCPPainter painter(&device);
    painter.setMode(QCPPainter::pmNonCosmetic);
 painter.setMode(QCPPainter::pmNoCaching);
    painter.setMode(QCPPainter::pmVectorized, is_vector);
    painter.setRenderHint(QPainter::LosslessImageRendering);
    paint_in_light_theme([&] {
      painter.fillRect(QRect({}, bounds.size()), theme().paper);
      for (Plot* plot : plots) {
        painter.save();
        painter.translate(plot->mapTo(&holder, QPoint()) - bounds.topLeft());
        plot->paint_onto(painter);
        painter.restore();
      }
    });
  }
};

}  // namespace

Figure::Figure(QWidget& holder, QString file) : file_(std::move(file)) {
  const Sheet sheet(holder);
  const QSize size = sheet.bounds.size();
  // The screen's, so that text takes the room that was left for it.
  const int resolution = holder.logicalDpiY();
  const QString suffix = QFileInfo(file_).suffix().toLower();
  QBuffer buffer(&bytes_);
  buffer.open(QIODevice::WriteOnly);
  if (suffix == "png") {
    image_ = QImage(kPngScale * size, QImage::Format_RGB32);
    image_.setDevicePixelRatio(kPngScale);
    sheet.paint(image_, false);
  } else if (suffix == "svg") {
    QSvgGenerator generator;
    generator.setOutputDevice(&buffer);
    generator.setResolution(resolution);
    generator.setSize(size);
    generator.setViewBox(QRect({}, size));
    generator.setTitle(holder.windowTitle());
    sheet.paint(generator, true);
  } else if (suffix == "pdf") {
    QPdfWriter writer(&buffer);
    writer.setResolution(resolution);
    writer.setPageSize(QPageSize(QSizeF(size) / resolution, QPageSize::Inch, {}, QPageSize::ExactMatch));
    writer.setPageMargins({});
    writer.setTitle(holder.windowTitle());
    sheet.paint(writer, true);
  }
}

void Figure::write() const {
  QByteArray bytes = bytes_;
  if (!image_.isNull()) {
    QBuffer buffer(&bytes);
    image_.save(&buffer, "PNG");
  }
  if (bytes.isEmpty()) {
    throw Error(ErrorKind::kInvalidOption, "the name of a figure must end in .png, .svg or .pdf");
  }
  Output output(QFile::encodeName(file_).toStdString());
  output.write({bytes.constData(), static_cast<std::size_t>(bytes.size())});
  output.commit();
}

}  // namespace sigscope::ui
