#pragma once

#include <QTimer>
#include <QWidget>
#include <functional>
#include <string>

class QLabel;
class QPlainTextEdit;

namespace sigscope::ui {

/// A field that checks a formula at each key, and marks a mistake where it is. Only a sound one is passed on:
/// at Return, when the focus leaves, or when the typing pauses.
class FormulaEdit : public QWidget {
  Q_OBJECT

 public:
  /// Throws `FormulaError`.
  using Check = std::function<void(const std::string&)>;

  /// The field has the name, and the label below it "_message" after that. `names` is shown there while
  /// nothing is wrong.
  FormulaEdit(const QString& name, const QString& description, QString names, int lines, Check check);

  /// Sends no signal, and leaves alone what is being typed if the formula is the same as before.
  void show_formula(const std::string& formula);

  bool eventFilter(QObject* watched, QEvent* event) override;

 signals:
  void accepted(const std::string& formula);

 private:
  /// Returns whether the text is sound.
  bool mark();
  void accept();

  QPlainTextEdit* field_;
  QLabel* message_;
  QString names_;
  Check check_;
  std::string formula_;  ///< The last sound one.
  QTimer pause_;
};

}  // namespace sigscope::ui
