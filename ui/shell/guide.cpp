#include "ui/shell/guide.hpp"

#include <QApplication>
#include <QDialog>
#include <QMessageBox>
#include <QScreen>
#include <QTextBrowser>
#include <QVBoxLayout>

#include "ui/style/dialogs.hpp"

namespace sigscope::ui {
namespace {

QDialog* make_guide(QWidget& window) {
  auto* page = new QTextBrowser;
  page->setAccessibleName(QObject::tr("Guide"));
  page->setFrameShape(QFrame::NoFrame);
  page->document()->setDocumentMargin(20);
  page->setSource(QUrl(QStringLiteral("qrc:/guide.html")));
  auto* dialog = new QDialog(&window);
  dialog->setObjectName(QStringLiteral("guide_page"));
  dialog->setWindowTitle(QObject::tr("What the Grid Means"));
  auto* layout = new QVBoxLayout(dialog);
  layout->setContentsMargins({});
  layout->addWidget(page);
  dialog->resize(QSize(860, 580).boundedTo(0.92 * window.screen()->availableSize()));
  return dialog;
}

}  // namespace

void show_guide(QWidget& window) {
  auto* dialog = window.findChild<QDialog*>(QStringLiteral("guide_page"));
  dialog = dialog != nullptr ? dialog : make_guide(window);
  dialog->show();
  dialog->raise();
}

void show_about(QWidget& window) {
  const QString text = QObject::tr(
      "SigScope %1, a workbench for signature kernels.\n\nThe source is under the MIT licence. This program "
      "links "
      "QCustomPlot, and so is under the GNU GPL, version 3 or later.\n\nColour maps: viridis and magma by "
      "van der Walt, "
      "Smith and Firing; cividis by Nuñez, Anderton and Renslow; blue–red by Cynthia Brewer; Berlin by Fabio "
      "Crameri.");
  ask(window, QObject::tr("About SigScope"), text.arg(SIGSCOPE_VERSION), QMessageBox::Ok,
      [](QMessageBox::StandardButton) {})
      ->setIconPixmap(QApplication::windowIcon().pixmap(64));
}

}  // namespace sigscope::ui
