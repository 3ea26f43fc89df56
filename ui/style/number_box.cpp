#include "ui/style/number_box.hpp"

#include <QRegularExpression>
#include <cmath>
#include <limits>

#include "ui/style/widgets.hpp"

namespace sigscope::ui {

std::optional<double> typed_number(const QString& text) {
  static const QRegularExpression doubtful(R"(\A\s*[-+]?[1-9]\d{0,2},\d{3}\s*\z)");
  bool is_number = false;
  const double number = QString(text).replace(',', '.').replace(u'−', '-').toDouble(&is_number);
  return is_number && !doubtful.match(text).hasMatch() ? std::optional(number) : std::nullopt;
}

NumberBox::NumberBox(double minimum, double step) : step_(step) {
  // The box rounds its value to its decimals, whatever it shows.
  setDecimals(std::numeric_limits<double>::max_exponent10 + std::numeric_limits<double>::digits10);
  setRange(minimum, 1e300);
  setKeyboardTracking(false);
}

void NumberBox::show_value(double value, int digits) {
  if (std::exchange(digits_, digits) != digits || this->value() != value) {
    const QSignalBlocker blocker(this);
    setValue(value);
  }
}

void NumberBox::stepBy(int steps) {
  if (step_ > 0) {
    setValue(number_text(std::round(value() / step_ + steps) * step_, 12).toDouble());
    return;
  }
  const double factor = std::exp2((value() < 0 ? -steps : steps) / 4.0);
  setValue(value() == 0 ? 0.1 * steps : value() * factor);
}

QString NumberBox::textFromValue(double value) const {
  return number_text(value, digits_);
}

double NumberBox::valueFromText(const QString& text) const {
  // Leaving the box must not round a value that was not typed.
  return text == textFromValue(value()) ? value() : typed_number(text).value_or(value());
}

QValidator::State NumberBox::validate(QString& text, int& /*position*/) const {
  const std::optional<double> number = typed_number(text);
  return number && *number >= minimum() && *number <= maximum() ? QValidator::Acceptable
                                                                : QValidator::Intermediate;
}

}  // namespace sigscope::ui
