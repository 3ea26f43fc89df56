#include "ui/paths/preview_dialog.hpp"

#include <QComboBox>
#include <QDialogButtonBox>
#include <QFormLayout>
#include <QLabel>
#include <QLineEdit>
#include <QPushButton>

#include "ui/style/number_box.hpp"
#include "ui/style/widgets.hpp"

namespace sigscope::ui {

PreviewDialog::PreviewDialog(QWidget& parent, Workbench& bench, const QString& title)
    : QDialog(parent.window()),
      document_(bench.document),
      view_(bench.view),
      before_(bench.document.state()),
      view_before_(bench.view.state()),
      form_(new QFormLayout),
      fault_(plain_label()),
      buttons_(new QDialogButtonBox(QDialogButtonBox::Ok | QDialogButtonBox::Cancel)),
      task_(bench.jobs) {
  setWindowTitle(title);
  setAttribute(Qt::WA_DeleteOnClose);
  fault_->setObjectName(QStringLiteral("fault"));
  fault_->setProperty("severity", "error");
  fault_->setMargin(6);
  fault_->setWordWrap(true);
  fault_->hide();
  auto* column = new QVBoxLayout(this);
  column->setSizeConstraint(QLayout::SetFixedSize);
  column->addStrut(30 * fontMetrics().horizontalAdvance('0'));
  column->addLayout(form_);
  column->addWidget(fault_);
  column->addWidget(buttons_);
  connect(buttons_, &QDialogButtonBox::accepted, this, &QDialog::accept);
  connect(buttons_, &QDialogButtonBox::rejected, this, &QDialog::reject);
}

void PreviewDialog::add_row(const QString& name, const QString& label, QWidget* control) {
  control->setObjectName(name);
  control->setAccessibleName(label);
  form_->addRow(plain_label(label), control);
}

QDoubleSpinBox* PreviewDialog::add_number(const QString& name, const QString& label, double value,
                                          double minimum, double step) {
  auto* box = new NumberBox(minimum, step);
  box->setValue(value);
  add_row(name, label, box);
  connect(box, &NumberBox::valueChanged, this, &PreviewDialog::preview);
  return box;
}

QSpinBox* PreviewDialog::add_integer(const QString& name, const QString& label, int value, int minimum,
                                     int maximum) {
  auto* box = new QSpinBox;
  box->setRange(minimum, maximum);
  box->setValue(value);
  box->setKeyboardTracking(false);
  add_row(name, label, box);
  connect(box, &QSpinBox::valueChanged, this, &PreviewDialog::preview);
  return box;
}

QComboBox* PreviewDialog::add_choice(const QString& name, const QString& label, const QStringList& choices,
                                     int chosen) {
  QComboBox* box = choice_box(name, label, choices);
  box->setCurrentIndex(chosen);
  add_row(name, label, box);
  connect(box, &QComboBox::activated, this, &PreviewDialog::preview);
  return box;
}

QLineEdit* PreviewDialog::add_text(const QString& name, const QString& label, const QString& text) {
  auto* field = new QLineEdit(text);
  add_row(name, label, field);
  connect(field, &QLineEdit::textEdited, this, &PreviewDialog::preview);
  return field;
}

void PreviewDialog::add_hint(const QString& text) {
  form_->addRow(QString(), plain_label(text, TextStyle::kFaint));
}

void PreviewDialog::show_row(QWidget* control, bool shown) {
  control->setVisible(shown);
  form_->labelForField(control)->setVisible(shown);
}

void PreviewDialog::start(std::function<Edit()> read_form) {
  read_form_ = std::move(read_form);
  document_.begin_gesture(Gesture::kPreview);
  preview();
  QWidget* previous = nullptr;
  for (int row = 0; row < form_->rowCount(); ++row) {
    QWidget* field = form_->itemAt(row, QFormLayout::FieldRole)->widget();
    previous != nullptr ? setTabOrder(previous, field) : field->setFocus(Qt::TabFocusReason);
    previous = field;
  }
  setTabOrder(previous, buttons_->button(QDialogButtonBox::Ok));
  // Over the settings, as the rest of the window is where the effect shows.
  adjustSize();
  move(parentWidget()->mapToGlobal(parentWidget()->rect().topRight()) + QPoint(-width() - 8, 90));
  open();
}

void PreviewDialog::preview() {
  if (read_form_) {
    task_.submit([edit = read_form_(), before = before_](const Progress&) { return edit(before); },
                 std::bind_front(&PreviewDialog::show_outcome, this));
  }
}

void PreviewDialog::show_outcome(Outcome<DocumentState> outcome) {
  fault_->setVisible(outcome.failure.has_value());
  if (outcome.failure) {
    fault_->setText(as_sentence(outcome.failure->what()));
  } else {
    // Each preview starts from the same state, so its paths would pass for the last preview's, edited.
    if (outcome.value.subject != before_.subject) {
      outcome.value.subject = document_.state().subject + 1;
    }
    document_.edit(windowTitle(), std::move(outcome.value));
  }
  if (std::exchange(accepts_when_ready_, false)) {
    accept();
  }
}

void PreviewDialog::done(int result) {
  if (result == Accepted && (task_.is_running() || !fault_->isHidden())) {
    accepts_when_ready_ = task_.is_running();
    return;
  }
  read_form_ = nullptr;  // A field that loses the focus reports its value once more.
  task_.abandon();
  if (result == Rejected) {
    document_.edit(windowTitle(), before_);
    view_.change([this](ViewState& view) { view = view_before_; });
  }
  document_.end_gesture();
  QDialog::done(result);
}

}  // namespace sigscope::ui
