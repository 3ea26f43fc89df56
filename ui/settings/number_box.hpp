#pragma once

#include <QDoubleSpinBox>

namespace sigscope::ui {

/// A spin box for numbers of any size, whose steps multiply.
class NumberBox : public QDoubleSpinBox {
 public:
  explicit NumberBox(double minimum);

  void stepBy(int steps) override;
  [[nodiscard]] QString textFromValue(double value) const override;
  [[nodiscard]] double valueFromText(const QString& text) const override;
  QValidator::State validate(QString& text, int& position) const override;
};

}  // namespace sigscope::ui
