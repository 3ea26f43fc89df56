#pragma once

#include <QDialog>
#include <functional>

#include "ui/model/workbench.hpp"

class QComboBox;
class QDialogButtonBox;
class QDoubleSpinBox;
class QFormLayout;
class QLabel;
class QLineEdit;
class QSpinBox;

namespace sigscope::ui {

/// A form whose effect on the document shows while it is being filled in. OK keeps that as one undo step, and
/// Cancel takes it back.
class PreviewDialog : public QDialog {
  Q_OBJECT

 public:
  /// Turns the document as it was into its preview, off the GUI thread. May throw `Error`.
  using Edit = std::function<DocumentState(DocumentState)>;

  PreviewDialog(QWidget& parent, Workbench& bench, const QString& title);

  /// Without a `step`, steps multiply.
  QDoubleSpinBox* add_number(const QString& name, const QString& label, double value, double minimum,
                             double step = 0);
  QSpinBox* add_integer(const QString& name, const QString& label, int value, int minimum, int maximum);
  QComboBox* add_choice(const QString& name, const QString& label, const QStringList& choices,
                        int chosen = 0);
  QLineEdit* add_text(const QString& name, const QString& label, const QString& text);
  /// Under the last row.
  void add_hint(const QString& text);
  void show_row(QWidget* control, bool shown);

  /// `read_form` is called now and after each change.
  void start(std::function<Edit()> read_form);
  void done(int result) override;

 private:
  void add_row(const QString& name, const QString& label, QWidget* control);
  void preview();
  void show_outcome(Outcome<DocumentState> outcome);

  Document& document_;
  View& view_;
  DocumentState before_;
  ViewState view_before_;
  QFormLayout* form_;
  QLabel* fault_;
  QDialogButtonBox* buttons_;
  std::function<Edit()> read_form_;
  bool accepts_when_ready_ = false;
  Task task_;
};

}  // namespace sigscope::ui
