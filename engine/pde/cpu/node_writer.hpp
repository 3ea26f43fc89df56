#pragma once

#include "pde/block.hpp"
#include "pde/cpu/tiling.hpp"

namespace sigscope::detail::cpu {

/// Passes a tile's nodes, row-major with `stride`, to the block's window. Tiles may be written concurrently.
void write_nodes(const Block& block, const Tile& tile, const double* nodes, int stride);

/// Writes the part of the grid's border that adjoins a tile to a window that is not pooled.
void write_border(const Block& block, const Tile& tile);

}  // namespace sigscope::detail::cpu
