#include "cuda/cuda_formula.hpp"

#include "cuda/cuda_compiler.hpp"
#include "cuda/warp_size.hpp"
#include "device/block.hpp"
#include "formula/kernel_programs.hpp"

namespace sigscope::detail::cuda {
namespace {

/// It weighs if it is given a gradient.
void launch(cudaStream_t stream, const LiftBlock& block, const Program& program,
            const BatchView<const double>& gram_gradient, const BatchView<double>& results) {
  const bool weighs = gram_gradient.data != nullptr;
  const int overlap = weighs ? 0 : 1;
  const FormulaBlock arguments{block.x,
                               block.y,
                               block.channels,
                               block.pairs,
                               block.kernel.sigma,
                               divide_up(block.x.count - overlap, kFormulaTileRows),
                               divide_up(block.y.count - overlap, kFormulaTileColumns - overlap),
                               gram_gradient,
                               results};
  const std::int64_t tiles = std::int64_t{block.pairs} * arguments.tiles_down * arguments.tiles_across;
  launch_source(formula_kernel_source(program, block.channels, weighs),
                {static_cast<unsigned>(divide_up<std::int64_t>(tiles, kFormulaTilesPerBlock)),
                 {kWarpLanes, kFormulaTilesPerBlock},
                 stream},
                &arguments);
}

}  // namespace

void fill_from_formula(cudaStream_t stream, const LiftBlock& block, const BatchView<double>& gram) {
  launch(stream, block, block.kernel.formula.programs().value, {}, gram);
}

void weigh_by_formula(cudaStream_t stream, const LiftBlock& block, Argument argument,
                      const BatchView<const double>& gram_gradient, const BatchView<double>& weights) {
  launch(stream, block, block.kernel.formula.programs().slopes[argument], gram_gradient, weights);
}

}  // namespace sigscope::detail::cuda
