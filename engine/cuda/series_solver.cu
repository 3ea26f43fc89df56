#include "cuda/series_solver.hpp"

#include "cuda/launch.cuh"

namespace sigscope::detail::cuda {
namespace {

template <class Cell>
void solve_with(Backend& backend, Queue& queue, const Block& block) {
  using Real = typename Cell::Real;
  using Forward = typename Cell::Forward;
  using Adjoint = typename Cell::Adjoint;
  // As many columns per lane as its registers hold.
  constexpr int kColumns = Cell::kTerms <= 5 ? 4 : 1;
  constexpr int kNoTiles = 30;
  const Strips strips(block, kWarpLanes * kColumns);
  const SavedEdges<Forward> forward(block, strips, kNoTiles);

  backend.begin_phase(Phase::kForward);
  if (block.is_fused()) {
    launch_sweep<Cell, LinearReader<Real, false, 1, kColumns>>(queue, block, forward);
    return;
  }
  MemoStore<Cell, kColumns> memos{nullptr, strips};
  const Buffer<Real> words =
      backend.allocate<Real>(block.wants_gradient() ? block.pairs * memos.words_per_pair() : 0);
  memos.words = words.get();
  launch_sweep<Cell, MatrixReader<Real, false, false, 1, kColumns>>(queue, block, forward,
                                                                    RecordForward<Cell, kColumns>{memos});
  if (block.wants_gradient()) {
    backend.begin_phase(Phase::kBackward);
    write_gradient(backend, queue, block, 0, [&](const PartialSums& sums) {
      launch_sweep<Cell, MatrixReader<Real, true, false, 1, kColumns>>(
          queue, block, SavedEdges<Adjoint>(block, strips, kNoTiles),
          RecordSensitivity<Cell, kColumns>{memos, sums.parts});
    });
  }
}

}  // namespace

void solve_series_block(Backend& backend, Queue& queue, const Block& block) {
  visit_cell<double, float>(block.scheme, [&]<class Cell>(Cell*) {
    if constexpr (!Cell::kIsLight) {
      solve_with<Cell>(backend, queue, block);
    }
  });
}

}  // namespace sigscope::detail::cuda
