#pragma once

#include <string>
#include <string_view>
#include <vector>

namespace sigscope::detail {

struct Token {
  enum class Kind { kNumber, kName, kSymbol, kEnd };

  Kind kind = Kind::kEnd;
  std::string_view text;
  std::size_t position = 0;
  double value = 0;  ///< Of a number.

  /// Throws `FormulaError`, at this token.
  [[noreturn]] void refuse(const std::string& reason) const;
};

/// The last is the end. Throws `FormulaError`.
std::vector<Token> tokens_of(std::string_view text);

}  // namespace sigscope::detail
