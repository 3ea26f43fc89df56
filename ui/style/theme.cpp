#include "ui/style/theme.hpp"

#include <QApplication>
#include <QHBoxLayout>
#include <QLabel>
#include <QPainter>
#include <QPalette>
#include <QSvgRenderer>
#include <QToolButton>

namespace sigscope::ui {
namespace {

constexpr const char* kStyleSheet = R"(
  QToolBar { border: none; border-bottom: 1px solid #d5dae2; padding: 4px 6px; spacing: 2px; }
  QToolBar::separator { background: #d5dae2; width: 1px; margin: 5px 7px; }
  QToolButton { border: 1px solid transparent; border-radius: 4px; padding: 3px 5px; }
  QToolButton:hover { background: #e6eaf0; }
  QToolButton:checked, QToolButton:pressed { background: #dbe6fa; border-color: #a9c2ee; }
  QToolButton[popupMode="2"] { padding-right: 15px; }
  QToolButton::menu-indicator { subcontrol-position: right center; right: 3px; }
  QMainWindow::separator, QSplitter::handle { background: #d5dae2; width: 1px; height: 1px; }
  QListView, QScrollArea { border: none; background: transparent; }
  QListView::item { padding: 4px 2px; border-radius: 4px; }
  QListView::item:selected { background: #dbe6fa; color: #1d2433; }
  QStatusBar { border-top: 1px solid #d5dae2; color: #5f697a; }
  QStatusBar::item { border: none; }
  QLabel[style="faint"] { color: #5f697a; }
  QLabel[style="heading"] { font-weight: 600; }
  QLabel[style="figure"] { font-size: 17pt; }
  QLabel[style="figure"]:disabled { color: #a3abb8; }
  QFrame[severity] { border-radius: 4px; }
  QFrame[severity="note"] { background: #e9edf3; }
  QFrame[severity="warning"] { background: #fdf0cf; }
  QFrame[severity="error"] { background: #fbdcda; }
)";

QPixmap rendered(const QString& name, int side) {
  QPixmap pixmap(side, side);
  pixmap.fill(Qt::transparent);
  QPainter painter(&pixmap);
  QSvgRenderer(QStringLiteral(":/icons/%1.svg").arg(name)).render(&painter);
  return pixmap;
}

}  // namespace

void apply_theme() {
  QApplication::setStyle(QStringLiteral("Fusion"));
  QPalette palette(QColor(0xf8, 0xf9, 0xfb), QColor(0xf5, 0xf6, 0xf9));
  for (const QPalette::ColorRole role : {QPalette::WindowText, QPalette::Text, QPalette::ButtonText}) {
    palette.setColor(role, kInk);
    palette.setColor(QPalette::Disabled, role, QColor(0x8d, 0x96, 0xa5));
  }
  palette.setColor(QPalette::Highlight, QColor(0x55, 0x6b, 0x92));
  palette.setColor(QPalette::HighlightedText, Qt::white);
  QApplication::setPalette(palette);
  qApp->setStyleSheet(QString::fromLatin1(kStyleSheet));
  QApplication::setWindowIcon(rendered(QStringLiteral("sigscope"), 128));
}

QIcon icon_named(const QString& name, const QColor& colour) {
  QIcon icon;
  for (const int side : {18, 27, 36, 54}) {
    QPixmap pixmap = rendered(name, side);
    QPainter painter(&pixmap);
    painter.setCompositionMode(QPainter::CompositionMode_SourceIn);
    painter.fillRect(pixmap.rect(), colour);
    painter.end();
    icon.addPixmap(pixmap);
  }
  return icon;
}

QLabel* plain_label(const QString& text, const char* style) {
  auto* label = new QLabel;
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setProperty("style", QString::fromLatin1(style));
  return label;
}

QHBoxLayout* heading_row(const QString& title) {
  constexpr int kHeight = 28;
  auto* row = new QHBoxLayout;
  row->addWidget(plain_label(title, "heading"));
  row->addStrut(kHeight);
  row->addStretch();
  return row;
}

QToolButton* icon_button(const QString& name, const QString& description) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setIcon(icon_named(name));
  button->setToolTip(description);
  button->setAccessibleName(description);
  return button;
}

void lay_out_view(QWidget& panel, QHBoxLayout* heading, QWidget* view) {
  panel.setBackgroundRole(QPalette::Base);
  panel.setAutoFillBackground(true);
  heading->setContentsMargins(12, 6, 8, 0);
  heading->setSpacing(6);
  auto* column = new QVBoxLayout(&panel);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addLayout(heading);
  column->addWidget(view, 1);
}

QString number_text(double value, int digits) {
  return QString::number(value, 'g', digits);
}

}  // namespace sigscope::ui
