#include "ui/window_driver.hpp"

#include <QTest>

#include "ui/canvas/canvas.hpp"
#include "ui/style/theme.hpp"

namespace sigscope::test {
namespace {

constexpr int kPatienceMilliseconds = 300'000;

ui::DocumentState themed_and_on_device(ui::DocumentState state) {
  QCoreApplication::setAttribute(Qt::AA_DontUseNativeDialogs);
  ui::apply_theme();
  state.options.device = current_device();
  return state;
}

}  // namespace

WindowDriver::WindowDriver(ui::DocumentState initial) : window_(themed_and_on_device(std::move(initial))) {
  window_.resize(1366, 768);
  window_.show();
  settle();
}

Model WindowDriver::model() {
  return fit_model(state().options, path(Role::kX), path(Role::kY));
}

PairResult WindowDriver::expected() {
  return solve_pair(path(Role::kX), path(Role::kY), model(), {true, GradientOf::kKernel});
}

QString WindowDriver::text_of(const QString& label) const {
  return find<QLabel>(label)->text();
}

QString WindowDriver::messages() const {
  QStringList texts;
  for (const QLabel* label : find("messages")->findChildren<QLabel*>()) {
    texts.append(label->text());
  }
  return texts.join('\n');
}

void WindowDriver::settle() {
  // Twice, since a frame can make the heatmap ask for another view.
  for (int round = 0; round < 2; ++round) {
    QCoreApplication::processEvents();
    QVERIFY(QTest::qWaitFor([&] { return window_.solver().is_current() && !window_.files().is_busy(); },
                            kPatienceMilliseconds));
  }
  QCoreApplication::processEvents();
  QCoreApplication::sendPostedEvents(nullptr, QEvent::DeferredDelete);
}

void WindowDriver::press_key(Qt::Key key, Qt::KeyboardModifiers modifiers) {
  window_.activateWindow();
  QVERIFY(QTest::qWaitForWindowActive(&window_));
  QTest::keyClick(window_.windowHandle(), key, modifiers);
  settle();
}

void WindowDriver::click(QWidget* widget) {
  QVERIFY(widget->isVisible());
  // Near the left, where a check box has its box.
  QTest::mouseClick(widget, Qt::LeftButton, {}, {8, widget->height() / 2});
  settle();
}

void WindowDriver::choose(const QString& action) {
  auto* chosen = find<QAction>(action);
  if (QWidget* button = find<QToolBar>()->widgetForAction(chosen)) {
    click(button);
    return;
  }
  auto* menu = qobject_cast<QMenu*>(chosen->parent());
  menu->popup(window_.pos());
  QTest::mouseClick(menu, Qt::LeftButton, {}, menu->actionGeometry(chosen).center());
  settle();
}

void WindowDriver::type_into(const QString& widget, const QString& text) {
  QTest::keyClick(find(widget), Qt::Key_A, Qt::ControlModifier);
  QTest::keyClicks(find(widget), text);
  QTest::keyClick(find(widget), Qt::Key_Return);
  settle();
}

void WindowDriver::answer_dialog(const QString& file) {
  auto* name = find<QFileDialog>()->findChild<QLineEdit*>("fileNameEdit");
  name->setText(file);
  QTest::keyClick(name, Qt::Key_Return);
  settle();
}

void WindowDriver::export_to(const QString& what, const QString& file) {
  choose("export_" + what);
  answer_dialog(file);
}

void WindowDriver::drop(const QStringList& files) {
  QList<QUrl> urls;
  for (const QString& file : files) {
    urls.append(QUrl::fromLocalFile(file));
  }
  QMimeData dropped;
  dropped.setUrls(urls);
  QDragEnterEvent enter(window_.rect().center(), Qt::CopyAction, &dropped, Qt::LeftButton, {});
  QDropEvent release(window_.rect().center(), Qt::CopyAction, &dropped, Qt::LeftButton, {});
  QCoreApplication::sendEvent(window_.windowHandle(), &enter);
  QCoreApplication::sendEvent(window_.windowHandle(), &release);
  settle();
}

QString WindowDriver::dismiss_message() {
  QString text = find<QMessageBox>()->text();
  click(find<QMessageBox>()->button(QMessageBox::Ok));
  return text;
}

QPoint WindowDriver::pixel_of(const QString& plot, const QPointF& place) const {
  const auto* widget = static_cast<const ui::Plot*>(find<QCustomPlot>(plot));
  return widget->mapTo(&window_, widget->pixel_of(place).toPoint());
}

void WindowDriver::click_at(const QString& plot, const QPointF& place, Qt::MouseButton button) {
  QTest::mouseClick(window_.windowHandle(), button, {}, pixel_of(plot, place));
  settle();
}

void WindowDriver::double_click_at(const QString& plot, const QPointF& place) {
  QTest::mouseDClick(window_.windowHandle(), Qt::LeftButton, {}, pixel_of(plot, place));
  settle();
}

void WindowDriver::drag(const QString& plot, const QList<QPointF>& places) {
  QList<QPoint> pixels;
  for (const QPointF& place : places) {
    pixels.append(pixel_of(plot, place));
  }
  QTest::mousePress(window_.windowHandle(), Qt::LeftButton, {}, pixels.first());
  for (const QPoint& pixel : pixels) {
    QTest::mouseMove(window_.windowHandle(), pixel);
  }
  QTest::mouseRelease(window_.windowHandle(), Qt::LeftButton, {}, pixels.last());
  settle();
}

void WindowDriver::hover(const QString& plot, const QPointF& place) {
  QTest::mouseMove(window_.windowHandle(), pixel_of(plot, place));
  settle();
}

void WindowDriver::scroll(const QString& plot, const QPointF& place, int notches) {
  const QPoint pixel = pixel_of(plot, place);
  QWheelEvent event(pixel, window_.mapToGlobal(pixel), {}, {0, 120 * notches}, {}, {}, Qt::NoScrollPhase,
                    false);
  QCoreApplication::sendEvent(window_.windowHandle(), &event);
  settle();
}

QColor WindowDriver::colour_at(const QString& plot, const QPointF& place) {
  return window_.grab(QRect(pixel_of(plot, place), QSize(1, 1))).toImage().pixelColor(0, 0);
}

std::optional<ui::ByRole<double>> WindowDriver::canvas_marks() const {
  return static_cast<const ui::Canvas*>(find<QCustomPlot>("canvas"))->marks();
}

void WindowDriver::screenshot(const QString& name) {
  if (const QString folder = qEnvironmentVariable("SIGSCOPE_SCREENSHOTS"); !folder.isEmpty()) {
    QVERIFY(window_.grab().save(QStringLiteral("%1/%2-%3.png")
                                    .arg(folder, name, current_device() == Device::kCuda ? "cuda" : "cpu")));
  }
}

}  // namespace sigscope::test
