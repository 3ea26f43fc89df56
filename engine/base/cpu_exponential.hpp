#pragma once

namespace sigscope::detail::cpu {

/// exp(rate * value) of each value, in vectors, with the same bits in any place. The results may overwrite
/// the values.
void exponentiate(double rate, const double* values, int count, double* results);

}  // namespace sigscope::detail::cpu
