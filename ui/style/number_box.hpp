#pragma once

#include <QDoubleSpinBox>
#include <optional>

namespace sigscope::ui {

/// With either decimal mark, but nothing for the likes of 1,234, whose comma may set off thousands.
std::optional<double> typed_number(const QString& text);

/// A spin box for numbers of any size.
class NumberBox : public QDoubleSpinBox {
 public:
  static constexpr int kUsualDigits = 6;

  /// Without a `step`, steps multiply.
  explicit NumberBox(double minimum, double step = 0);

  /// Sends no signal, and leaves alone what is being typed if the value is the same.
  void show_value(double value, int digits = kUsualDigits);

  void stepBy(int steps) override;
  [[nodiscard]] QString textFromValue(double value) const override;
  [[nodiscard]] double valueFromText(const QString& text) const override;
  QValidator::State validate(QString& text, int& position) const override;
  /// The usual one drops commas, and so would make another number of what was refused.
  void fixup(QString& /*text*/) const override {}

 private:
  double step_;
  int digits_ = kUsualDigits;
};

}  // namespace sigscope::ui
