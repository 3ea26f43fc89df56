#include "cuda/cuda_solver.hpp"

#include "cuda/difference_launcher.cuh"
#include "cuda/series_solver.hpp"

namespace sigscope::detail::cuda {
namespace {

template <class Real>
void solve_difference_block(Backend& backend, Queue& queue, const Block& block) {
  if (block.row_shift >= 2 && block.column_shift >= 2) {
    DifferenceLauncher<Real, true>(backend, queue, block).run();
  } else {
    DifferenceLauncher<Real, false>(backend, queue, block).run();
  }
}

}  // namespace

void solve_block(Backend& backend, Queue& queue, const Block& block) {
  if (block.scheme.degree > 0 || (block.scheme.is_seeded && block.wants_gradient())) {
    solve_series_block(backend, queue, block);
  } else if (block.scheme.precision == Precision::kFloat32) {
    solve_difference_block<float>(backend, queue, block);
  } else {
    solve_difference_block<double>(backend, queue, block);
  }
}

bool fuses(const StaticKernel& kernel, int channels, const Scheme& scheme, bool refined) {
  // Once cells are refined or heavy, filling the RBF's gram is a small part of the work.
  return channels <= kFusedChannels && scheme.degree <= kHighestFusedDegree &&
         (kernel.kind == StaticKernelKind::kLinear ||
          (kernel.kind == StaticKernelKind::kRbf && scheme.degree == 0 && !refined &&
           scheme.precision == Precision::kFloat64));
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
  const double mailbox = strips > 1 || scheme.degree > 0 ? 2 * side_line : 0;
  if (scheme.degree > 0 || scheme.is_seeded) {
    // A memo is no larger than the two states that it is made from; each cell also has a part of the
    // gradient.
    const auto cell_bytes = static_cast<double>(sizes.top_bytes + sizes.side_bytes + sizeof(double));
    return mailbox + (gradient ? (bands * kBandRows + kWarpLanes) * strips * kStripColumns * cell_bytes : 0);
  }
  // Other tiles are a single band high only in blocks that are small anyway.
  const double tall_tiles = (bands - 1) / (gradient ? 8 : 2) * top_line + (strips - 1) * side_line;
  const double low_tiles = (bands - 1) * top_line + (strips - 1) * side_line;
  return 1 + mailbox + (gradient ? low_tiles : 0) + (gradient || nodes ? tall_tiles : 0);
}

}  // namespace sigscope::detail::cuda
