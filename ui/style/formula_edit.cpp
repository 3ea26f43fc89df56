#include "ui/style/formula_edit.hpp"

#include <QFontDatabase>
#include <QKeyEvent>
#include <QLabel>
#include <QPlainTextEdit>
#include <QVBoxLayout>
#include <utility>

#include "sigscope/formula.hpp"
#include "ui/style/theme.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {
namespace {

constexpr int kPauseMilliseconds = 400;

/// What is missing at the end is marked on the last character.
QTextEdit::ExtraSelection mark_of(const FormulaError& error, QTextDocument& text) {
  const int size = text.characterCount() - 1;
  const int from = std::max(std::min(static_cast<int>(error.position()), size - 1), 0);
  QTextEdit::ExtraSelection mark{QTextCursor(&text), {}};
  mark.cursor.setPosition(from);
  mark.cursor.setPosition(std::min(from + std::max(static_cast<int>(error.length()), 1), size),
                          QTextCursor::KeepAnchor);
  mark.format.setBackground(theme().error);
  mark.format.setUnderlineStyle(QTextCharFormat::WaveUnderline);
  mark.format.setUnderlineColor(QColor(0xe0, 0x30, 0x30));
  return mark;
}

}  // namespace

FormulaEdit::FormulaEdit(const QString& name, const QString& description, QString names, int lines,
                         Check check)
    : field_(new QPlainTextEdit),
      message_(plain_label({}, TextStyle::kFaint)),
      names_(std::move(names)),
      check_(std::move(check)) {
  field_->setObjectName(name);
  field_->setAccessibleName(description);
  field_->setToolTip(
      tr("Numbers, + - * / ^, comparisons, a ? b : c, and functions such as exp, log, sqrt, abs, tanh, min "
         "and max"));
  field_->setFont(QFontDatabase::systemFont(QFontDatabase::FixedFont));
  field_->setTabChangesFocus(true);
  field_->document()->setDocumentMargin(3);
  field_->setFixedHeight(lines * field_->fontMetrics().lineSpacing() + 2 * field_->frameWidth() + 8);
  field_->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  field_->installEventFilter(this);
  message_->setObjectName(name + "_message");
  message_->setWordWrap(true);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(2);
  column->addWidget(field_);
  column->addWidget(message_);
  pause_.setSingleShot(true);
  pause_.setInterval(kPauseMilliseconds);
  connect(&pause_, &QTimer::timeout, this, &FormulaEdit::accept);
  connect(field_, &QPlainTextEdit::textChanged, this, [this] { mark() ? pause_.start() : pause_.stop(); });
}

void FormulaEdit::show_formula(const std::string& formula) {
  if (std::exchange(formula_, formula) != formula) {
    field_->setPlainText(QString::fromStdString(formula));
    pause_.stop();
  }
}

bool FormulaEdit::mark() {
  QList<QTextEdit::ExtraSelection> marks;
  QString message = names_;
  try {
    check_(field_->toPlainText().toStdString());
  } catch (const FormulaError& error) {
    marks.append(mark_of(error, *field_->document()));
    message = tr("At %1: %2. The last sound formula is still in use.")
                  .arg(error.position() + 1)
                  .arg(QString::fromUtf8(error.reason()));
  }
  field_->setExtraSelections(marks);
  message_->setText(message);
  message_->setForegroundRole(marks.isEmpty() ? QPalette::PlaceholderText : QPalette::WindowText);
  return marks.isEmpty();
}

void FormulaEdit::accept() {
  pause_.stop();
  const std::string text = field_->toPlainText().toStdString();
  if (mark() && std::exchange(formula_, text) != text) {
    emit accepted(text);
  }
}

bool FormulaEdit::eventFilter(QObject* /*watched*/, QEvent* event) {
  const bool is_key = event->type() == QEvent::KeyPress || event->type() == QEvent::ShortcutOverride;
  const int key = is_key ? static_cast<QKeyEvent*>(event)->key() : 0;
  const bool enters = key == Qt::Key_Return || key == Qt::Key_Enter;
  const bool reverts = key == Qt::Key_Escape && field_->toPlainText().toStdString() != formula_;
  if (event->type() == QEvent::FocusOut || (enters && event->type() == QEvent::KeyPress)) {
    accept();
  } else if (reverts && event->type() == QEvent::KeyPress) {
    field_->setPlainText(QString::fromStdString(formula_));
  }
  if (enters || reverts) {
    event->accept();
  }
  return enters || reverts;
}

}  // namespace sigscope::ui
