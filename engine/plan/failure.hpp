#pragma once

#include "sigscope/batch.hpp"

namespace sigscope::detail {

struct PathNumber {
  Side side = Side::kX;
  int number = 0;
};

/// A numerical failure, with the pair that it arose in, so that a caller who has the paths can advise.
class PairFailure : public Error {
 public:
  enum class Cause { kOverflow, kRounding, kNotPositive };

  PairFailure(Cause cause, const std::string& message, PathNumber x, PathNumber y)
      : Error(ErrorKind::kNumerical, message), cause_(cause), x_(x), y_(y) {}

  [[nodiscard]] Cause cause() const { return cause_; }
  [[nodiscard]] PathNumber x() const { return x_; }
  [[nodiscard]] PathNumber y() const { return y_; }

 private:
  Cause cause_;
  PathNumber x_;
  PathNumber y_;
};

/// Where rounding keeps a result from the default tolerance, it is still given up to this error.
inline constexpr double kWorstAcceptedError = 1e-3;

/// Throws `PairFailure` unless the method accepts what rounding leaves, as a share of the result or of 1.
void require_acceptable(double error, const Method& method, PathNumber x, PathNumber y);

}  // namespace sigscope::detail
