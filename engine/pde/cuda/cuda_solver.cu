#include "pde/cuda/cuda_solver.hpp"

#include "pde/cuda/block_launcher.cuh"

namespace sigscope::detail::cuda {

void solve_block(Backend& backend, Queue& queue, const Block& block) {
  visit_cell<double, float>(block.scheme, [&]<class Cell>(Cell*) {
    if (block.row_shift >= 2 && block.column_shift >= 2) {
      BlockLauncher<typename Cell::Real, true>(backend, queue, block).run();
    } else {
      BlockLauncher<typename Cell::Real, false>(backend, queue, block).run();
    }
  });
}

EdgeSizes edge_sizes(const Scheme& scheme) {
  return visit_cell<double, float>(scheme, []<class Cell>(Cell*) { return edge_sizes_of<Cell>(); });
}

double scratch_bytes(const Scheme& scheme, double rows, double columns, bool nodes, bool gradient) {
  const EdgeSizes sizes = edge_sizes(scheme);
  const double strips = std::ceil(columns / kStripColumns);
  const double bands = std::ceil(rows / kBandRows);
  const double top_line = strips * kStripColumns * static_cast<double>(sizes.top_bytes);
  const double side_line = bands * kBandRows * static_cast<double>(sizes.side_bytes);
  const double mailbox = strips > 1 ? 2 * side_line : 0;
  // Tiles are a single band high only in blocks that are small anyway.
  const double tall_tiles = (bands - 1) / 8 * top_line + (strips - 1) * side_line;
  const double low_tiles = (bands - 1) * top_line + (strips - 1) * side_line;
  return 1 + mailbox + (gradient ? low_tiles : 0) + (gradient || nodes ? tall_tiles : 0);
}

}  // namespace sigscope::detail::cuda
