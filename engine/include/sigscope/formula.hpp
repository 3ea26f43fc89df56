// The formulas that users type. docs/formulas.md describes the language.
#pragma once

#include <cstddef>
#include <string>
#include <string_view>

#include "sigscope/error.hpp"

namespace sigscope {

inline constexpr std::size_t kMaxFormulaLength = 1000;
inline constexpr int kMaxFormulaDepth = 50;

/// A mistake in a formula, with the part of the text that is at fault.
class FormulaError : public Error {
 public:
  FormulaError(const std::string& reason, std::size_t position, std::size_t length)
      : Error(ErrorKind::kInvalidOption,
              "at character " + std::to_string(position + 1) + " of the formula, " + reason),
        position_(position),
        length_(length) {}

  /// From 0. All that comes before it is ASCII, so it counts bytes and characters alike.
  [[nodiscard]] std::size_t position() const { return position_; }
  /// 0 where something is missing at the end.
  [[nodiscard]] std::size_t length() const { return length_; }
  /// The message without its position.
  [[nodiscard]] std::string_view reason() const {
    const std::string_view message = what();
    return message.substr(message.find(", ") + 2);
  }

 private:
  std::size_t position_;
  std::size_t length_;
};

namespace detail {
struct KernelPrograms;
}

/// A static kernel in terms of `dot` (x·y), `xx` (x·x), `yy` (y·y), `r2` (|x - y|²) and `sigma`. It is a
/// handle: each distinct text is parsed and differentiated once, and kept until the process ends.
class KernelFormula {
 public:
  /// The RBF kernel, `exp(-r2/sigma)`.
  KernelFormula() = default;
  /// Throws `FormulaError`, also for a formula that is not symmetric in the two points.
  explicit KernelFormula(std::string_view text);

  [[nodiscard]] const std::string& text() const;
  [[nodiscard]] bool uses_sigma() const;
  [[nodiscard]] const detail::KernelPrograms& programs() const;
  bool operator==(const KernelFormula&) const = default;

 private:
  const detail::KernelPrograms* programs_ = nullptr;
};

}  // namespace sigscope
