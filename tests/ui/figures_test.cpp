#include <qcustomplot.h>

#include <QBitmap>
#include <QDoubleSpinBox>
#include <QFontComboBox>
#include <QLineEdit>
#include <QXmlStreamReader>

#include "support/files.hpp"
#include "ui/figure/figure_preview.hpp"
#include "ui/window_driver.hpp"

namespace sigscope::test {
namespace {

constexpr int kFigurePatience = 60'000;

void open_figure(WindowDriver& driver, const QString& subject) {
  driver.choose("export_" + subject + "_figure");
  QTRY_VERIFY_WITH_TIMEOUT(driver.find("save_figure")->isEnabled(), kFigurePatience);
}

void save_figure(WindowDriver& driver, const QString& file) {
  QTRY_VERIFY_WITH_TIMEOUT(driver.find("save_figure")->isEnabled(), kFigurePatience);
  driver.click(driver.find("save_figure"));
  driver.answer_dialog(file);
  QTRY_VERIFY_WITH_TIMEOUT(QFile::exists(file), kFigurePatience);
  driver.settle();
}

int pixels_in(const QImage& image, const QColor& colour) {
  const QImage plain = image.convertToFormat(QImage::Format_RGB32);
  const auto* pixels = reinterpret_cast<const QRgb*>(plain.constBits());
  return static_cast<int>(std::count(pixels, pixels + plain.sizeInBytes() / 4, colour.rgb()));
}

/// The width of the white in the preview, over its height.
double aspect_of_sheet(const WindowDriver& driver) {
  const QImage picture = driver.find("figure_preview")->grab().toImage();
  const QImage white = picture.createMaskFromColor(qRgb(255, 255, 255), Qt::MaskOutColor);
  const QRect sheet = QRegion(QBitmap::fromImage(white)).boundingRect();
  return static_cast<double>(sheet.width()) / sheet.height();
}

/// An SVG file, which must be well formed.
struct Svg {
  QXmlStreamAttributes root;
  QMap<QString, QXmlStreamAttributes> texts;
  QList<QImage> images;
  qsizetype line_points = 0;

  explicit Svg(const QString& file) {
    QXmlStreamReader reader(contents_of(file));
    while (!reader.atEnd()) {
      if (reader.readNext() == QXmlStreamReader::StartElement) {
        take_element(reader);
      }
    }
    QVERIFY2(!reader.hasError(), qPrintable(reader.errorString()));
  }

  void take_element(QXmlStreamReader& reader) {
    const QXmlStreamAttributes attributes = reader.attributes();
    if (reader.name() == u"svg") {
      root = attributes;
    } else if (reader.name() == u"text") {
      texts.insert(reader.readElementText(), attributes);
    } else if (reader.name() == u"polyline") {
      line_points += attributes.value("points").count(u',');
    } else if (reader.name() == u"image") {
      const QString data = attributes.value("xlink:href").toString().section("base64,", 1);
      images.append(QImage::fromData(QByteArray::fromBase64(data.toLatin1())));
    }
  }

  [[nodiscard]] QString words() const { return texts.keys().join('\n'); }
  /// As printed.
  [[nodiscard]] double points_of(const QString& text) const {
    const double millimetres_per_unit =
        root.value("width").chopped(2).toDouble() / root.value("viewBox").split(u' ').at(2).toDouble();
    return texts.value(text).value("font-size").toDouble() * millimetres_per_unit * 72 / 25.4;
  }
};

}  // namespace

class FiguresTest : public QObject {
  Q_OBJECT

 private slots:
  static void initTestCase_data() { add_device_rows(); }
  static void init() { SKIP_WITHOUT_DEVICE(); }

  static void every_format_has_the_size_that_was_typed() {
    const Folder folder;
    WindowDriver driver;
    open_figure(driver, "heatmap");
    driver.type_into("figure_width", "127");
    driver.type_into("figure_height", "76.2");
    driver.type_into("figure_dpi", "200");
    driver.type_into("figure_points", "7");
    save_figure(driver, folder.filePath("a.png"));
    driver.export_to("heatmap_figure", folder.filePath("a.svg"));
    driver.export_to("heatmap_figure", folder.filePath("a.pdf"));

    const QImage png(folder.filePath("a.png"));
    QCOMPARE(png.size(), QSize(1000, 600));
    QCOMPARE(png.dotsPerMeterX(), 7874);
    QCOMPARE(png.dotsPerMeterY(), 7874);
    const Svg svg(folder.filePath("a.svg"));
    QCOMPARE(svg.root.value("width").toString(), "127mm");
    QCOMPARE(svg.root.value("height").toString(), "76.2mm");
    VERIFY_CLOSE(svg.points_of("points along X"), 7.0, 1e-3);
    VERIFY_CONTAINS(QString::fromLatin1(contents_of(folder.filePath("a.pdf"))),
                    "/MediaBox [0 0 360.000000 216.000000]");
  }

  static void the_heatmap_is_lossless_on_white_and_solved_at_the_figures_resolution() {
    const Folder folder;
    ui::DocumentState state = ui::opening_state();
    state.options.order_x = state.options.order_y = 3;
    WindowDriver driver(state);
    driver.choose("dark_theme");
    const QColor corner = driver.colour_at("heatmap", {58, 78});
    const QImage on_screen = driver.picture_of("heatmap");
    QVERIFY(driver.frame().whole.values->rows.step > 1);
    open_figure(driver, "heatmap");
    QCOMPARE(driver.frame().whole.values->rows.step, 1);
    save_figure(driver, folder.filePath("a.png"));
    driver.export_to("heatmap_figure", folder.filePath("a.svg"));
    driver.export_to("heatmap_figure", folder.filePath("a.pdf"));

    const QImage png(folder.filePath("a.png"));
    QCOMPARE(png.pixelColor(1, 1), QColor(Qt::white));
    QVERIFY(pixels_in(png, corner) > 20);
    QVERIFY(pixels_in(Svg(folder.filePath("a.svg")).images.value(0), corner) > 20);
    const QByteArray pdf = contents_of(folder.filePath("a.pdf"));
    QVERIFY(pdf.startsWith("%PDF") && pdf.contains("/Subtype /Image") && !pdf.contains("DCTDecode"));
    QVERIFY(driver.picture_of("heatmap") == on_screen);
  }

  static void the_key_tells_two_stretches_of_one_series_apart() {
    Path series = path_of({{0, 0}, {1, 0.5}, {0.5, 1}, {0, 0.2}});
    series.name = "walk";
    series.times = {1, 2, 3, 4};
    WindowDriver driver(pair_of(series.slice(0, 2), series.slice(2, 2)));
    open_figure(driver, "pair");
    QCOMPARE(driver.find<QLineEdit>("figure_name_x")->placeholderText(), "walk 1..2");
    QCOMPARE(driver.find<QLineEdit>("figure_name_y")->placeholderText(), "walk 3..4");
  }

  static void paths_and_heatmap_stand_together_under_the_users_words() {
    const Folder folder;
    WindowDriver driver;
    driver.type_into("scale", "0.75");
    const QImage canvas = driver.picture_of("canvas");
    open_figure(driver, "pair");
    QCOMPARE(driver.find<QLineEdit>("figure_across_1")->placeholderText(), "points along Y");
    driver.type_into("figure_title", "Spiral & <circle>");
    driver.type_into("figure_name_y", "a ring");
    driver.type_into("figure_up_0", "north, km");
    driver.type_into("figure_across_1", "step of the circle");
    driver.pick("figure_family", driver.find<QComboBox>("figure_family")->count() - 1);
    const QString family = driver.find<QFontComboBox>("figure_family")->currentFont().family();
    save_figure(driver, folder.filePath("a.svg"));

    const Svg svg(folder.filePath("a.svg"));
    for (const char* text : {"Spiral & <circle>", "north, km", "step of the circle", "points along X", "(a)",
                             "(b)", "X: spiral", "Y: a ring"}) {
      QVERIFY2(svg.texts.contains(text), text);
    }
    QVERIFY(!svg.texts.contains("points along Y"));
    for (const QXmlStreamAttributes& text : svg.texts) {
      QCOMPARE(text.value("font-family").toString(), family);
    }
    VERIFY_CONTAINS(svg.words(), "Signature kernel " + QString::number(driver.expected().kernel, 'g', 4));
    VERIFY_CONTAINS(svg.words(), "Settings: scale 0.75.");
    QVERIFY(driver.picture_of("canvas") == canvas);
    QCOMPARE(driver.find<QCustomPlot>("heatmap")->xAxis->label(), "points along Y");

    open_figure(driver, "pair");
    driver.click(driver.find("figure_arrows"));
    driver.click(driver.find("figure_key"));
    driver.click(driver.find("figure_caption"));
    save_figure(driver, folder.filePath("b.svg"));
    const QString plain = Svg(folder.filePath("b.svg")).words();
    QVERIFY(plain.contains("north, km") && !plain.contains("X: spiral") && !plain.contains("Signature"));
    QVERIFY(svg.words().contains("gradient") && !plain.contains("gradient"));
  }

  static void the_preview_follows_each_choice() {
    WindowDriver driver;
    open_figure(driver, "canvas");
    driver.settle_studies();
    QTRY_VERIFY(std::abs(aspect_of_sheet(driver) - 1.2) < 0.02);
    driver.type_into("figure_width", "50");
    QTRY_VERIFY(std::abs(aspect_of_sheet(driver) - 0.5) < 0.02);
    QTRY_VERIFY(driver.text_of("figure_status").contains("591 × 1181 pixels"));

    driver.type_into("figure_points", "24");
    QTRY_VERIFY(driver.text_of("figure_status").contains("no room"));
    QVERIFY(!driver.find("save_figure")->isEnabled() && !driver.find<ui::FigurePreview>()->figure());
    driver.type_into("figure_points", "6");
    QTRY_VERIFY(driver.find("save_figure")->isEnabled());
  }

  static void choices_outlast_the_window_and_sizes_are_each_figures_own() {
    const Home home;
    const Folder folder;
    {
      WindowDriver driver;
      open_figure(driver, "canvas");
      driver.type_into("figure_width", "85");
      driver.type_into("figure_dpi", "600");
      driver.type_into("figure_title", "Of these paths only");
      save_figure(driver, folder.filePath("a.pdf"));
    }
    WindowDriver driver;
    open_figure(driver, "canvas");
    QCOMPARE(driver.find<QDoubleSpinBox>("figure_width")->value(), 85);
    QCOMPARE(driver.find<QLineEdit>("figure_title")->text(), "");
    driver.press_button("Close");
    open_figure(driver, "pair");
    QCOMPARE(driver.find<QDoubleSpinBox>("figure_width")->value(), 180);
    QCOMPARE(driver.find<QDoubleSpinBox>("figure_dpi")->value(), 600);
    driver.click(driver.find("save_figure"));
    driver.answer_dialog(folder.filePath("b"));
    QTRY_VERIFY(QFile::exists(folder.filePath("b.pdf")));
  }

  static void any_panel_with_plots_has_a_figure() {
    const Folder folder;
    WindowDriver driver;
    for (const QString panel : {"canvas", "profiles", "convergence", "channels"}) {
      open_figure(driver, panel);
      save_figure(driver, folder.filePath(panel + ".svg"));
      QVERIFY(driver.find(panel + "_panel")->isVisible());
      QVERIFY2(Svg(folder.filePath(panel + ".svg")).line_points > 60, qPrintable(panel));
    }
    driver.choose("export_fit_figure");
    VERIFY_CONTAINS(driver.dismiss_message(), "The Fit panel has not been run");
    driver.export_to("heatmap_figure", folder.filePath("a.jpg"));
    VERIFY_CONTAINS(driver.dismiss_message(), "must end in .png, .svg or .pdf");
  }

  static void a_maximised_heatmap_leaves_the_canvas_in_the_figure() {
    const Folder folder;
    WindowDriver driver;
    driver.hover("heatmap", {30, 40});
    driver.press_key(Qt::Key_M);
    QVERIFY(!driver.find("canvas")->isVisible());
    driver.export_to("pair_figure", folder.filePath("a.png"));
    const QImage png(folder.filePath("a.png"));
    QVERIFY(pixels_in(png.copy(0, 0, png.width() / 3, png.height() / 2), ui::theme().y) > 500);
  }

  static void a_figure_that_is_out_of_date_cannot_be_saved() {
    WindowDriver driver;
    ui::DocumentState endless = driver.state();
    endless.options.order_x = endless.options.order_y = 16;
    driver.bench().document.edit("Endless", endless);
    driver.find<QAction>("export_heatmap_figure")->trigger();
    QTRY_VERIFY(driver.text_of("figure_status").contains("out of date"));
    QVERIFY(!driver.find("save_figure")->isEnabled());
    driver.bench().document.history().undo();
    QTRY_VERIFY_WITH_TIMEOUT(driver.find("save_figure")->isEnabled(), kFigurePatience);
  }

  static void long_paths_keep_their_lines() {
    const Folder folder;
    WindowDriver driver(pair_of(random_walk(6000, 2, 1), random_walk(20, 2, 2)));
    driver.choose("dark_theme");
    driver.export_to("canvas_figure", folder.filePath("long.svg"));
    const Svg svg(folder.filePath("long.svg"));
    QVERIFY(svg.line_points > 2000 && svg.images.isEmpty());
  }

  static void a_long_series_is_thinned_but_keeps_its_spike() {
    const Folder folder;
    Path series = random_walk(50'000, 1, 1, 1e-3);
    series.points(25'000) += 1;
    WindowDriver driver(pair_of(series, series.slice(0, 2)));
    const QPointF on_spike(25'000, series.points(25'000) - 0.5);
    QVERIFY(std::ranges::any_of(std::array{-100.0, 0.0, 100.0}, [&](double aside) {
      return driver.colour_at("canvas", on_spike + QPointF(aside, 0)).hsvSaturation() > 60;
    }));
    driver.export_to("pair_figure", folder.filePath("series.svg"));
    QVERIFY(Svg(folder.filePath("series.svg")).line_points < 6000);
  }
};

}  // namespace sigscope::test

QTEST_MAIN(sigscope::test::FiguresTest)
#include "figures_test.moc"
