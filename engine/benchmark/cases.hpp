// The standard cases of docs/performance.md, and the arithmetic that they demand.
#pragma once

#include <string_view>

#include "sigscope/options.hpp"
#include "sigscope/path.hpp"

namespace sigscope::detail {

struct Case {
  char name;
  std::int64_t count;  ///< Pairs or, from paths, the paths in each set.
  std::int64_t length;
  int order;
  const char* from_paths = nullptr;  ///< The job's name; null for the three jobs on a gram matrix.
  StaticKernelKind kernel = StaticKernelKind::kLinear;
  int degree = 0;
  int channels = 4;
  bool has_step = false;  ///< Of training, after its Gram matrix.
};

inline constexpr std::string_view kUsualOnGpu = "ABCDEFGHIJKLPQRSTUVWXY";
inline constexpr std::string_view kUsualOnCpu = "ABMNOP";

/// Throws `Error` if there is none.
const Case& case_named(char letter);

PathSet random_walks(const Case& shape, unsigned seed);

// In float64 operations, of which a multiply-add is one.
inline constexpr double kPerStep = 4;
inline constexpr double kPerAdjointStep = 9;
inline constexpr double kPerCoefficients = 4;

/// For an entry of the gram, from paths.
double operations_for_value(const Case& shape);
/// Likewise, up to the derivative by the static kernel's argument. The scheme is finite differences.
double operations_for_adjoint(const Case& shape);

}  // namespace sigscope::detail
