// How the Result, Sweep and Pins panels word a pair's figures. `which` is a place in `Estimates`.
#pragma once

#include <QTextDocument>

#include "ui/model/pair/estimates.hpp"
#include "ui/results/digits.hpp"

namespace sigscope::ui {

inline QString estimate_text(const Estimates& estimates, std::size_t which) {
  const auto [value, error] = estimates.at(which);
  if (std::isnan(value)) {
    return QStringLiteral("–");
  }
  const int most_digits = which == 0 ? 7 : 5;
  // An exponent takes the room of some digits.
  const bool is_long = number_text(value, most_digits).contains('e');
  return text_within(value, error, is_long ? most_digits - 2 : most_digits);
}

/// A tool tip that wraps, and never takes a user's text for markup.
inline QString plain_tip(const QString& text) {
  return Qt::convertFromPlainText(text, Qt::WhiteSpaceNormal);
}

}  // namespace sigscope::ui
