// The package's functions of paths, and their adjoints. Results and gradients stay in the caller's memory.
#pragma once

#include "numbers.hpp"

namespace sigscope::python {

enum class Function { kKernel, kGram, kGrid, kMmd, kScore, kSignature };

/// One use of a function: on two sets, on sets that are paired in order, or for a grid on one pair.
struct Call {
  Function function = Function::kKernel;
  PathBatch x{};
  PathBatch y{};      ///< Empty for a set with itself, and for signatures.
  Options options{};  ///< With nothing left to fit.
  Context context{};
  /// Overflow passes through as IEEE values, and nothing is warned of.
  bool is_lenient = false;
  Progress progress{};
  /// Of a Gram matrix, MMD or score: each side is so many sets, which are solved together. Then nothing may
  /// be normalised, and errors and warnings number the paths through all the sets.
  int sets = 1;
};

/// Each is null if it is not wanted.
struct Gradients {
  const GradientBatch* x = nullptr;
  const GradientBatch* y = nullptr;
  ParameterGradients* parameters = nullptr;  ///< Added to.
};

/// Only paths in host memory get the warnings that need a look at their points. Throws `Error`.
/// MMD, being one number, can give its gradients by the paths from the same solves.
std::vector<Warning> evaluate(const Call& call, const Numbers& values, const Gradients& gradients);

/// The gradient of the sum of the values times `cotangent`. What is not finite passes through.
void differentiate(const Call& call, const Numbers& cotangent, const Gradients& gradients);

}  // namespace sigscope::python
