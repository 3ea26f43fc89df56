#pragma once

#include <cstddef>

#include "device/level_work.hpp"

namespace sigscope::detail {

/// Many pairs, which a back end may take from their paths to their gradients with no gram in memory. The
/// block has `paths` in place of a gram, and no nodes, edges or seeds. The values have the bits that they
/// would have in blocks.
struct WholePairs {
  Block block;
  bool has_gradient = false;
  FeatureGradients gradients{};
  LevelRows levels{};  ///< For a scheme of levels.
  std::size_t workspace_bytes = 0;
};

}  // namespace sigscope::detail
