#pragma once

#include <algorithm>
#include <cstdint>

#include "device/block.hpp"

namespace sigscope::detail {

struct TileSpan {
  int first = 0;
  int count = 0;
};

/// The tiles of `tile_cells` cells, along one side of a block, that hold nodes of `window`.
inline TileSpan tiles_under(const NodeAxis& window, std::int64_t first_cell, int cells, int tile_cells,
                            int split = 0) {
  const auto tile_of = [&](std::int64_t node) {
    return static_cast<int>(std::clamp<std::int64_t>((node << split) - 1 - first_cell, 0, cells - 1) /
                            tile_cells);
  };
  return {tile_of(window.begin), tile_of(window.end - 1) - tile_of(window.begin) + 1};
}

}  // namespace sigscope::detail
