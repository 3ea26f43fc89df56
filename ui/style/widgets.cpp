#include "ui/style/widgets.hpp"

#include <QAction>
#include <QComboBox>
#include <QDockWidget>
#include <QHBoxLayout>
#include <QLabel>
#include <QSpinBox>
#include <QStylePainter>
#include <QToolButton>
#include <cmath>

#include "ui/style/icons.hpp"

namespace sigscope::ui {

namespace {

/// A line that is simply cut could pass for whole, and a number for another.
class ElidingLabel : public QLabel {
 protected:
  void paintEvent(QPaintEvent* event) override {
    const QRect room = contentsRect().adjusted(std::max(indent(), 0), 0, 0, 0);
    if (wordWrap() || text().contains('\n') || fontMetrics().horizontalAdvance(text()) <= room.width()) {
      QLabel::paintEvent(event);
      return;
    }
    QStylePainter(this).drawItemText(room, static_cast<int>(alignment()), palette(), isEnabled(),
                                     fontMetrics().elidedText(text(), Qt::ElideRight, room.width()),
                                     foregroundRole());
  }
};

QLabel* styled(QLabel* label, const QString& text, TextStyle style) {
  label->setTextFormat(Qt::PlainText);
  label->setText(text);
  label->setForegroundRole(style == TextStyle::kFaint ? QPalette::PlaceholderText : QPalette::WindowText);
  QFont font = label->font();
  if (style == TextStyle::kHeading) {
    font.setWeight(QFont::DemiBold);
  } else if (style == TextStyle::kFigure) {
    font.setPointSizeF(1.85 * font.pointSizeF());
  }
  label->setFont(font);
  return label;
}

class Holder : public QWidget {
 public:
  explicit Holder(QLabel* label) : label_(label) {
    label->setParent(this);
    setSizePolicy(label->sizePolicy());
  }

  [[nodiscard]] QSize sizeHint() const override { return label_->sizeHint(); }

 protected:
  void resizeEvent(QResizeEvent* /*event*/) override { label_->resize(size()); }

 private:
  QLabel* label_;
};

}  // namespace

QWidget* held_still(QLabel* label) {
  return new Holder(label);
}

Panel::Panel(const QString& name, const QString& title) : title_bar_(new QWidget) {
  setObjectName(name);
  setWindowTitle(title);
  setAccessibleName(title);
  title_bar_->setBackgroundRole(QPalette::AlternateBase);
  title_bar_->setAutoFillBackground(true);
  QHBoxLayout* heading = heading_row(title);
  heading->setContentsMargins(12, 1, 4, 1);
  heading->setSpacing(3);
  title_bar_->setLayout(heading);
  auto* column = new QVBoxLayout(this);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(title_bar_);
}

void Panel::add_control(QWidget* control, int stretch) {
  qobject_cast<QBoxLayout*>(title_bar_->layout())->addWidget(control, stretch);
}

void Panel::reveal() {
  if (auto* dock = qobject_cast<QDockWidget*>(parentWidget())) {
    dock->show();
    dock->raise();
  }
}

void Panel::set_on_show(bool on_show) {
  is_on_show_ = on_show;
  on_show_changed();
}

void Panel::add_below(QWidget* part, int stretch) {
  qobject_cast<QBoxLayout*>(layout())->addWidget(part, stretch);
}

QLabel* plain_label(const QString& text, TextStyle style) {
  return styled(new QLabel, text, style);
}

QLabel* steady_label(const QString& name, TextStyle style) {
  QLabel* label = styled(new ElidingLabel, {}, style);
  label->setObjectName(name);
  label->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  return label;
}

QLabel* add_headline(QHBoxLayout& row, const QString& name, const QString& title, const QString& help,
                     QLabel* footnote) {
  QLabel* value = steady_label(name, TextStyle::kFigure);
  value->setAccessibleName(title);
  value->setTextInteractionFlags(Qt::TextSelectableByMouse);
  QWidget* holder = held_still(value);
  holder->setMinimumWidth(value->fontMetrics().horizontalAdvance(QStringLiteral("-0.0e-00")));
  auto* column = new QVBoxLayout(new QWidget);
  column->setContentsMargins({});
  column->setSpacing(0);
  column->addWidget(plain_label(title, TextStyle::kFaint));
  column->addWidget(holder);
  if (footnote != nullptr) {
    column->addWidget(footnote);
  }
  column->parentWidget()->setToolTip(help);
  column->parentWidget()->setSizePolicy(QSizePolicy::Expanding, QSizePolicy::Fixed);
  row.addWidget(column->parentWidget());
  return value;
}

QHBoxLayout* heading_row(const QString& title) {
  constexpr int kHeight = 27;
  auto* row = new QHBoxLayout;
  row->addWidget(plain_label(title, TextStyle::kHeading));
  row->addStrut(kHeight);
  row->addStretch();
  return row;
}

QToolButton* icon_button(const QString& name, const QString& description) {
  auto* button = new QToolButton;
  button->setObjectName(name);
  button->setAutoRaise(true);
  button->setIcon(icon_named(name));
  button->setToolTip(description);
  button->setAccessibleName(description);
  return button;
}

QToolButton* icon_button(QAction* action) {
  auto* button = new QToolButton;
  button->setDefaultAction(action);
  button->setAutoRaise(true);
  button->setAccessibleName(action->iconText());
  return button;
}

QAction* make_action(QObject* owner, const QString& name, const QString& text, const QKeySequence& shortcut,
                     const QString& icon, const QString& help) {
  auto* action = new QAction(icon.isEmpty() ? QIcon() : icon_named(icon), text, owner);
  action->setObjectName(name);
  action->setShortcut(shortcut);
  action->setToolTip(action->iconText().remove(u'…') +
                     (shortcut.isEmpty() ? "" : " (" + shortcut.toString(QKeySequence::NativeText) + ')') +
                     (help.isEmpty() ? "" : '\n' + help));
  return action;
}

QComboBox* choice_box(const QString& name, const QString& description, const QStringList& choices) {
  auto* box = new QComboBox;
  box->setObjectName(name);
  box->setAccessibleName(description);
  box->setToolTip(description);
  box->addItems(choices);
  return box;
}

QSpinBox* count_box(const QString& name, const QString& description, int least, int most) {
  auto* box = new QSpinBox;
  box->setObjectName(name);
  box->setAccessibleName(description);
  box->setToolTip(description);
  box->setRange(least, most);
  box->setKeyboardTracking(false);
  box->setMinimumWidth(9 * box->fontMetrics().horizontalAdvance('0'));
  box->setSizePolicy(QSizePolicy::Ignored, QSizePolicy::Fixed);
  return box;
}

void show_count(QSpinBox& box, int value) {
  if (box.value() != value) {
    const QSignalBlocker blocker(box);
    box.setValue(value);
  }
}

QString line_of(const std::string& text) {
  return QString::fromStdString(text).simplified();
}

QString number_text(double value, int digits) {
  if (std::isnan(value)) {
    return QStringLiteral("NaN");
  }
  if (std::isinf(value)) {
    return value > 0 ? QStringLiteral("+Inf") : QStringLiteral("-Inf");
  }
  return QString::number(value, 'g', digits);
}

QString exact_text(double value) {
  return number_text(value, QLocale::FloatingPointShortest);
}

QString duration_text(double milliseconds) {
  if (milliseconds >= 1000) {
    return QString::number(milliseconds / 1000, 'f', 2) + " s";
  }
  return QString::number(milliseconds, 'f', milliseconds < 10 ? 2 : 1) + " ms";
}

QString capitalised(const QString& words) {
  return words.left(1).toUpper() + words.mid(1);
}

QString as_sentence(const std::string& phrase) {
  return capitalised(QString::fromStdString(phrase)) + '.';
}

}  // namespace sigscope::ui
