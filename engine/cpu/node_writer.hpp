#pragma once

#include "cpu/tiling.hpp"
#include "device/block.hpp"

namespace sigscope::detail::cpu {

/// Passes a tile's nodes, row-major with `stride`, and the border next to them to the block's window. It may
/// overwrite them. Tiles may be written concurrently.
void write_nodes(const Block& block, const Tile& tile, double* nodes, int stride);

/// Writes just that border, to a window that is not pooled.
void write_border(const Block& block, const Tile& tile);

}  // namespace sigscope::detail::cpu
