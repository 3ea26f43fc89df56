// Each derived layer, built in or typed, as a formula over what is solved for.
#pragma once

#include <string_view>

#include "formula/program.hpp"

namespace sigscope::detail {

/// The numbers of a layer's variables.
enum LayerInput {
  kOwnGrid,
  kPinnedGrid,
  kExactGrid,
  kRowFactor,  ///< 1 / sqrt of a prefix's kernel with itself.
  kColumnFactor,
  kGramEntry,
  kSensitivityEntry,
  kRowNumber,
  kColumnNumber,
  kLayerInputs
};

/// Throws `FormulaError`. A built-in layer's formula is its name.
Program layer_program(std::string_view formula);

}  // namespace sigscope::detail
